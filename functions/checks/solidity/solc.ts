import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { fetchPackage } from '#functions/checks/toolchain/npm.ts';
import { ProgramFailed, runProgram } from '#functions/checks/toolchain/process.ts';
import { withScratchFolder } from '#functions/checks/toolchain/scratch.ts';
import { programArguments } from '#functions/programs.ts';
import { packageVersionOf } from './solc-releases.ts';

const TIME_LIMIT_MS = 5 * 60_000;
/** 2 GB each. Builds are WebAssembly, whose memory the heap limit doesn't count, or else asm.js. */
const MEMORY_LIMITS = ['--wasm-max-mem-pages=32768', '--max-old-space-size=2048'];

const SolcError = z.object({
  severity: z.string(),
  type: z.string(),
  message: z.string(),
  formattedMessage: z.string().optional(),
  sourceLocation: z.object({ file: z.string(), start: z.number() }).optional(),
});
export type SolcError = z.infer<typeof SolcError>;

const SolcOutput = z.object({
  errors: z.array(SolcError).default([]),
  sources: z
    .record(
      z.string(),
      z.object({ id: z.coerce.number(), ast: z.unknown().optional(), legacyAST: z.unknown().optional() }),
    )
    .default({}),
});

export interface SolcResult {
  /** Without warnings. */
  errors: SolcError[];
  sources: Record<string, { id: number; ast: unknown }>;
}

/** The path of a compiler, which is fetched on first use. */
export async function fetchCompiler(version: string, log: (line: string) => void): Promise<string> {
  return join(
    await fetchPackage('solc', packageVersionOf(version), /^[^/]+\/(soljson\.js|package\.json)$/),
    'soljson.js',
  );
}

/**
 * Parses and type-checks sources, given by name. The compiler has no way to read a file of its own. No
 * bytecode is asked for, so "stack too deep" and the optimizer's settings play no part.
 */
export function runSolc(
  compiler: { version: string; path: string },
  sources: { name: string; content: string }[],
  settings: { evmVersion?: string } = {},
): Promise<SolcResult> {
  return withScratchFolder(async (folder) => {
    const [input, output] = [join(folder, 'input.json'), join(folder, 'output.json')];
    const request = {
      language: 'Solidity',
      sources: Object.fromEntries(sources.map(({ name, content }) => [name, { content }])),
      settings: { ...settings, outputSelection: { '*': { '': ['ast'] } } },
    };
    await writeFile(input, JSON.stringify(request));
    const name = `solc ${compiler.version}`;
    const args = [
      ...MEMORY_LIMITS,
      ...programArguments('solc'),
      compiler.path,
      compiler.version,
      input,
      output,
    ];
    try {
      await runProgram(process.execPath, args, { name, timeLimitMs: TIME_LIMIT_MS, cwd: folder });
    } catch (error) {
      if (!(error instanceof ProgramFailed) || error.output.length === 0) throw error;
      throw new Error(`${name} crashed: ${error.output.at(-1)}`);
    }
    const result = SolcOutput.parse(JSON.parse(await readFile(output, 'utf8')));
    return {
      errors: result.errors.filter(({ severity }) => severity === 'error'),
      sources: Object.fromEntries(
        Object.entries(result.sources).map(([file, { id, ast, legacyAST }]) => [
          file,
          { id, ast: ast ?? legacyAST },
        ]),
      ),
    };
  });
}
