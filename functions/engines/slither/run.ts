import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { ProgramFailed, runProgram } from '#functions/engines/toolchain/process.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { astForSlither } from './legacy-ast.ts';
import { Report, type Result } from './results.ts';

const TIME_LIMIT_MS = 15 * 60_000;
const MEMORY_LIMIT_BYTES = 4 * 1024 ** 3;
/** crytic-compile's number for code that came from plain solc. */
const SOLC_PLATFORM = 1;

/** Windows has no such limit, and macOS may refuse it. */
const LAUNCHER = `
import contextlib, runpy
with contextlib.suppress(ImportError, ValueError, OSError):
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (${MEMORY_LIMIT_BYTES}, ${MEMORY_LIMIT_BYTES}))
runpy.run_module("slither", run_name="__main__", alter_sys=True)
`;

export type Compiler = 'solc' | 'vyper';

/**
 * Writes a unit in crytic-compile's export format, from which Slither takes the ASTs without compiling.
 * The files go under numbers, so that none can pass for a tool's configuration.
 */
async function stage(unit: CompilationUnit, compiler: Compiler, folder: string): Promise<string> {
  const files = Object.entries(unit.sources).map(([name, source]) => ({
    name,
    content: source.content,
    ast: compiler === 'solc' ? astForSlither(unit, name, source) : source.ast,
    absolute: join(folder, `${source.id}.sol`),
  }));
  for (const { absolute, content } of files) await writeFile(absolute, content);
  const compiled = {
    compiler: { compiler, version: unit.solcVersion, optimized: false },
    filenames: files.map(({ name, absolute }) => ({ absolute, used: name, short: name, relative: name })),
    source_units: Object.fromEntries(files.map(({ name, ast }) => [name, { ast }])),
  };
  const path = join(folder, 'unit_export.json');
  const exported = {
    compilation_units: { compiled },
    crytic_version: '0.0.2',
    type: SOLC_PLATFORM,
    working_dir: folder,
  };
  await writeFile(path, JSON.stringify(exported));
  return path;
}

export interface Analysis {
  results: Result[];
  /** Functions that Slither could not model, and went on without. */
  skipped: { name: string; file: string }[];
}

/** Runs every detector on a unit. Throws, with Slither's reason, when it gives up on the unit. */
export function runSlither(
  python: string,
  unit: CompilationUnit,
  compiler: Compiler = 'solc',
): Promise<Analysis> {
  return withScratchFolder(async (folder) => {
    const [settings, output] = [join(folder, 'settings.json'), join(folder, 'results.json')];
    await writeFile(settings, '{}');
    // A client's slither-disable comments must not hide anything from their auditors.
    const flags = ['--config-file', settings, '--json', output, '--fail-none', '--show-ignored-findings'];
    const skipped: Analysis['skipped'] = [];
    const onLine = (line: string) => {
      const [, name, file] =
        /Impossible to generate IR for (?:top level function )?(\S+) \((.+?)#\d/.exec(line) ?? [];
      if (name && file) skipped.push({ name, file });
    };
    const stopped = (cause: string) =>
      new Error(`Slither stopped: ${truncate(cause.replaceAll(folder, ''), 500)}`);
    const args = ['-I', '-X', 'utf8', '-c', LAUNCHER, await stage(unit, compiler, folder), ...flags];
    const options = { name: 'Slither', timeLimitMs: TIME_LIMIT_MS, cwd: folder, onLine };
    await runProgram(python, args, options).catch((error) => {
      if (!(error instanceof ProgramFailed) || error.output.length === 0) throw error;
      // An error that Slither foresaw is in its report. Any other ends a traceback.
      if (!existsSync(output))
        throw stopped(error.output.findLast((line) => /^[\w.]+(:|$)/.test(line)) ?? error.message);
    });
    const report = Report.parse(JSON.parse(await readFile(output, 'utf8')));
    if (!report.success) throw stopped(report.error ?? 'no reason given');
    return { results: report.results.detectors, skipped };
  });
}
