import { z } from 'zod';
import { Activity, activityFields } from '#shared/domain/activity/activity.ts';
import { email, isRecord, line, timestamp, withoutNulls } from '#shared/domain/common/fields.ts';
import { endpoint } from './endpoint.ts';
import { enqueues, type Grant, logs, readsEngagements } from './grants.ts';
import { listQuery } from './paging.ts';

/** A pushed entry keeps its author's own fields. */
const Entry = Activity.loose();

const MAX_EXTRA = 10_000;

const isExtra = (field: string) => !Object.hasOwn(Activity.shape, field);

/** `result` is another name for `status`. What only the server may say is left out. */
function asDraft(body: unknown): unknown {
  const given = withoutNulls(body);
  if (!isRecord(given)) return given;
  const { result, status = result, ...rest } = given;
  const own = Object.entries(rest).filter(([field]) => isExtra(field) || field in activityFields.shape);
  return { ...Object.fromEntries(own), ...(status !== undefined && { status }) };
}

const EntryDraft = z.preprocess(
  asDraft,
  activityFields
    .partial({ status: true, title: true, details: true })
    .loose()
    .refine(
      (draft) =>
        JSON.stringify(Object.entries(draft).filter(([field]) => isExtra(field))).length <= MAX_EXTRA,
      `Its extra fields are longer than the limit of ${MAX_EXTRA} characters`,
    ),
);

/** Each of these keeps the entries whose field has that value. */
export const entryCriteria = activityFields
  .pick({ type: true, subtype: true, action: true, status: true, fid: true })
  .extend({ user: email })
  .partial();

export const ActivityQuery = listQuery.extend({
  ...entryCriteria.shape,
  since: z
    .preprocess((time) => (/^\d+$/.test(String(time)) ? Number(time) : time), timestamp)
    .describe('The list ends before the first entry that is older.')
    .optional(),
});
export type ActivityQuery = z.infer<typeof ActivityQuery>;

const readsLog: Grant[] = [
  ...readsEngagements,
  'read:projects-changelogs',
  'read:projects-findings',
  'read:clients',
];

export const activityApi = {
  push: endpoint({
    id: 'activity/push',
    summary:
      'Log an entry, such as time on a page, on a project (`pid`), a quote (`qid`) or yourself (`user`)',
    method: 'POST',
    path: '/api/log/activity/push',
    access: 'staff',
    query: z.object({ pid: line(100), qid: line(100), fid: line(100), user: line(254) }).partial(),
    body: EntryDraft,
    response: Entry,
    grants: [...readsEngagements, logs, ...enqueues('stats')],
  }),
  ofProject: endpoint({
    id: 'activity/of-project',
    summary: "List a project's or a quote's activity, newest first",
    method: 'GET',
    path: '/api/log/activity/project/{pid}',
    quotePath: '/api/log/activity/quote/{qid}',
    access: 'engagement:view',
    query: ActivityQuery,
    response: z.array(Entry),
    grants: readsLog,
  }),
  ofFinding: endpoint({
    id: 'activity/of-finding',
    summary: "List a finding's history, newest first",
    method: 'GET',
    path: '/api/log/activity/project/{pid}/finding/{fid}',
    access: 'project:view',
    query: ActivityQuery,
    response: z.array(Entry),
    grants: readsLog,
  }),
  ofUser: endpoint({
    id: 'activity/of-user',
    summary:
      "List a person's activity, newest first: your own, or anyone's for their unit's leads and admins",
    method: 'GET',
    path: '/api/log/activity/user/{email}',
    access: 'staff',
    query: ActivityQuery,
    response: z.array(Entry),
    grants: readsLog,
  }),
  changelog: endpoint({
    id: 'activity/changelog',
    summary:
      "List the firm's changes that you may see, newest first. Edits to single findings are left to their project",
    method: 'GET',
    path: '/api/log/activity/changelog',
    access: 'staff',
    query: ActivityQuery,
    response: z.array(Entry),
    grants: readsLog,
  }),
  ofFirm: endpoint({
    id: 'activity/of-firm',
    summary: 'List changes to people and settings, and permanent deletions, newest first',
    method: 'GET',
    path: '/api/log/activity/firm',
    access: 'admin',
    query: ActivityQuery,
    response: z.array(Entry),
    grants: readsLog,
  }),
};
