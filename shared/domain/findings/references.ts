import type { Finding } from './finding.ts';

/** How a text points at a finding that may have no id yet. It names the project, since texts are copied to others. */
export const referenceTo = ({ pid, fid }: Pick<Finding, 'pid' | 'fid'>) => `<finding:${pid}/${fid}>`;

/** The finding that a link's address points at, if it is a reference. */
export function referenceIn(url: string) {
  const [, pid, fid] = /^finding:([\w-]+)\/(\d+)$/.exec(url) ?? [];
  return pid && fid ? { pid, fid } : undefined;
}

export const UNNAMED_FINDING = 'another finding';

/** Gives a text with the ids of a project's `findings` in place of references. Any other finding goes unnamed. */
export function idWriter(pid: string, findings: readonly Pick<Finding, 'fid' | 'id' | 'ids'>[]) {
  return (text: string) =>
    text.replace(/<(finding:[\w-]+\/\d+)>/g, (_, url) => {
      const wanted = referenceIn(url);
      // A split finding has several ids, and in a report several parts.
      const named = findings.filter(({ fid }) => wanted?.pid === pid && wanted.fid === fid);
      return [...new Set(named.flatMap(({ id, ids }) => ids ?? id ?? []))].join(', ') || UNNAMED_FINDING;
    });
}
