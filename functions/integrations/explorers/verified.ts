import { z } from 'zod';
import type { OutsideUrls } from '#shared/contracts/environment.ts';
import type { Build } from '#shared/domain/sources/snapshot.ts';

/** The explorers of one network. */
export interface Explorers {
  outside: OutsideUrls;
  /** Without one, only Sourcify is asked. */
  key: string | undefined;
  /** How many calls a second the key's plan allows, as the settings have it. */
  rate?: string;
  chainId: number;
  /** The network has been shut down, or its explorer has. */
  gone?: boolean;
}

/** The code that someone has shown to compile to a deployed contract. Its paths are the author's own. */
export interface Verified extends Build {
  files: [path: string, content: string][];
  remappings: string[];
  /** Which of the files' contracts is the deployed one. */
  name?: string;
  /** The addresses that the explorer has behind it: one for a proxy, and several for a diamond. */
  behind: string[];
  /** Why the explorer couldn't tell whether there are any. */
  unresolved?: string;
  /** The addresses of the libraries that it was linked with. */
  libraries: string[];
}

/** Files as the Solidity compiler's standard input lists them. */
export const SourceMap = z
  .record(z.string(), z.object({ content: z.string() }))
  .transform((sources): Verified['files'] =>
    Object.entries(sources).map(([path, { content }]) => [path, content]),
  );

export const CompilerSettings = z.object({
  remappings: z.array(z.string()).default([]),
  evmVersion: z.string().optional(),
  viaIR: z.boolean().optional(),
  optimizer: z.object({ runs: z.number().optional() }).optional(),
  libraries: z.unknown().optional(),
});

/** The addresses in any value. Libraries are listed in several shapes, and Etherscan may leave out the `0x`. */
export const addressesIn = (...values: unknown[]) => [
  ...new Set(
    [...JSON.stringify(values).matchAll(/\b(?:0x)?([\da-f]{40})\b/gi)]
      .map(([, digits = '']) => `0x${digits.toLowerCase()}`)
      .filter((address) => BigInt(address) > 0n),
  ),
];

export const builtWith = (settings?: z.infer<typeof CompilerSettings>) => ({
  remappings: settings?.remappings ?? [],
  evmVersion: settings?.evmVersion,
  viaIR: settings?.viaIR,
  optimizerRuns: settings?.optimizer?.runs,
});
