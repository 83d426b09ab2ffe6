import { z } from 'zod';
import { isRecord } from '#shared/domain/common/fields.ts';
import type { AbiEntry, AbiParameter, Artifact, Code, CodeSettings, StorageLayout } from './artifact.ts';
import type { CompilationUnit } from './compilation.ts';
import { valueAt } from './tree.ts';

/** A compiler passes over the outputs that it doesn't know. */
export const OUTPUTS = [
  'abi',
  'storageLayout',
  'evm.methodIdentifiers',
  'evm.deployedBytecode.immutableReferences',
  ...['bytecode', 'deployedBytecode'].flatMap((code) =>
    ['object', 'sourceMap', 'linkReferences'].map((part) => `evm.${code}.${part}`),
  ),
];

const Places = z.array(z.object({ start: z.number() }));

const RawCode = z.object({
  object: z.string().nullish(),
  sourceMap: z.string().nullish(),
  linkReferences: z.unknown().optional(),
  immutableReferences: z.record(z.string(), Places).default({}),
});

const Parameters = z.custom<AbiParameter[]>(Array.isArray).default([]);

const RawEntry = z
  .object({
    type: z.enum(['function', 'constructor', 'fallback', 'receive', 'event', 'error']).default('function'),
    name: z.string().default(''),
    inputs: Parameters,
    outputs: Parameters,
    stateMutability: z.enum(['pure', 'view', 'nonpayable', 'payable']).optional(),
    constant: z.boolean().optional(),
    payable: z.boolean().optional(),
  })
  .transform(
    ({ constant, payable, stateMutability, ...entry }): AbiEntry => ({
      ...entry,
      stateMutability: stateMutability ?? (payable ? 'payable' : constant ? 'view' : 'nonpayable'),
    }),
  );

const RawContract = z.object({
  abi: z.array(RawEntry).nullish(),
  storageLayout: z.custom<StorageLayout>(isRecord).optional(),
  evm: z
    .object({
      bytecode: RawCode.optional(),
      deployedBytecode: RawCode.optional(),
      methodIdentifiers: z.record(z.string(), z.string()).nullish(),
    })
    .optional(),
});

const RawContracts = z.record(z.string(), z.record(z.string(), RawContract)).default({});
const LinkReferences = z.record(z.string(), z.record(z.string(), Places));

const listAt = (node: unknown, key: string) => [valueAt(node, key) ?? []].flat();

/** The contracts that a source declares, from either form of AST. */
export function contractsIn(ast: unknown) {
  const compact = listAt(ast, 'nodes').filter((node) => valueAt(node, 'nodeType') === 'ContractDefinition');
  const legacy = listAt(ast, 'children').filter((node) => /^Contract/.test(String(valueAt(node, 'name'))));
  return [...compact, ...legacy.map((node) => valueAt(node, 'attributes'))].map((node) => {
    const kind = valueAt(node, 'contractKind') ?? (valueAt(node, 'isLibrary') ? 'library' : 'contract');
    const isCallable = (member: unknown) => /^(public|external)$/.test(String(valueAt(member, 'visibility')));
    const isLinkable = kind === 'library' && (legacy.length > 0 || listAt(node, 'nodes').some(isCallable));
    const isWhole = valueAt(node, 'abstract') !== true && valueAt(node, 'fullyImplemented') !== false;
    return {
      name: String(valueAt(node, 'name')),
      isLibrary: kind === 'library',
      isLinkable,
      isDeployable: isLinkable || (kind === 'contract' && isWhole),
    };
  });
}

const PLACEHOLDER = /__.{36}__/g;

/** Before 0.5 a placeholder is the library's name, cut to fit, and the oldest compilers say no more. */
function codeOf(raw: z.infer<typeof RawCode> | undefined, libraries: string[]): Code {
  const object = raw?.object ?? '';
  const listed = Object.entries(LinkReferences.safeParse(raw?.linkReferences).data ?? {}).flatMap(
    ([file, names]) =>
      Object.entries(names).flatMap(([name, places]) =>
        places.map(({ start }) => ({ library: `${file}:${name}`, offset: start })),
      ),
  );
  const links = [...object.matchAll(PLACEHOLDER)].map(({ 0: placeholder, index }) => {
    const fits = (name: string) => `__${name.slice(0, 36).padEnd(38, '_')}` === placeholder;
    const library =
      listed.find(({ offset, library }) => offset === index / 2 && libraries.includes(library))?.library ??
      libraries.find((id) => fits(id) || fits(id.slice(id.lastIndexOf(':') + 1)));
    return { library: library ?? placeholder, offset: index / 2 };
  });
  return { hex: object.replace(PLACEHOLDER, '0'.repeat(40)), links, sourceMap: raw?.sourceMap ?? '' };
}

/** The deployable contracts in solc's `contracts`. */
export function artifactsIn(
  contracts: unknown,
  unit: CompilationUnit,
  index: number,
  settings: CodeSettings,
): Artifact[] {
  const output = RawContracts.parse(contracts);
  const declared = Object.entries(unit.sources).flatMap(([file, { ast }]) =>
    contractsIn(ast).map((contract) => ({ ...contract, file, id: `${file}:${contract.name}` })),
  );
  const libraries = declared.filter(({ isLibrary }) => isLibrary).map(({ id }) => id);
  return declared.flatMap(({ id, file, name, isLibrary, isDeployable }) => {
    // Up to 0.4.8 the output doesn't say which file a contract is in.
    const { abi, evm, storageLayout } = output[file]?.[name] ?? output['']?.[name] ?? {};
    if (!isDeployable || !evm?.bytecode?.object) return [];
    const immutables = Object.entries(evm.deployedBytecode?.immutableReferences ?? {});
    return {
      id,
      file,
      name,
      unit: index,
      solcVersion: unit.solcVersion,
      isLibrary,
      isTarget: unit.targets.includes(file),
      abi: abi ?? [],
      selectors: evm.methodIdentifiers ?? {},
      creation: codeOf(evm.bytecode, libraries),
      runtime: codeOf(evm.deployedBytecode, libraries),
      immutables: Object.fromEntries(
        immutables.map(([key, places]) => [key, places.map(({ start }) => start)]),
      ),
      storageLayout,
      settings,
    };
  });
}
