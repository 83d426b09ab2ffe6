import { z } from 'zod';
import { Activity, activityFields } from '#shared/domain/activity.ts';
import { line } from '#shared/domain/fields.ts';
import { endpoint } from './endpoint.ts';
import { enqueues, logs, readsEngagements } from './grants.ts';
import { listQuery } from './paging.ts';

export const activityApi = {
  push: endpoint({
    id: 'activity/push',
    summary:
      'Log an entry, such as time on a page, on a project (`pid`), a quote (`qid`) or yourself (`user`)',
    method: 'POST',
    path: '/api/log/activity/push',
    access: 'staff',
    query: z.object({ pid: line(100), qid: line(100), user: line(254) }).partial(),
    body: activityFields.partial({ status: true, title: true, details: true }),
    response: Activity,
    grants: [...readsEngagements, logs, ...enqueues('stats')],
  }),
  ofProject: endpoint({
    id: 'activity/of-project',
    summary: "List a project's or a quote's activity, newest first",
    method: 'GET',
    path: '/api/log/activity/project/{pid}',
    quotePath: '/api/log/activity/quote/{qid}',
    access: 'engagement:view',
    query: listQuery,
    response: z.array(Activity),
    grants: ['read:projects-changelogs'],
  }),
  ofFinding: endpoint({
    id: 'activity/of-finding',
    summary: "List a finding's history, newest first",
    method: 'GET',
    path: '/api/log/activity/project/{pid}/finding/{fid}',
    access: 'project:view',
    query: listQuery,
    response: z.array(Activity),
    grants: ['read:projects-changelogs'],
  }),
  ofUser: endpoint({
    id: 'activity/of-user',
    summary:
      "List a person's activity, newest first: your own, or anyone's for their unit's leads and admins",
    method: 'GET',
    path: '/api/log/activity/user/{email}',
    access: 'staff',
    query: listQuery,
    response: z.array(Activity),
    grants: [...readsEngagements, 'read:projects-changelogs'],
  }),
  changelog: endpoint({
    id: 'activity/changelog',
    summary:
      "List the firm's changes that you may see, newest first. Edits to single findings are left to their project",
    method: 'GET',
    path: '/api/log/activity/changelog',
    access: 'staff',
    query: listQuery,
    response: z.array(Activity),
    grants: [...readsEngagements, 'read:projects-changelogs'],
  }),
  ofFirm: endpoint({
    id: 'activity/of-firm',
    summary: 'List changes to people and settings, and permanent deletions, newest first',
    method: 'GET',
    path: '/api/log/activity/firm',
    access: 'admin',
    query: listQuery,
    response: z.array(Activity),
    grants: ['read:projects-changelogs'],
  }),
};
