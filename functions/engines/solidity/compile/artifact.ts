import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

export interface AbiParameter {
  name: string;
  /** Such as `uint256`, `address[]` or `tuple`. */
  type: string;
  /** From 0.5.11. Such as `contract IERC20` or `enum Sale.Stage`. */
  internalType?: string;
  components?: AbiParameter[];
  indexed?: boolean;
}

/** An entry of a contract's ABI, in today's form whatever the compiler. */
export interface AbiEntry {
  type: 'function' | 'constructor' | 'fallback' | 'receive' | 'event' | 'error';
  name: string;
  inputs: AbiParameter[];
  outputs: AbiParameter[];
  stateMutability: 'pure' | 'view' | 'nonpayable' | 'payable';
}

export interface Code {
  /** Without `0x`. The places of libraries' addresses hold zeros. */
  hex: string;
  /** Where each library's 20-byte address goes. `library` is its artifact's `id`. */
  links: { library: string; offset: number }[];
  /** Its file numbers are the `id`s of the unit's sources. */
  sourceMap: string;
}

export interface StorageLayout {
  storage: StorageEntry[];
  types: Record<string, StorageType> | null;
}

export interface StorageEntry {
  astId: number;
  label: string;
  slot: string;
  offset: number;
  type: string;
}

export interface StorageType {
  label: string;
  encoding: 'inplace' | 'mapping' | 'dynamic_array' | 'bytes';
  numberOfBytes: string;
  key?: string;
  value?: string;
  base?: string;
  members?: StorageEntry[];
}

/** A contract or library that can be deployed. */
export interface Artifact {
  /** `file:name`. */
  id: string;
  file: string;
  name: string;
  /** Its place in `Compilation.units`, whose AST ids and source ids hold for it. */
  unit: number;
  solcVersion: string;
  isLibrary: boolean;
  /** False for a library in an imported file, which is only here to be linked. */
  isTarget: boolean;
  abi: AbiEntry[];
  /** Eight hex digits, by signature. */
  selectors: Record<string, string>;
  creation: Code;
  runtime: Code;
  /** The offsets of each immutable's 32 bytes in the runtime code, by the AST id of its declaration. */
  immutables: Record<string, number[]>;
  /** From 0.5.13. */
  storageLayout?: StorageLayout;
  /** The settings that gave this code. */
  settings: CodeSettings;
}

export interface CodeSettings {
  optimizer?: { enabled: boolean; runs: number };
  viaIR?: boolean;
  evmVersion?: string;
}

export interface Bytecode {
  artifacts: Artifact[];
  /** The files whose contracts gave no code, and why. */
  warnings: CheckWarning[];
}
