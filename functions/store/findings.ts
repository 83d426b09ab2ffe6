import type { Host } from '#functions/integrations/host.ts';
import type { ReviewStanding } from '#shared/contracts/review.ts';
import { limits } from '#shared/domain/common/limits.ts';
import type { IdLedger } from '#shared/domain/findings/display-id.ts';
import { awaitsTriage, isReported, type StoredFinding } from '#shared/domain/findings/finding.ts';
import { withAllTexts } from '#shared/domain/findings/texts.ts';
import type { Target } from '#shared/domain/pentests/targets.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { sortable } from './rows.ts';

const table = 'projects-findings';

type Stage = 'triage' | 'report';

function stageKey(finding: StoredFinding) {
  const stage = awaitsTriage(finding) ? 'triage' : isReported(finding) && 'report';
  return stage ? { pk: `${stage}#${finding.pid}`, sk: sortable(finding.fid) } : undefined;
}

export const findings = entity<StoredFinding, 'pid' | 'fid'>({
  table,
  key: ({ pid, fid }) => ({ pk: projectPartition(pid), sk: `finding#${sortable(fid)}` }),
  indexes: (finding) => ({ gsi1: stageKey(finding) }),
  complete: withAllTexts,
  maxBytes: limits.recordBytes,
});

/** Oldest first, deleted ones included. */
export const findingsOf = (host: Host, pid: string) =>
  findings.list(host, { pk: projectPartition(pid), prefix: 'finding#' });

/** A band is a hundred neighbouring fids. */
export const bandOf = (fid: string) => sortable(fid).slice(0, -2);

export const findingsInBand = (host: Host, pid: string, band: string) =>
  allOf(findings.list(host, { pk: projectPartition(pid), prefix: `finding#${band}` }));

/** Those awaiting triage, or those in the report. From an index, so for overviews only. */
export const findingsAt = (host: Host, pid: string, stage: Stage) =>
  allOf(findings.list(host, { pk: `${stage}#${pid}`, index: 'gsi1' }));

/** A record of which each project has one, beside its findings. Until first saved it is `empty`, at revision 0. */
function perProject<T extends object>(name: string, empty: T) {
  type Stored = T & { pid: string; rev: number };
  const rows = entity<Stored, 'pid'>({ table, key: ({ pid }) => ({ pk: projectPartition(pid), sk: name }) });
  const idOf = (pid: string) => ({ pid }) as Pick<Stored, 'pid'>;
  return {
    get: async (host: Host, pid: string): Promise<Stored> =>
      (await rows.get(host, idOf(pid))) ?? { ...empty, pid, rev: 0 },
    unchanged: (record: Stored) => ({ ...rows.unchanged(record), expect: record.rev || ('absent' as const) }),
    /** Saves `changes` as the revision after `record`. */
    change: (record: Stored, changes: Partial<T>) =>
      rows.save({ ...record, ...changes, rev: record.rev + 1 }),
  };
}

/** Hands out fids. Every addition of findings commits with it, so no two get the same. */
export const counters = perProject('counter', { lastFid: 0, count: 0 });

export const idLedgers = perProject<IdLedger>('display-ids', { prefixes: [], issued: [] });

/** The hosts, services and URLs that a pentest's imports have named. */
export const scannedTargets = perProject<{ targets: Target[] }>('targets', { targets: [] });

export interface ReviewBaseline {
  /** The latest request for review, and the time of the first. */
  request: ReviewStanding['request'];
  start: number;
  /** Each finding as it was first submitted. What reviewers did to it since is in the activity log. */
  submitted: (Pick<StoredFinding, 'fid' | 'severity'> & { time: number; rev?: number })[];
}

export const reviewBaselines = perProject<ReviewBaseline>('review-baseline', {
  request: null,
  start: 0,
  submitted: [],
});

export const documents = entity<{ pid: string; fid: string; value: unknown; rev: number }, 'pid' | 'fid'>({
  table,
  key: ({ pid, fid }) => ({ pk: projectPartition(pid), sk: `document#${fid}` }),
  maxBytes: limits.recordBytes,
});

export const documentsOf = (host: Host, pid: string) =>
  allOf(documents.list(host, { pk: projectPartition(pid), prefix: 'document#' }));

/** Findings that have been accepted whole, and are on their way into rows of their own. */
export const batches = entity<{ pid: string; id: string; findings: StoredFinding[] }, 'pid' | 'id'>({
  table,
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `batch#${id}` }),
});

export const batchesOf = (host: Host, pid: string) =>
  allOf(batches.list(host, { pk: projectPartition(pid), prefix: 'batch#' }));
