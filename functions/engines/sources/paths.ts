import { posix } from 'node:path';
import { invalid } from '#shared/domain/common/refusal.ts';
import { quoted } from './refusals.ts';

// What file systems can hold once a runner has put its own folder in front.
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

const CLUTTER = /(^|\/)(__MACOSX|\._[^/]*|\.DS_Store|Icon\r|\.git)(\/|$)/;

/** Folders whose name belongs to the code's paths: imports, remappings and scope rules depend on it. */
const MEANINGFUL =
  /^([.@].*|contracts?|src|sources|libs?|libraries|interfaces|include|programs|crates|packages|modules|circuits|apps?|cmd|pkg|internal|tests?|mocks?|scripts?|migrations|node_modules|vendor)$/i;

export const isAbsolute = (path: string) => /^([/\\]|[a-z]:[/\\])/i.test(path);

/** macOS stores accents apart from their letters, while the imports that name those files don't. */
export const namesOf = (path: string) =>
  path
    .normalize('NFC')
    .split(/[/\\]/)
    .filter((name) => name !== '' && name !== '.');

export function checkLength(path: string): void {
  if (Buffer.byteLength(path) <= MAX_PATH_BYTES) return;
  throw invalid(`The path ${quoted(path)} is longer than the limit of ${MAX_PATH_BYTES} bytes`);
}

/** An entry's path from the archive's root, with forward slashes. Empty for the root itself. */
export function entryPath(entry: string): string {
  if (isAbsolute(entry)) throw invalid(`The entry ${quoted(entry)} has an absolute path`);
  if (entry.includes('\0')) throw invalid(`The entry ${quoted(entry)} has a NUL character in its name`);
  checkLength(entry);
  const names: string[] = [];
  for (const name of namesOf(entry)) {
    if (Buffer.byteLength(name) > MAX_NAME_BYTES) {
      throw invalid(`The entry ${quoted(entry)} has a name longer than the limit of ${MAX_NAME_BYTES} bytes`);
    }
    if (name !== '..') names.push(name);
    else if (!names.pop()) throw invalid(`The entry ${quoted(entry)} leaves the archive's root`);
  }
  return names.join('/');
}

/** What macOS and git leave in a folder, and no part of anyone's code. */
export const isClutter = (path: string) => CLUTTER.test(path);

/** Whether an archive's lone top folder only wraps the code, as GitHub's `repo-sha/` does. */
export const isWrapper = (name: string) => !MEANINGFUL.test(name);

/** Fetched files are collected under this wrapper, so that none of their own folders is taken for one. */
export const WRAPPER = 'fetched';

/**
 * Makes the paths of a verified contract safe and distinct. Authors submit whatever their tools wrote:
 * absolute paths, URLs, `../`, and names without an extension.
 */
export function authoredPaths(): (path: string) => string {
  const taken = new Set<string>();
  return (path) => {
    const names = namesOf(posix.normalize(path.replace(/\p{Cc}/gu, '').replaceAll('\\', '/')))
      .filter((name) => name !== '..' && !/^[a-z]+:$/i.test(name))
      .map((name) => (isClutter(name) ? `_${name}` : name));
    const plain = names.join('/') || 'Contract';
    const named = posix.extname(plain) ? plain : `${plain}.sol`;
    let safe = named;
    for (let copy = 2; taken.has(safe.toLowerCase()); copy++)
      safe = named.replace(/(?=\.[^.]*$)/, `-${copy}`);
    taken.add(safe.toLowerCase());
    return safe;
  };
}
