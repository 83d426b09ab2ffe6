import semver from 'semver';
import { countOf } from '#shared/domain/common/format.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { Artifact, Bytecode, CodeSettings } from './artifact.ts';
import { artifactsIn, contractsIn, OUTPUTS } from './bytecode-output.ts';
import type { Compilation, CompilationUnit } from './compilation.ts';
import { type Project, projectsIn } from './project.ts';
import { errorOf, exchange, fetchCompiler } from './solc.ts';
import { treeAt } from './tree.ts';

type Log = (line: string) => void;

/** Contract names by file, or `*` for all of a file's. */
export type Selection = Record<string, string[]>;

/**
 * The settings to try in turn. Unoptimised code comes first: it compiles several times faster, and the same
 * source then gives the same code in every project. The rest are for "stack too deep".
 */
function settingsFor(version: string, { evmVersion, optimizerRuns = 200, viaIR }: Project): CodeSettings[] {
  const target = { evmVersion: evmVersion ?? (version === '0.8.24' ? 'cancun' : undefined) };
  const optimised = { ...target, optimizer: { enabled: true, runs: optimizerRuns } };
  if (semver.lt(version, '0.7.5')) return [target, optimised];
  const throughYul = { ...optimised, viaIR: true };
  return viaIR ? [target, throughYul, optimised] : [target, optimised, throughYul];
}

/** One run of solc. Throws the compiler's first error. */
export async function generateCode(
  unit: CompilationUnit,
  index: number,
  selection: Selection,
  settings: CodeSettings,
  log: Log,
): Promise<Artifact[]> {
  const outputsOf = (names: string[]) => Object.fromEntries(names.map((name) => [name, OUTPUTS]));
  const output = await exchange(await fetchCompiler(unit.solcVersion, log), {
    language: 'Solidity',
    sources: Object.fromEntries(
      Object.entries(unit.sources).map(([name, { content }]) => [name, { content }]),
    ),
    settings: {
      ...settings,
      outputSelection: Object.fromEntries(
        Object.entries(selection).map(([file, names]) => [file, outputsOf(names)]),
      ),
    },
  });
  const [error] = output.errors.flatMap(errorOf);
  if (error?.message.startsWith('Invalid EVM version') && settings.evmVersion)
    return generateCode(unit, index, selection, { ...settings, evmVersion: undefined }, log);
  if (error) throw new Error(`${error.type}: ${error.message}`);
  return artifactsIn(output.contracts, unit, index, settings).filter(({ file, name }) =>
    selection[file]?.some((wanted) => wanted === '*' || wanted === name),
  );
}

/** The contracts of these files, and every library that they might need linked. */
export function selectionOf(unit: CompilationUnit, files: string[]): Selection {
  const reached = new Set(files);
  for (const file of reached) for (const next of unit.sources[file]?.imports ?? []) reached.add(next);
  const libraries = [...reached].map((file) => {
    const linkable = contractsIn(unit.sources[file]?.ast).filter(({ isLinkable }) => isLinkable);
    return [file, linkable.map(({ name }) => name)] as const;
  });
  return Object.fromEntries([
    ...libraries.filter(([, names]) => names.length > 0),
    ...files.map((file) => [file, ['*']]),
  ]);
}

async function compileUnit(unit: CompilationUnit, index: number, project: Project, log: Log) {
  const attempts = settingsFor(unit.solcVersion, project);

  // One contract's fault stops the whole run, so it is narrowed down by halving.
  async function compile(files: string[]): Promise<Bytecode> {
    let reason: string | undefined;
    for (const settings of attempts) {
      try {
        const artifacts = await generateCode(unit, index, selectionOf(unit, files), settings, log);
        return { artifacts, warnings: [] };
      } catch (error) {
        reason ??= messageOf(error);
      }
    }
    if (files.length === 1)
      return {
        artifacts: [],
        warnings: [
          { file: files[0], gap: 'whole', reason: `Not run, as solc gives no bytecode for it. ${reason}` },
        ],
      };
    const middle = Math.ceil(files.length / 2);
    return joined([await compile(files.slice(0, middle)), await compile(files.slice(middle))]);
  }

  const files = unit.targets.filter((file) =>
    contractsIn(unit.sources[file]?.ast).some(({ isDeployable }) => isDeployable),
  );
  if (files.length === 0) return joined([]);
  log(`Generating bytecode for ${countOf(files.length, 'file')} with solc ${unit.solcVersion}`);
  return compile(files);
}

function joined(parts: Bytecode[]): Bytecode {
  const all = parts.flatMap(({ artifacts }) => artifacts);
  return {
    artifacts: [...new Map(all.map((artifact) => [`${artifact.unit} ${artifact.id}`, artifact])).values()],
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

/** The code of the deployable contracts in a compilation's targets. A file that gives none is a warning. */
export async function compileBytecode({ units }: Compilation, root: string, log: Log): Promise<Bytecode> {
  const projects = projectsIn(treeAt(root));
  const parts: Bytecode[] = [];
  for (const [index, unit] of units.entries())
    parts.push(await compileUnit(unit, index, projects.of(unit.targets[0] ?? '.'), log));
  return joined(parts);
}
