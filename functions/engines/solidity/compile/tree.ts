import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { MAX_CODE_BYTES } from '#functions/engines/sources/measure.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { splitLines } from '#shared/domain/common/lines.ts';

/** A folder of untrusted files. Whatever a path or a link says, nothing outside the folder is read. */
export interface Tree {
  /** The path of the file that is there, with links followed. */
  find(path: string): string | undefined;
  /** A file's text, however it was saved, with plain line feeds. Empty when there is no such file. */
  text(path: string): string;
  /** The names in a folder. */
  list(folder: string): string[];
}

export function treeAt(folder: string): Tree {
  const root = realpathSync(folder);
  const entryAt = memo((path: string) => {
    try {
      const real = realpathSync(join(root, path));
      const inside = relative(root, real).split(sep).join('/');
      if (inside === '..' || inside.startsWith('../') || isAbsolute(inside)) return undefined;
      return { real, path: inside, stats: statSync(real) };
    } catch {
      return undefined;
    }
  });
  return {
    find: (path) => (entryAt(path)?.stats.isFile() ? entryAt(path)?.path : undefined),
    text: memo((path: string) => {
      const entry = entryAt(path);
      if (!entry?.stats.isFile()) return '';
      if (entry.stats.size > MAX_CODE_BYTES)
        throw new Error(`${path} is larger than the limit of ${formatBytes(MAX_CODE_BYTES)}`);
      return `${splitLines(decodeText(readFileSync(entry.real))).join('\n')}\n`;
    }),
    list: memo((path: string) => {
      const entry = entryAt(path);
      return entry?.stats.isDirectory() ? readdirSync(entry.real).sort() : [];
    }),
  };
}

/** Files that are held in memory, by path. */
export function treeOf(texts: ReadonlyMap<string, string>): Tree {
  const folders = new Map<string, Set<string>>();
  for (const path of texts.keys())
    for (let entry = path; entry !== posix.dirname(entry); entry = posix.dirname(entry)) {
      const folder = posix.dirname(entry);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(posix.basename(entry)));
    }
  const plain = (path: string) => posix.join(path, '.').replace(/\/$/, '');
  return {
    find: (path) => (texts.has(plain(path)) ? plain(path) : undefined),
    text: (path) =>
      texts.has(plain(path)) ? `${splitLines(texts.get(plain(path)) ?? '').join('\n')}\n` : '',
    list: (path) => [...(folders.get(plain(path)) ?? [])].sort(),
  };
}

/** The folders that hold a path, nearest first. The last is the root, ".". */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === '/' ? ['.'] : [folder, ...foldersAbove(folder)];
}

/** The value at a path of keys in parsed settings, which may have any shape. */
export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);

export const stringsIn = (value: unknown) => [value].flat().filter((item) => typeof item === 'string');

/** Settings that don't parse count as none: the code may well compile without them. */
export function parsed(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
