import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { documents } from '#functions/store/findings.ts';
import { ProjectDocument } from '#shared/contracts/finding.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { isSame, mergeLists } from '#shared/domain/common/merge.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';

const ORDER = 'order';

const asDocument = (pid: string, fid: string, value: unknown): ProjectDocument => ({
  [fid]: value,
  pid,
  fid,
});

/** The fids in the order that the report should have them. */
export async function customOrder(host: Host, pid: string): Promise<unknown[]> {
  const stored = await documents.get(host, { pid, fid: ORDER });
  return Array.isArray(stored?.value) ? stored.value : [];
}

export async function getDocument(host: Host, pid: string, fid: string): Promise<ProjectDocument> {
  if (fid === ORDER) return asDocument(pid, fid, await customOrder(host, pid));
  const stored = await documents.get(host, { pid, fid });
  if (!stored) throw notFound('Not exists');
  return asDocument(pid, fid, stored.value);
}

const isFids = (value: unknown): value is string[] =>
  Array.isArray(value) &&
  value.length <= limits.findingsPerProject &&
  value.every((item) => typeof item === 'string');

/** The stored order, with the moves that turned `seen` into `yours`. Findings that it lacks come last, as on screen. */
function reordered(stored: unknown, seen: string[], yours: unknown) {
  const theirs = [...new Set([...(isFids(stored) ? stored : []), ...seen])];
  return mergeLists({ field: ORDER, yours, theirs }, seen);
}

interface DocumentSave {
  pid: string;
  fid: string;
  user: string;
  body: Record<string, unknown>;
  /** A create never overwrites: it returns the document that is there. */
  mode: 'create' | 'update';
}

export async function saveDocument(
  host: Host,
  { pid, fid, user, body, mode }: DocumentSave,
): Promise<ProjectDocument> {
  if (!ProjectDocument.safeParse({ fid }).success) throw notFound('Not exists');
  if (!Object.hasOwn(body, fid)) throw invalid(`${fid}: Required`);
  const { [fid]: given, seen } = body;
  if (fid === ORDER && !isFids(given)) throw invalid('order: Expected an array of fids');
  if (fid === ORDER && seen !== undefined && !isFids(seen)) throw invalid('seen: Expected an array of fids');
  return retrying(async () => {
    const before = await documents.get(host, { pid, fid });
    const value = fid === ORDER && isFids(seen) ? reordered(before?.value, seen, given) : given;
    if (before && (mode === 'create' || isSame(before.value, value)))
      return asDocument(pid, fid, before.value);
    const changes = [{ field: fid, prev: before?.value, new: value }];
    await commit(host, [
      documents.save({ pid, fid, value, rev: (before?.rev ?? 0) + 1 }),
      logged({ pid, user, type: 'finding', action: 'update', title: `Document "${fid}"`, changes }),
    ]);
    return asDocument(pid, fid, value);
  });
}
