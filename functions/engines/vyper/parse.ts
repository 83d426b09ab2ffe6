import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { cached } from '#functions/engines/toolchain/cache.ts';
import { causeOf, runProgram } from '#functions/engines/toolchain/process.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { PRAGMA } from './releases.ts';

export interface VyperNode {
  ast_type: string;
  [field: string]: unknown;
}

type Log = (line: string) => void;

/** Only the compiler's parser runs, so code with missing imports is read too. JSON can't hold 256-bit numbers. */
const PARSER = `
import json, sys
sys.path.insert(0, sys.argv[1])
from vyper.ast import parse_to_ast
try:
    reply = {"ast": parse_to_ast(open("contract.vy").read()).to_dict()}
except Exception as error:
    reply = {"error": str(error)}
exact = lambda digits: int(digits) if len(digits) < 16 else digits
json.dump(json.loads(json.dumps(reply, default=str), parse_int=exact), open("ast.json", "w"))
`;

/** Each release caps the Python that it was tested with, but its parser runs on later ones. */
const PIP = [
  '-I',
  '-m',
  'pip',
  'install',
  '--no-input',
  '--disable-pip-version-check',
  '--prefer-binary',
  '--ignore-requires-python',
];

async function pythonTag(python: string): Promise<string> {
  let tag = '';
  const onOutput = (line: string) => {
    tag = line;
  };
  await runProgram(python, ['-I', '-c', 'import sys; print(sys.implementation.cache_tag)'], {
    name: 'Python',
    timeLimitMs: 60_000,
    onOutput,
  });
  return tag;
}

/** Parses Vyper with the makers' compiler of a given version, which is installed from PyPI on first use. */
export function vyperParser(python: string, log: Log) {
  // Its dependencies are built for one Python.
  const tagOf = memo(pythonTag);
  const installed = memo(async (version: string) =>
    cached(`vyper/${version}-${await tagOf(python)}`, async (folder) => {
      log(`Setting up Vyper ${version}`);
      const options = { name: 'Python', timeLimitMs: 15 * 60_000 };
      // Vyper 0.2 pins an asttokens that misreads keyword arguments from Python 3.9 on.
      const mended = version.startsWith('0.2.') ? [['--upgrade', '--no-deps', 'asttokens==2.0.5']] : [];
      for (const wanted of [[`vyper==${version}`], ...mended])
        await runProgram(python, [...PIP, '--target', folder, ...wanted], options).catch((error) => {
          throw new Error(`Vyper ${version} could not be installed from PyPI: ${causeOf(error)}`);
        });
    }),
  );

  return (version: string, text: string): Promise<VyperNode> =>
    withScratchFolder(async (cwd) => {
      // A compiler that stands in would refuse the pragma.
      await writeFile(join(cwd, 'contract.vy'), text.replace(PRAGMA, '#'));
      const options = { name: `Vyper ${version}`, timeLimitMs: 120_000, cwd };
      await runProgram(python, ['-I', '-c', PARSER, await installed(version)], options).catch((error) => {
        throw new Error(`Vyper ${version} could not run: ${causeOf(error, 1)}`);
      });
      const reply: { ast: VyperNode } | { error: string } = JSON.parse(
        await readFile(join(cwd, 'ast.json'), 'utf8'),
      );
      if ('ast' in reply) return reply.ast;
      const line = /line (\d+):\d+/.exec(reply.error)?.[1];
      throw new Error(
        `Vyper ${version} could not parse it: ${reply.error.split(/\n| \(<unknown>/)[0]}${line ? ` (line ${line})` : ''}`,
      );
    });
}
