import { posix } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { parsed, stringsIn, type Tree, valueAt } from '#functions/engines/solidity/compile/tree.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

type Table = Record<string, unknown>;

/** The settings that bear on a verdict and name no program, path, address on a network, or other settings file. */
const HARMLESS = new Set(
  `evm_version optimizer optimizer_runs optimizer_details via_ir bytecode_hash cbor_metadata revert_strings
  additional_compiler_profiles compilation_restrictions libraries isolate labels
  sender tx_origin initial_balance chain_id gas_limit gas_price code_size_limit memory_limit
  block_number block_timestamp block_base_fee_per_gas block_coinbase block_difficulty block_prevrandao block_gas_limit
  disable_block_gas_limit enable_tx_gas_limit assertions_revert legacy_assertions allow_internal_expect_revert
  always_use_create_2_factory create2_deployer create2_library_salt unchecked_cheatcode_artifacts`.split(
    /\s+/,
  ),
);

/** These choose which of the client's own tests run. */
const FILTERS = /^(skip|(no_)?match_(test|contract|path))$/;

const tableOf = (value: unknown): Table =>
  Object.fromEntries(
    Object.entries(isRecord(value) ? value : {}).map(([key, item]) => [key.replaceAll('-', '_'), item]),
  );

const only = (table: Table, isKept: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => isKept(key)));

const isInside = (path: string) => !/^(\/|~|\.\.(\/|$))/.test(posix.normalize(path));

export interface ForgeSettings {
  /** These three are paths from the project's folder. */
  src: string;
  test: string;
  script: string;
  /** Whether its tests may read files, which then have to be there. */
  readsFiles: boolean;
  /** Assay's own foundry.toml, which takes the place of the client's. */
  toml(imports: 'rewritten' | 'as written', more?: Table): string;
  /** Where the client's forge looks for libraries. */
  libs: string[];
}

/** These say where imports lead, and solc hashes the outcome into the bytecode. */
const RESOLVING = ['libs', 'remappings', 'auto_detect_remappings'];

const profileIn = (file: unknown) => tableOf(valueAt(file, 'profile', 'default') ?? valueAt(file, 'default'));

/** What forge needs of a library's own foundry.toml, to work out the remappings that the library lends. */
export function librarySettings(text: string): string {
  const kept = only(profileIn(parsed(text, parse)), (key) => key === 'src' || RESOLVING.includes(key));
  return stringify({ profile: { default: kept } });
}

/** Reads the default profile of a project's foundry.toml. A project without one gets forge's defaults. */
export function forgeSettings(tree: Tree, folder: string, unfiltered?: 'unfiltered'): ForgeSettings {
  const path = posix.join(folder, 'foundry.toml');
  let file: unknown;
  try {
    file = parse(tree.text(path), { integersAsBigInt: true });
  } catch (error) {
    throw new Error(`${path} can't be read: ${messageOf(error).split('\n')[0]}`);
  }
  const profile = profileIn(file);
  const folderFor = (key: string, usual: string) =>
    posix.join(stringsIn(profile[key]).find(isInside) ?? usual, '.');
  const hasFolder = (name: string) => tree.list(posix.join(folder, name)).length > 0;
  const folders = {
    src: folderFor('src', !hasFolder('src') && hasFolder('contracts') ? 'contracts' : 'src'),
    test: folderFor('test', 'test'),
    script: folderFor('script', 'script'),
  };
  const campaign = (name: string) =>
    only({ ...tableOf(valueAt(file, name)), ...tableOf(profile[name]) }, (key) => !/_(dir|file)$/.test(key));
  const permissions = [profile.fs_permissions ?? []]
    .flat()
    .filter((permission) => stringsIn(valueAt(permission, 'path')).some(isInside));
  const own = {
    ...only(profile, (key) => HARMLESS.has(key) || (!unfiltered && FILTERS.test(key))),
    ...folders,
    out: folderFor('out', 'out'),
    offline: true,
    ...(permissions.length > 0 && { fs_permissions: permissions }),
    // The same code must get the same verdict in each round.
    fuzz: { seed: '0x1', ...campaign('fuzz') },
    invariant: campaign('invariant'),
  };
  const libs = ['lib', 'node_modules', 'dependencies'];
  const resolving = {
    // Each import names its file.
    rewritten: { libs, auto_detect_remappings: false },
    'as written': only(profile, (key) => RESOLVING.includes(key)),
  };
  return {
    ...folders,
    readsFiles: permissions.length > 0,
    toml: (imports, more) =>
      stringify({
        profile: { default: { ...own, ...resolving[imports], ...more } },
        lint: { lint_on_build: false },
      }),
    libs: profile.libs ? stringsIn(profile.libs).filter(isInside) : libs,
  };
}
