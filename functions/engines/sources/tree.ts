import { limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { isWrapper } from './paths.ts';
import { quoted, tooMany } from './refusals.ts';

export interface Folder {
  kind: 'folder';
  parent?: Folder;
  children: Map<string, Node>;
}

export interface Link {
  kind: 'symlink' | 'hardlink';
  path: string;
  target: string;
}

type Leaf = Link | ({ kind: 'file' } & PackedFile);
export type Node = Folder | (Leaf & { parent: Folder });

const identityOf = (leaf: Leaf) => `${leaf.kind} ${leaf.kind === 'file' ? leaf.sha256 : leaf.target}`;

const fileAndFolder = (path: string, node: Leaf) =>
  invalid(`${quoted(path)} is both a ${node.kind === 'file' ? 'file' : 'link'} and a folder in the archive`);

/** An archive's entries by path. It holds them to what one real folder could contain. */
export class Tree {
  readonly top: Folder = { kind: 'folder', children: new Map() };
  readonly leaves: Exclude<Node, Folder>[] = [];
  private folders = 0;

  addFolder(names: string[]): Folder {
    let folder = this.top;
    for (const name of names) {
      let child = folder.children.get(name);
      if (!child) {
        if (++this.folders > limits.sourceFiles) throw tooMany('folder');
        child = { kind: 'folder', parent: folder, children: new Map() };
        folder.children.set(name, child);
      }
      if (child.kind !== 'folder') throw fileAndFolder(child.path, child);
      folder = child;
    }
    return folder;
  }

  /** False when the very same entry is there already, as happens when tar is given a file twice. */
  add(leaf: Leaf): boolean {
    const names = leaf.path.split('/');
    const name = names.pop() ?? '';
    const parent = this.addFolder(names);
    const present = parent.children.get(name);
    if (present?.kind === 'folder') throw fileAndFolder(leaf.path, leaf);
    if (present) {
      const linksToItself = leaf.kind === 'hardlink' && leaf.target === leaf.path;
      if (linksToItself || identityOf(present) === identityOf(leaf)) return false;
      throw invalid(`The archive has two different entries at ${quoted(leaf.path)}`);
    }
    const node = { ...leaf, parent };
    parent.children.set(name, node);
    this.leaves.push(node);
    return true;
  }

  /** The source's root, and the prefix that its paths have in the archive. */
  root(): { folder: Folder; prefix: string } {
    const [first, second] = this.top.children;
    if (first && !second) {
      const [name, folder] = first;
      if (folder.kind === 'folder' && isWrapper(name)) return { folder, prefix: `${name}/` };
    }
    return { folder: this.top, prefix: '' };
  }
}
