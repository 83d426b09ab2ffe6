import type { Artifact, Bytecode } from '#functions/engines/solidity/compile/artifact.ts';
import { generateCode } from '#functions/engines/solidity/compile/bytecode.ts';
import type { Compilation } from '#functions/engines/solidity/compile/compilation.ts';

/** Each run of solc reads the whole unit again. */
const MAX_RUNS = 12;

export const isOptimised = ({ settings }: Artifact) => Boolean(settings.optimizer?.enabled);

/**
 * One contract whose stack is too deep gets its whole unit optimised, and optimised code is much less like
 * the index's. This compiles the others again without the optimiser, finding them by halving.
 */
export async function unoptimised({ units }: Compilation, bytecode: Bytecode, log: (line: string) => void) {
  const redone = new Map<string, Artifact>();
  const keyOf = ({ unit, id }: Artifact) => `${unit} ${id}`;
  const halves = (some: Artifact[]) =>
    some.length > 1 ? [some.slice(0, some.length >> 1), some.slice(some.length >> 1)] : [];

  for (const [index, unit] of units.entries()) {
    // The largest are the likeliest to be at fault, so they go together.
    const optimised = bytecode.artifacts
      .filter((artifact) => artifact.unit === index && artifact.isTarget && isOptimised(artifact))
      .sort((a, b) => a.runtime.hex.length - b.runtime.hex.length);
    const pending = halves(optimised);
    for (const [run, some] of pending.entries()) {
      if (run === MAX_RUNS) break;
      const namesIn = (file: string) => some.flatMap((each) => (each.file === file ? each.name : []));
      const selection = Object.fromEntries(some.map(({ file }) => [file, namesIn(file)]));
      await generateCode(unit, index, selection, { evmVersion: some[0]?.settings.evmVersion }, log).then(
        (artifacts) => {
          for (const artifact of artifacts) redone.set(keyOf(artifact), artifact);
        },
        () => pending.push(...halves(some)),
      );
    }
  }
  return {
    ...bytecode,
    artifacts: bytecode.artifacts.map((artifact) => redone.get(keyOf(artifact)) ?? artifact),
  };
}
