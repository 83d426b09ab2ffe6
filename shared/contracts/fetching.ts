import { z } from 'zod';
import { email, line, requiredLine } from '#shared/domain/common/fields.ts';
import { FailedFetch, Snapshot } from '#shared/domain/sources/snapshot.ts';
import { Source } from '#shared/domain/sources/source.ts';
import { endpoint } from './endpoint.ts';
import { checksSources, edits, enqueues, type Grant, logs, readsEngagements } from './grants.ts';
import { pageQuery } from './paging.ts';

/** What the refusal of a branch, a tag or a bare repository holds beside its reason, where that is known. */
export const CommitOffer = z.object({ commit: z.string(), url: z.string() });

/** What the refusal of a private repository or an upload holds. A lead or admin can approve `sid`; without it, only a token helps. */
export const AccessNeeded = z.object({ needs: z.literal('access'), sid: z.string().optional() });

const token = z
  .string()
  .trim()
  .regex(/^[!-~]{1,1000}$/, 'Not an access token');

const retries: Grant[] = [...edits('sources'), 'write:sources-dlq', ...enqueues('fetches'), logs];

const repositorySearch = {
  summary: "List a repository's commits that your projects hold, or only `commit`",
  method: 'GET',
  access: 'staff',
  query: z.object({ commit: line(200).optional() }),
  response: z.array(
    Snapshot.extend({
      projects: z.array(z.object({ pid: z.string(), qid: z.string().optional(), name: z.string() })),
    }),
  ),
  grants: ['read:sources', ...readsEngagements],
} as const;

export const fetchingApi = {
  resolve: endpoint({
    id: 'source/resolve',
    summary:
      'Check a URL, and give the source to put on a project. With a `token` that reads a private repository, ' +
      'you may attach it for a day',
    method: 'POST',
    path: '/api/source/resolve',
    access: 'staff',
    body: z.object({ url: line(2000), token: token.optional() }),
    response: Source,
    grants: [...checksSources, 'write:sources'],
  }),
  commit: endpoint({
    id: 'source/commit',
    summary: 'Look up the commit that a SHA, a branch or a tag stands for on GitHub',
    method: 'GET',
    path: '/api/source/github/{owner}/{repo}/{commit}',
    access: 'staff',
    query: z.object({ request: z.literal('commit') }),
    response: z.object({ sha: z.string(), message: z.string(), date: z.string().optional() }),
    grants: checksSources,
  }),
  search: endpoint({
    ...repositorySearch,
    id: 'source/search',
    path: '/api/source/{platform}/{owner}/{repo}/search',
  }),
  // The gateway prefers the leftmost fixed segment, so without this route "search" would pass for a commit.
  searchGithub: endpoint({
    ...repositorySearch,
    id: 'source/search-github',
    path: '/api/source/github/{owner}/{repo}/search',
  }),
  approve: endpoint({
    id: 'source/approve',
    summary: 'As a lead or admin, let someone attach a private repository, at any commit, or an upload',
    method: 'POST',
    path: '/api/source/approve',
    access: 'staff',
    body: z.object({ sid: requiredLine(2000), email }),
    grants: [...edits('sources'), logs],
  }),
  retry: endpoint({
    id: 'source/retry',
    summary: "Fetch one of the project's sources again, after it has failed",
    method: 'POST',
    path: '/api/project/{pid}/source/retry',
    quotePath: '/api/quote/{qid}/source/retry',
    access: 'engagement:edit',
    body: z.object({ sid: requiredLine(2000) }),
    response: Snapshot,
    grants: retries,
  }),
  failures: endpoint({
    id: 'source/failures',
    summary: 'List the fetches that ran out of retries',
    method: 'GET',
    path: '/api/admin/source/failed',
    access: 'admin',
    query: pageQuery,
    response: z.array(FailedFetch),
    grants: ['read:sources-dlq'],
  }),
  redrive: endpoint({
    id: 'source/redrive',
    summary: 'Fetch any failed source again',
    method: 'POST',
    path: '/api/admin/source/retry',
    access: 'admin',
    body: z.object({ sid: requiredLine(2000) }),
    response: Snapshot,
    grants: retries,
  }),
};
