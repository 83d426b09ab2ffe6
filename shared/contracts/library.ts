import { z } from 'zod';
import { line, requiredLine } from '#shared/domain/common/fields.ts';
import { MissingLibrary, Mount, MountPath, StandIn } from '#shared/domain/sources/library.ts';
import { Snapshot } from '#shared/domain/sources/snapshot.ts';
import { endpoint } from './endpoint.ts';
import { checksSources, edits, enqueues, logs } from './grants.ts';

/** To mount an upload, give `mountAt` when creating it. */
export const libraryApi = {
  list: endpoint({
    id: 'library/list',
    summary: 'List the mounted libraries, and those that a source still lacks',
    method: 'GET',
    path: '/api/project/{pid}/library/list',
    access: 'engagement:view',
    query: z.object({ source: requiredLine(2000) }),
    response: z.object({
      mounted: z.array(
        Mount.extend({
          ...Snapshot.pick({ status: true, error: true }).shape,
          /** False while it is being fetched, and where the source has its own files. */
          applies: z.boolean(),
        }),
      ),
      missing: z.array(MissingLibrary),
    }),
    grants: ['read:sources', 'get:sources'],
  }),
  mount: endpoint({
    id: 'library/mount',
    summary: 'Mount a repository at a path. A tag or a branch is pinned to the commit that it has now',
    method: 'POST',
    path: '/api/project/{pid}/library/mount',
    access: 'engagement:edit',
    body: z.object({ path: MountPath, url: requiredLine(2000), ref: line(200).optional() }),
    grants: [
      ...checksSources,
      ...edits('sources'),
      'read:auth',
      'get:sources',
      'write:sources-dlq',
      ...enqueues('fetches'),
      logs,
    ],
  }),
  unmount: endpoint({
    id: 'library/unmount',
    summary: 'Unmount the library at a path',
    method: 'DELETE',
    path: '/api/project/{pid}/library/unmount',
    access: 'engagement:edit',
    query: z.object({ path: MountPath }),
    grants: [...edits('sources'), logs],
  }),
  standIn: endpoint({
    id: 'library/stand-in',
    summary: "List the files of a well-known library's npm release, and read one of them as `file`",
    method: 'GET',
    path: '/api/library/stand-in',
    access: 'staff',
    query: StandIn.extend({ file: line(2000).optional() }),
    response: z.object({ paths: z.array(z.string()), content: z.string().optional() }),
    grants: [],
  }),
};
