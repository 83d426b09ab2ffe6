import type { Finding } from '#shared/domain/findings/finding.ts';
import { baseName } from '#shared/domain/sources/location.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';

/** A file, or a folder with the sums of all under it. */
export interface TreeNode {
  path: string;
  name: string;
  /** From 1. */
  level: number;
  /** Absent for a file. */
  children?: TreeNode[];
  /** The code files that can be put in or out of scope. */
  scope: ScopeFile[];
  /** A finding in several files counts once. */
  findings: Set<Finding>;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

const foldersFirst = (a: TreeNode, b: TreeNode) =>
  Number(!a.children) - Number(!b.children) || byName(a.name, b.name);

/** The top level of the tree of `paths`. Both maps are by path. */
export function buildTree(
  paths: readonly string[],
  scope: ReadonlyMap<string, ScopeFile>,
  findings?: ReadonlyMap<string, Finding[]>,
): TreeNode[] {
  const top: TreeNode[] = [];
  const folders = new Map<string, TreeNode>();
  for (const path of paths) {
    const segments = path.split('/');
    const scoped = scope.get(path);
    let siblings = top;
    for (let level = 1; level <= segments.length; level++) {
      const here = segments.slice(0, level).join('/');
      let node = folders.get(here);
      if (!node) {
        const children = level < segments.length ? [] : undefined;
        node = { path: here, name: baseName(here), level, children, scope: [], findings: new Set() };
        siblings.push(node);
        if (children) folders.set(here, node);
      }
      if (scoped) node.scope.push(scoped);
      for (const finding of findings?.get(path) ?? []) node.findings.add(finding);
      siblings = node.children ?? siblings;
    }
  }
  for (const folder of folders.values()) folder.children?.sort(foldersFirst);
  return top.sort(foldersFirst);
}

/** The rows to show, in order. */
export const flatten = (nodes: readonly TreeNode[], isOpen: (folder: TreeNode) => boolean): TreeNode[] =>
  nodes.flatMap((node) => (node.children && isOpen(node) ? [node, ...flatten(node.children, isOpen)] : node));

/** The folders around a path, outermost first. */
export const foldersOf = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const MOST_LEVELS = 4;
const MOST_FILES = 300;

/** At first the tree shows the way to what is in scope, to at most four levels. For a vast scope it shows two. */
export function startsOpen(scope: readonly ScopeFile[]): Set<string> {
  const selected = scope.filter((file) => file.selected);
  const levels = selected.length > MOST_FILES ? 2 : MOST_LEVELS;
  return new Set(selected.flatMap(({ path }) => foldersOf(path).slice(0, levels - 1)));
}
