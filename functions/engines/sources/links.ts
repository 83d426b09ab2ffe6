import { invalid } from '#shared/domain/common/refusal.ts';
import { isAbsolute, namesOf } from './paths.ts';
import { quoted } from './refusals.ts';
import type { Folder, Link, Node, Tree } from './tree.ts';

/** Linux gives up on a chain at the same length. */
const MAX_CHAIN = 40;

type LinkNode = Extract<Node, Link>;

export const leavesRoot = ({ path, target }: Link) =>
  invalid(`The link ${quoted(path)} points to ${quoted(target)}, which leaves the archive's root`);

/**
 * Follows links as a file system would, name by name: `a/..` is not `.` when `a` is itself a link. The
 * result is undefined for a link that dangles or loops, and one that leaves the root is refused.
 */
export function linkFollower(tree: Tree) {
  const root = tree.root().folder;
  const known = new Map<LinkNode, Exclude<Node, Link> | undefined>();

  function walk(link: LinkNode, depth: number) {
    if (isAbsolute(link.target)) throw leavesRoot(link);
    let at: Exclude<Node, Link> = link.kind === 'hardlink' ? tree.top : link.parent;
    let dangles = false;
    for (const name of namesOf(link.target)) {
      if (name === '..') {
        if (at === root || !at.parent) throw leavesRoot(link);
        at = at.parent;
        continue;
      }
      const parent: Folder = at.kind === 'folder' ? at : at.parent;
      const child: Node | undefined = at.kind === 'folder' ? at.children.get(name) : undefined;
      const next: Exclude<Node, Link> | undefined =
        child && 'target' in child ? follow(child, depth + 1) : child;
      // A missing name passes for an empty folder, so that `missing/../../x` is still seen to leave.
      dangles ||= !next;
      at = next ?? { kind: 'folder', parent, children: new Map() };
    }
    return dangles ? undefined : at;
  }

  function follow(link: LinkNode, depth = 0): Exclude<Node, Link> | undefined {
    if (!known.has(link) && depth < MAX_CHAIN) {
      // Marking it first ends a loop.
      known.set(link, undefined);
      known.set(link, walk(link, depth));
    }
    return known.get(link);
  }

  return follow;
}
