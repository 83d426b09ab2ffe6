import type { Bytecode } from '#functions/engines/solidity/compile/artifact.ts';
import type { Compilation } from '#functions/engines/solidity/compile/compilation.ts';
import type { CheckOutput } from '#shared/domain/tasks/check-result.ts';

/** One source, as a check sees it. Paths are relative to `root`, with forward slashes. */
export interface CheckInput {
  /** The folder that holds the client's files. Nothing in it is ever run. */
  root: string;
  /** Every file in the folder to analyse. */
  files: string[];
  /** Tests, mocks and libraries that people have put in scope. `targetsIn` applies this. */
  alsoAnalyse?: string[];
  /** The request's parameters. */
  env: Record<string, string>;
  /**
   * The source's Solidity, compiled once for all the checks of a job. The runner reports its warnings.
   * Only Assay's own analyzer can read the partial units, which hold the files that parse but don't compile.
   */
  compilation(partial?: 'with partial units'): Promise<Compilation>;
  /** The code of its deployable contracts, shared and reported likewise. */
  bytecode(): Promise<Bytecode>;
  /** What the server's `supply` hook sent, for the check to parse. `assay check` has no server, and sends nothing. */
  supplied?: unknown;
  /** When to have returned, in epoch milliseconds. A little later, the check's process is killed. */
  deadline: number;
  /** Hands in the results so far. If the check then runs out of time or memory, the last of these stands, with a warning. */
  checkpoint(output: CheckOutput): void;
  log(line: string): void;
}

/**
 * A check that can't analyse its input throws and says why. It never reports "no findings" instead. For each file
 * that it skips, wholly or in part, it gives a warning with a `gap`, from which `notAnalysed` follows.
 */
export type Check = (input: CheckInput) => Promise<CheckOutput>;
