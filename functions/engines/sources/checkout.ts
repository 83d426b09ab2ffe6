import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Collector, Entries } from './collector.ts';
import { MAX_CODE_BYTES } from './measure.ts';
import { isAbsolute, WRAPPER } from './paths.ts';
import { quoted } from './refusals.ts';
import { decodeText } from './text.ts';

/** A file of a commit, as git lists it. */
export interface GitFile {
  path: string;
  mode: string;
  sha: string;
}

const SYMLINK_MODE = '120000';

const isBlob = ({ sha }: GitFile, bytes: Buffer) =>
  createHash(sha.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex') === sha;

/** The committed bytes, if the archive has them, or has only given them Windows line ends (`eol=crlf`). */
function committed(file: GitFile, bytes: Buffer): Buffer | undefined {
  if (isBlob(file, bytes)) return bytes;
  const plain = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  return isBlob(file, plain) ? plain : undefined;
}

/**
 * Takes a code host's archive of one commit, and holds it to git's own list of that commit. An archive
 * lacks `export-ignore` files and rewrites `export-subst` ones, and an audit must see what was committed.
 */
export class Checkout implements Entries {
  /** The files that the archive has not delivered as they were committed. */
  readonly missing: Map<string, GitFile>;
  readonly warnings: string[] = [];
  gitmodules = '';

  constructor(
    private readonly collector: Collector,
    /** Where the commit goes in the source: empty, or a submodule's folder with a final slash. */
    private readonly mount: string,
    files: readonly GitFile[],
  ) {
    this.missing = new Map(files.map((file) => [file.path, file]));
  }

  folder(): void {}

  file(entry: string) {
    const path = withoutTop(entry);
    const expected = this.missing.get(path);
    const held: Buffer[] = [];
    let size = 0;
    let large: ReturnType<Collector['file']>;
    return {
      // A file too large to be code is passed on unchecked, so that it is never held whole.
      write: (chunk: Buffer) => {
        held.push(chunk);
        size += chunk.length;
        if (size <= MAX_CODE_BYTES) return;
        large ??= this.collector.file(this.entryAt(path));
        for (const piece of held.splice(0)) large?.write(piece);
      },
      end: () => {
        if (size > MAX_CODE_BYTES) {
          this.missing.delete(path);
          large?.end();
          return;
        }
        const bytes = expected ? committed(expected, Buffer.concat(held)) : Buffer.concat(held);
        if (bytes) this.add(path, bytes);
      },
    };
  }

  link(_kind: unknown, entry: string, target: string): void {
    this.addLink(withoutTop(entry), target);
  }

  /** Adds a missing file from its blob. */
  restore({ path, mode }: GitFile, bytes: Buffer): void {
    if (mode === SYMLINK_MODE) this.addLink(path, bytes.toString());
    else this.add(path, bytes);
  }

  private add(path: string, bytes: Buffer): void {
    this.missing.delete(path);
    if (path === '.gitmodules') this.gitmodules = decodeText(bytes);
    this.collector.add(this.entryAt(path), bytes);
  }

  /** Nobody can mend someone else's commit, so a stray link is left out where an upload would be refused. */
  private addLink(path: string, target: string): void {
    this.missing.delete(path);
    const leaves =
      isAbsolute(target) || /^\.\.(\/|$)/.test(posix.join(posix.dirname(this.mount + path), target));
    if (leaves)
      this.warnings.push(`The link ${quoted(this.mount + path)} is left out: it leaves the repository`);
    else this.collector.link('symlink', this.entryAt(path), target);
  }

  private entryAt(path: string): string {
    return `${WRAPPER}/${this.mount}${path}`;
  }
}

const withoutTop = (entry: string) => entry.slice(entry.indexOf('/') + 1);
