import type { Host } from '#functions/integrations/host.ts';
import type { Visitor } from '#shared/contracts/live.ts';
import type { Texts } from '#shared/domain/live/draft.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import type { Key } from './rows.ts';

/** A socket that follows a project or a quote. */
export interface Watcher extends Visitor {
  pid: string;
  connection: string;
  /** The id of the token that it showed. */
  credential: string;
  /** A socket can die without a word, so it counts only for as long as its browser renews it. */
  expires: number;
}

export const watchers = entity<Watcher, 'pid' | 'connection'>({
  table: 'stats-users',
  key: ({ pid, connection }) => ({ pk: projectPartition(pid), sk: `watcher#${connection}` }),
  indexes: ({ pid, connection }) => ({ gsi2: { pk: `connection#${connection}`, sk: pid } }),
});

export const watchersOf = (host: Host, pid: string) =>
  allOf(watchers.list(host, { pk: projectPartition(pid), prefix: 'watcher#' }));

export const watchersOn = (host: Host, connection: string) =>
  allOf(watchers.list(host, { pk: `connection#${connection}`, index: 'gsi2' }));

export interface DraftKey {
  pid: string;
  subject: string;
}

export interface StoredDraft extends DraftKey {
  /** Yjs documents that were begun separately must never meet: each would bring its own copy of the text. */
  id: string;
  /** The Yjs document, without the edits that still have rows of their own. */
  state: string;
  /** The saved texts that the draft descends from. */
  base: Texts;
  writers: string[];
  rev: number;
}

export const drafts = entity<StoredDraft, 'pid' | 'subject'>({
  table: 'projects-findings',
  key: ({ pid, subject }) => ({ pk: projectPartition(pid), sk: `draft#${subject}` }),
});

/** Each has a row of its own, so that people who type at once never contend for one. */
export interface DraftEdit extends DraftKey {
  id: string;
  by: string;
  update: string;
}

export const draftEdits = entity<DraftEdit, 'pid' | 'subject' | 'id'>({
  table: 'projects-findings',
  key: ({ pid, subject, id }) => ({ pk: projectPartition(pid), sk: `draft-edit#${subject}#${id}` }),
});

export const editsOfDraft = (host: Host, { pid, subject }: DraftKey) =>
  allOf(draftEdits.list(host, { pk: projectPartition(pid), prefix: `draft-edit#${subject}#` }));

/** Whose row a key names: a project's, a quote's or a task's. For a finding it gives the fid too. */
export function subjectOfKey({ pk, sk }: Key): { pid?: string; tid?: string; fid?: string } {
  const [, kind, id] = /^(project|quote|task)#(.*)$/s.exec(pk) ?? [];
  return kind === 'task' ? { tid: id } : { pid: id, fid: /^finding#0*(.+)$/.exec(sk)?.[1] };
}
