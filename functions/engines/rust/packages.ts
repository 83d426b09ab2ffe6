import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { memo } from '#functions/engines/memo.ts';

export interface Package {
  /** The path of its Cargo.toml. */
  manifest: string;
  /** Whether it is written for Solana or CosmWasm. */
  isContract: boolean;
  /** Those of the given files that it holds. */
  files: string[];
}

const CONTRACT_SDK = /\b(solana[-_]program|anchor[-_]lang|pinocchio|cosmwasm[-_]std)\b/;

/** The packages that hold these Rust files. */
export function packagesOf(root: string, files: string[]): Package[] {
  const packageAt: (folder: string) => Package | undefined = memo((folder: string) => {
    const manifest = posix.join(folder, 'Cargo.toml');
    const text = existsSync(join(root, manifest)) ? readFileSync(join(root, manifest), 'utf8') : '';
    if (/^\s*\[package\]/m.test(text)) return { manifest, isContract: CONTRACT_SDK.test(text), files: [] };
    return folder === '.' ? undefined : packageAt(posix.dirname(folder));
  });
  for (const file of files) packageAt(posix.dirname(file))?.files.push(file);
  return [...new Set(files.flatMap((file) => packageAt(posix.dirname(file)) ?? []))];
}
