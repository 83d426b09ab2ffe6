import { setImmediate } from 'node:timers/promises';
import { limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { leavesRoot, linkFollower } from './links.ts';
import { Measure } from './measure.ts';
import type { PackWriter } from './pack-writer.ts';
import { checkLength, entryPath, isAbsolute, isClutter, namesOf } from './paths.ts';
import { quoted, tooMany, unpacksTooLarge } from './refusals.ts';
import { type Link, Tree } from './tree.ts';

export interface FileSink {
  write(chunk: Buffer): void;
  end(): void;
}

/** Where an archive's reader puts what it finds. */
export type Entries = Pick<Collector, 'folder' | 'file' | 'link'>;

/** Takes an archive's entries one after another, whatever its format, and applies every rule to them. */
export class Collector {
  private readonly tree = new Tree();
  private entries = 0;
  private bytes = 0;

  constructor(private readonly pack: PackWriter) {}

  folder(entry: string): void {
    const path = entryPath(entry);
    if (!isClutter(path)) this.tree.addFolder(namesOf(path));
  }

  /** Where the file's bytes go, or undefined when it is left out. */
  file(entry: string): FileSink | undefined {
    const path = this.admit(entry);
    if (path === undefined) return undefined;
    return this.sink(path, (file) => {
      if (!this.tree.add({ kind: 'file', ...file })) this.pack.truncate(file.offset);
    });
  }

  /** A file that is already in memory. */
  add(entry: string, bytes: Buffer): void {
    const sink = this.file(entry);
    sink?.write(bytes);
    sink?.end();
  }

  link(kind: Link['kind'], entry: string, target: string): void {
    const path = this.admit(entry);
    if (path === undefined) return;
    checkLength(target);
    // Refused at once, so that the cause isn't mistaken for a later entry that writes through the link.
    if (isAbsolute(target)) throw leavesRoot({ kind, path, target });
    this.tree.add({ kind, path, target: namesOf(target).join('/') });
  }

  /** Every file by its path in the source, with links turned into copies. */
  async finish(): Promise<PackedFile[]> {
    const follow = linkFollower(this.tree);
    const files: PackedFile[] = [];
    const copies = this.tree.leaves.flatMap((leaf) => {
      if (leaf.kind === 'file') {
        const { kind, parent, ...file } = leaf;
        files.push(file);
        return [];
      }
      const original = follow(leaf);
      return original?.kind === 'file' ? [{ path: leaf.path, original }] : [];
    });
    const copiedBytes = copies.reduce((sum, { original }) => sum + original.size, 0);
    if (this.bytes + copiedBytes > limits.unpackedSourceBytes) throw unpacksTooLarge();

    for (const { path, original } of copies) {
      const sink = this.sink(path, (file) => files.push(file));
      for (const chunk of this.pack.read(original.offset, original.size)) {
        sink.write(chunk);
        await setImmediate();
      }
      sink.end();
    }
    const { prefix } = this.tree.root();
    return files
      .map((file) => ({ ...file, path: file.path.slice(prefix.length) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  private admit(entry: string): string | undefined {
    const path = entryPath(entry);
    if (path === '') throw invalid(`The entry ${quoted(entry)} has no name`);
    if (isClutter(path)) return undefined;
    if (++this.entries > limits.sourceFiles) throw tooMany('file');
    return path;
  }

  private sink(path: string, done: (file: PackedFile) => void): FileSink {
    const offset = this.pack.size;
    const measure = new Measure(path);
    return {
      write: (chunk) => {
        this.bytes += chunk.length;
        if (this.bytes > limits.unpackedSourceBytes) throw unpacksTooLarge(path);
        this.pack.append(chunk);
        measure.add(chunk);
      },
      end: () => done({ ...measure.finish(), offset }),
    };
  }
}
