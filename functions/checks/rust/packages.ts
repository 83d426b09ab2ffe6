import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

export interface Package {
  /** The path of its Cargo.toml. */
  manifest: string;
  /** The folder from which the compiler names files: that of its workspace, or else its own. */
  workspace: string;
  /** Whether it is written for Solana or CosmWasm. */
  isContract: boolean;
}

const CONTRACT_SDK = /\b(solana[-_]program|anchor[-_]lang|pinocchio|cosmwasm[-_]std)\b/;

const foldersAbove = (path: string): string[] => {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
};

/** The packages that hold these Rust files. */
export function packagesOf(root: string, files: string[]): Package[] {
  const manifestIn = (folder: string) => posix.join(folder, 'Cargo.toml');
  const textIn = (folder: string) => {
    const path = join(root, manifestIn(folder));
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  };
  const nearest = (table: RegExp, path: string) =>
    foldersAbove(path).find((folder) => table.test(textIn(folder)));
  const folders = new Set(files.flatMap((file) => nearest(/^\s*\[package\]/m, file) ?? []));
  return [...folders].map((folder) => ({
    manifest: manifestIn(folder),
    workspace: nearest(/^\s*\[workspace[.\]]/m, manifestIn(folder)) ?? folder,
    isContract: CONTRACT_SDK.test(textIn(folder)),
  }));
}
