import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check, CheckInput } from '#functions/checks/check.ts';
import { compiledContracts } from '#functions/engines/similarity/compiled/compiled-contracts.ts';
import { isOptimised, unoptimised } from '#functions/engines/similarity/compiled/unoptimised.ts';
import { libraryContracts } from '#functions/engines/similarity/libraries/bytecode.ts';
import { type Candidate, printed, ranked, similarAmong } from '#functions/engines/similarity/rank.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { splitLines } from '#shared/domain/common/lines.ts';

type Log = CheckInput['log'];

async function contractsOf({ root, compilation, bytecode, log }: CheckInput) {
  const isOwn = (path: string) => existsSync(join(root, path));
  const code = await unoptimised(await compilation(), await bytecode(), log);
  const contracts = compiledContracts(await compilation(), code, isOwn);
  const [failure] = code.warnings;
  if (contracts.length === 0 && failure)
    throw new Error(`There is no bytecode to compare. ${failure.file}: ${failure.reason}`);
  log(`Took the fingerprints of ${countOf(contracts.length, 'contract')}`);
  const limited = code.artifacts
    .filter((artifact) => artifact.isTarget && isOptimised(artifact))
    .map(({ file, name }) => ({
      file,
      reason: `${name} was compiled with the optimiser, so it matches other code less well.`,
    }));
  return { contracts, limited };
}

export async function libraryCandidates(log: Log) {
  const { made, warnings } = await libraryContracts(log);
  const candidates = made.map(
    ({ release: { name, version }, value: { contracts, texts } }): Candidate => ({
      origin: { kind: 'library', name, version },
      contracts: printed(contracts),
      placeOf({ name, file: path, start, end }) {
        if (path === undefined) return undefined;
        const code = splitLines(texts[path] ?? '').slice(start - 1, end);
        return { name, path, start, end, code: code.join('\n') };
      },
    }),
  );
  return { candidates, warnings };
}

const NOTHING = 'No contract here can be deployed, so there is no bytecode to compare.';

/** Compares a source's bytecode with the known libraries, and leaves it for the server to look up in the firm's index. */
export const assaysec: Check = async (input) => {
  const { contracts, limited } = await contractsOf(input);
  if (contracts.length === 0) return { findings: [], similarProjects: [], warnings: [{ reason: NOTHING }] };
  const { candidates, warnings } = await libraryCandidates(input.log);
  const indexed = candidates.flatMap((candidate) => candidate.contracts);
  input.log(`Comparing with ${countOf(indexed.length, 'contract')} of known libraries`);
  const similarProjects = ranked(similarAmong(printed(contracts), candidates));
  return { findings: [], similarProjects, lookups: contracts, warnings: [...limited, ...warnings] };
};

/** The runner's half of an import is the bytecode. The server knows the flaw, and writes the index. */
export const projectImport: Check = async (input) => {
  const { contracts, limited } = await contractsOf(input);
  if (contracts.length === 0) throw new Error(NOTHING);
  return { findings: [], lookups: contracts, warnings: limited };
};
