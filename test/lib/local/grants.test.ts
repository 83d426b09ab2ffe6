import { expect, test } from 'vitest';
import { firms, getFirm } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { getProjects, todos, todosOf } from '#functions/store/projects.ts';
import { withGrants } from '#lib/local/grants.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();
const large = { pid: 'p', id: 't', notes: 'n'.repeat(50_000) };

test.each([
  ['a read', ['read:auth'], getFirm],
  ['a batch read', ['read:projects'], (host) => getProjects(host, ['p'])],
  ['a write that overflows', ['write:projects'], (host) => write(host, [todos.put(large)])],
  ['a query', ['read:projects'], (host) => todosOf(host, 'p')().next()],
  [
    'each action of a transaction',
    ['write:projects', 'read:auth'],
    async (host) => write(host, [todos.put(large), firms.unchanged(await getFirm(assay.host))]),
  ],
  [
    'a message, whose failure the outbox would swallow',
    ['write:chat-notification', 'send:search'],
    (host) => write(host, [enqueue('search', { pid: 'p' })]),
  ],
  ['a signed download', ['get:reports'], (host) => host.blobs.downloadUrl('reports', 'k')],
  ['a blob deletion', ['put:results'], (host) => host.blobs.delete('results', ['k'])],
  ['the launcher', ['launch:runner'], (host) => host.launcher.isAlive('h')],
])('%s works with its grants, and fails without any one of them', async (_, grants, act) => {
  await withGrants(assay.host, grants, act);
  for (const missing of grants) {
    const others = [...grants.filter((grant) => grant !== missing), 'read:tasks', 'write:tasks'];
    await expect(withGrants(assay.host, others, act)).rejects.toThrow(`lacks the grant "${missing}"`);
  }
});
