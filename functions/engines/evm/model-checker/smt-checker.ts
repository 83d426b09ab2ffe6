import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { type Compiler, errorOf, exchange } from '#functions/engines/solidity/compile/solc.ts';
import { blank } from '#functions/engines/solidity/syntax/directives.ts';

/** What the SMTChecker says of the assert at a place. */
export interface Report {
  file: string;
  offset: number;
  status: 'safe' | 'violated' | 'unproved';
  message: string;
}

const STATUSES = [
  ['safe', /^CHC: Assertion violation check is safe/],
  ['violated', /^CHC: Assertion violation happens here/],
  ['unproved', /^CHC: (Assertion violation might happen here|Error trying to invoke SMT solver)/],
] as const;

/** Only recent releases say which asserts they proved, so a pinned 0.8 is checked with the newest. */
const unpinned = (content: string) => content.replace(/\bpragma\s+solidity\b[\s\d.^~<>=|*x-]+;/g, blank);

/**
 * Runs the CHC engine on one contract. Its own time limit crashes npm's build, so the process is killed instead,
 * which throws `TimeLimitReached`.
 */
export async function runSmtChecker(
  compiler: Compiler,
  { sources }: CompilationUnit,
  { file, name }: Artifact,
  timeLimitMs: number,
): Promise<Report[]> {
  const modelChecker = {
    engine: 'chc',
    targets: ['assert'],
    contracts: { [file]: [name] },
    showUnproved: true,
    showProvedSafe: true,
  };
  const request = {
    language: 'Solidity',
    sources: Object.fromEntries(
      Object.entries(sources).map(([path, { content }]) => [path, { content: unpinned(content) }]),
    ),
    settings: { modelChecker, outputSelection: {} },
  };
  const { errors } = await exchange(compiler, request, timeLimitMs);
  const [error] = errors.flatMap(errorOf);
  const absent = errors.find(({ message }) =>
    /analysis was not possible|was selected .* but it is not available/.test(message),
  );
  if (error ?? absent) throw new Error(`solc ${compiler.version}: ${(error ?? absent)?.message}`);
  return errors.flatMap(({ message, sourceLocation }) => {
    const [status] = STATUSES.find(([, pattern]) => pattern.test(message)) ?? [];
    return status && sourceLocation
      ? { file: sourceLocation.file, offset: sourceLocation.start, status, message }
      : [];
  });
}
