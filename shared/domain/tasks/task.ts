import { z } from 'zod';
import { line, requiredLine, rev, withoutNulls } from '#shared/domain/common/fields.ts';
import { Source } from '#shared/domain/sources/source.ts';
import { ResultKind } from './check-result.ts';
import { Coverage } from './coverage.ts';

/** In the order that a task passes through them. Success is STOPPED. */
export const TaskStatus = z.enum([
  'QUEUED',
  'PROVISIONING',
  'PENDING',
  'ACTIVATING',
  'FETCHING',
  'RUNNING',
  'DEACTIVATING',
  'STOPPING',
  'DEPROVISIONING',
  'STOPPED',
  'FAILED',
]);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const isFinished = ({ status }: { status: TaskStatus }) => status === 'STOPPED' || status === 'FAILED';

/** Reports can repeat or arrive late, so a status only ever moves forward. */
export const advances = (from: TaskStatus, to: TaskStatus) =>
  !isFinished({ status: from }) && TaskStatus.options.indexOf(to) > TaskStatus.options.indexOf(from);

export const CheckEnv = z.record(requiredLine(60), line(2000));

/** A form may give a count as a number, and null for what it leaves blank. */
const GivenEnv = z.preprocess(
  withoutNulls,
  z.record(
    requiredLine(60),
    z.preprocess((value) => (typeof value === 'number' ? String(value) : value), line(2000)),
  ),
);

export const TaskRequest = z.preprocess(
  withoutNulls,
  z.object({
    checkId: requiredLine(60),
    env: GivenEnv.optional(),
    autorun: z.boolean().optional(),
    /** Add the findings to the project as soon as they arrive. */
    autoadd: z.boolean().optional(),
  }),
);
export type TaskRequest = z.infer<typeof TaskRequest>;

const run = z.object({
  tid: z.string(),
  /** The project, or the quote, which `qid` then names too. */
  pid: z.string(),
  qid: z.string().optional(),
  status: TaskStatus,
  error: z.string().optional(),
  sources: z.array(Source),
  autorun: z.boolean(),
  creator: z.string(),
  requested: z.iso.datetime(),
  started: z.int().optional(),
  finished: z.int().optional(),
  created: z.int(),
  updated: z.int(),
  rev,
});

/** One check on some sources. */
export const Task = run.extend({
  kind: z.literal('task'),
  jid: z.string(),
  checkId: z.string(),
  env: CheckEnv,
  autoadd: z.boolean(),
  /** How many results there are of each kind. Present once the task has succeeded. */
  results: z.partialRecord(ResultKind, z.int()).optional(),
  /** How much of the scope it read, as the scope was when it ended. */
  coverage: Coverage.optional(),
  /** It is FAILED because someone stopped it. */
  canceled: z.boolean().optional(),
  /** Whether its findings have been added to the project. */
  adopted: z.boolean(),
  /** The task that its latest retry queued. */
  retriedAs: z.string().optional(),
});
export type Task = z.infer<typeof Task>;

/** Whether a task read all that it should. One stored without `coverage` may hide a skipped file in any warning. */
export const isComplete = ({ status, coverage, results }: Task) =>
  status === 'STOPPED' && (coverage?.notAnalysed ?? results?.warnings ?? 0) === 0;

/** One launch of the runner, for the tasks of one schedule request. Its `tid` is their `jid`. */
export const Job = run.extend({ kind: z.literal('JOB'), tids: z.array(z.string()) });
export type Job = z.infer<typeof Job>;

export const taskPollMs = (tasks: readonly { status: TaskStatus }[]) =>
  tasks.every(isFinished) ? 60_000 : 5_000;
