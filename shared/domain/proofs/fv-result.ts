import { z } from 'zod';
import { line, rev, text } from '#shared/domain/common/fields.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';
import { ModelCheckerResult, UNREPLAYED } from './proof.ts';

export const MODEL_CHECKER = 'model-checker';

/** What people may set. Only the keys are required, so that other tools' results fit too. */
export const fvResultFields = ModelCheckerResult.partial().extend({
  /** The source that it is about. */
  sid: line(2000),
  type: line(60),
  /** Whether reports include it. A check's result stays out until an auditor says so. */
  visible: z.boolean(),
  /** An auditor's words, which reports print beside it. */
  comment: text,
});

/** A formal-verification result that a project keeps. */
export const FvResult = fvResultFields.extend({
  pid: z.string(),
  rid: z.string(),
  /** The task that gave it, and its place among that task's results. */
  tid: z.string().optional(),
  order: z.int().optional(),
  /** Who entered it, or last changed what a check had said. */
  author: z.string().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  rev,
});
export type FvResult = z.infer<typeof FvResult>;

export const fvResultKey = z.object({ pid: line(200).nullish(), rid: line(2100).nullish() });
type GivenKey = z.infer<typeof fvResultKey>;

const KEY_NAMES = { pid: 'project Id', sid: 'sid', rid: 'result Id' };
type Operation = 'create' | 'read' | 'update' | 'delete';

/** The specification's refusal of a call that lacks something. */
export const lacking = (operation: Operation, what: keyof typeof KEY_NAMES | 'everything') =>
  invalid(
    `Invalid ${operation} result, with empty ${what === 'everything' ? (operation === 'read' ? 'key schema' : 'result') : KEY_NAMES[what]}`,
  );

export function requirePid(operation: Operation, given: GivenKey | null | undefined): string {
  if (!given || Object.keys(given).length === 0) throw lacking(operation, 'everything');
  if (!given.pid) throw lacking(operation, 'pid');
  return given.pid;
}

export function requireKey(operation: Operation, given: GivenKey | null | undefined) {
  const pid = requirePid(operation, given);
  if (!given?.rid) throw lacking(operation, 'rid');
  return { pid, rid: given.rid };
}

export const fvResultTitle = ({ contract, property, rid }: FvResult) =>
  [contract, property].filter(Boolean).join(': ') || rid.slice(-200);

/** A check's `invalid` stands only with a replayed counterexample. Some were stored without one. */
const withReplayedVerdict = (result: FvResult): FvResult =>
  result.tid && !result.author && result.verdict === 'invalid' && !result.counterexample?.replayed
    ? { ...result, verdict: 'inconclusive', reason: UNREPLAYED }
    : result;

/** Those that say enough to have a place in a matrix, in the order that their checks gave them. */
export const withVerdicts = (results: readonly FvResult[]) =>
  results
    .map(withReplayedVerdict)
    .flatMap(({ contract, property, verdict, ...rest }) =>
      contract && property && verdict
        ? { ...rest, contract, property, verdict, function: rest.function ?? '' }
        : [],
    )
    .sort((a, b) => (a.order ?? Infinity) - (b.order ?? Infinity) || a.createdAt.localeCompare(b.createdAt));

/** A result as a report version holds it. */
export const ReportedProof = ModelCheckerResult.extend({ comment: text.optional() });
export type ReportedProof = z.infer<typeof ReportedProof>;

/** A check's result goes out of date when its source is no longer selected. */
export const isCurrent = ({ tid, sid }: FvResult, { sources }: Pick<Project, 'sources'>) =>
  !tid || selectedSources(sources).some((source) => source.sid === sid);
