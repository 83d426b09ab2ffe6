import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { ProgramFailed, runProgram } from '#functions/engines/toolchain/process.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { programArguments } from '#functions/programs.ts';
import { packageVersionOf } from './solc-releases.ts';

const TIME_LIMIT_MS = 5 * 60_000;
/** 2 GB each. Builds are WebAssembly, whose memory the heap limit doesn't count, or else asm.js. */
const MEMORY_LIMITS = ['--wasm-max-mem-pages=32768', '--max-old-space-size=2048'];

const Diagnostic = z.object({
  severity: z.string(),
  type: z.string(),
  message: z.string(),
  formattedMessage: z.string().optional(),
  sourceLocation: z.object({ file: z.string(), start: z.number() }).optional(),
});

const Source = z.object({
  id: z.coerce.number(),
  ast: z.unknown().optional(),
  legacyAST: z.unknown().optional(),
});

const Output = z.object({
  errors: z.array(Diagnostic).default([]),
  sources: z.record(z.string(), Source).default({}),
  contracts: z.unknown().optional(),
});

export interface Compiler {
  version: string;
  path: string;
}

export interface SolcError {
  type: string;
  message: string;
  file?: string;
  /** In bytes. Old compilers give a line instead. */
  offset?: number;
  line?: number;
}

export interface SolcResult {
  errors: SolcError[];
  sources: Record<string, { id: number; ast: unknown }>;
}

/** A compiler from the cache, or from npm on first use. */
export async function fetchCompiler(version: string, log: (line: string) => void): Promise<Compiler> {
  const keep = /^[^/]+\/soljson\.js$/;
  const { folder } = await fetchPackage({ name: 'solc', wanted: packageVersionOf(version), keep, log });
  return { version, path: join(folder, 'soljson.js') };
}

/** Old compilers say where an error is, and whether it is one, only in their text. */
export function errorOf({
  severity,
  type,
  message,
  formattedMessage = message,
  sourceLocation,
}: z.infer<typeof Diagnostic>): SolcError[] {
  const [, file, line, oldType, oldMessage] = /^(.+?):(\d+):\d+: ([\w ]+): (.*)/.exec(formattedMessage) ?? [];
  if (oldType ? oldType === 'Warning' : severity !== 'error') return [];
  if (oldType && oldMessage) return [{ type: oldType, message: oldMessage, file, line: Number(line) }];
  return [
    {
      type,
      message: message.replace(/\s+/g, ' ').trim(),
      file: sourceLocation?.file,
      offset: sourceLocation?.start,
    },
  ];
}

/** Gives a compiler a request in standard JSON. */
export function exchange({ version, path }: Compiler, request: unknown, timeLimitMs = TIME_LIMIT_MS) {
  return withScratchFolder(async (folder) => {
    const [input, output] = [join(folder, 'input.json'), join(folder, 'output.json')];
    await writeFile(input, JSON.stringify(request));
    const name = `solc ${version}`;
    const args = [...MEMORY_LIMITS, ...programArguments('solc'), path, version, input, output];
    await runProgram(process.execPath, args, { name, timeLimitMs, cwd: folder }).catch((error) => {
      const last = error instanceof ProgramFailed && error.output.at(-1);
      throw last ? new Error(`${name} crashed: ${last}`) : error;
    });
    return Output.parse(JSON.parse(await readFile(output, 'utf8')));
  });
}

/**
 * Parses and type-checks sources. The compiler has no way to read a file by itself. No bytecode is asked
 * for, so "stack too deep" and the optimizer's settings play no part.
 */
export async function runSolc(
  compiler: Compiler,
  files: { name: string; content: string }[],
  // The first compiler to know transient storage doesn't target it by default.
  evmVersion = compiler.version === '0.8.24' ? 'cancun' : undefined,
): Promise<SolcResult> {
  const output = await exchange(compiler, {
    language: 'Solidity',
    sources: Object.fromEntries(files.map(({ name, content }) => [name, { content }])),
    settings: { evmVersion, outputSelection: { '*': { '': ['ast'] } } },
  });
  const errors = output.errors.flatMap(errorOf);
  if (errors.some(({ message }) => message.startsWith('Invalid EVM version')))
    return runSolc(compiler, files);
  const sources = Object.entries(output.sources).map(
    ([name, { id, ast, legacyAST }]) => [name, { id, ast: ast ?? legacyAST }] as const,
  );
  if (errors.length === 0 && sources.filter(([, { ast }]) => ast).length < files.length)
    throw new Error(
      `solc ${compiler.version} gave no result: ${output.errors.at(-1)?.message ?? 'no reason given'}`,
    );
  return { errors, sources: Object.fromEntries(sources) };
}
