import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { seedPeople } from '#lib/demo/people.ts';
import { startLocalAssay } from '#lib/local/host.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { createClient } from '#shared/contracts/client.ts';
import { startStandIns } from './stand-ins/index.ts';

/** Plain HTTP as one caller, for tests that hold the API to its paths and statuses. */
export function httpAs(origin, token) {
  async function send(method, path, body, headers) {
    const response = await fetch(origin() + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(`${bytes}`) : bytes,
    };
  }
  /** Resolves to the body, and fails the test unless the call succeeds. */
  const succeeding = (method) => async (path, body) => {
    const reply = await send(method, path, body);
    expect(reply.status, `${method} ${path}: ${reply.body.reason}`).toBeLessThan(300);
    return reply.body;
  };
  return {
    token,
    send,
    get: succeeding('GET'),
    post: succeeding('POST'),
    patch: succeeding('PATCH'),
    delete: succeeding('DELETE'),
  };
}

export const demoUsers = ['admin', 'lead', 'auditor', 'auditor2', 'reviewer', 'bd', 'outsider'];

/**
 * A real local host on a free port, with the demo firm's people and no projects. `assay.auditor` and the
 * others are signed-in callers. Only the checks in `automaticChecks` start by themselves.
 */
export async function startAssay({ automaticChecks = [], intercept } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'assay-test-'));
  const outside = await startStandIns();
  const options = {
    environment: outside.environment,
    port: 0,
    dataFolder: join(folder, 'data'),
    webFolder: join(folder, 'web'),
    intercept,
  };
  let local = await startLocalAssay(options);
  const origin = () => local.origin;

  const assay = {
    folder,
    /** The stand-ins for code hosts and explorers. Assay reads its secrets from their `environment`. */
    outside,
    get origin() {
      return local.origin;
    },
    /** The host without any contract's limits, to look at what is stored. */
    get host() {
      return local.host;
    },
    rows: (table) => local.rows(table),
    nobody: httpAs(origin),
    /** A caller with this token. */
    with: (token) => httpAs(origin, token),
    signIn: async (email) => httpAs(origin, (await assay.nobody.post('/api/auth/local', { email })).token),
    /** The typed client, as a demo user. */
    client: (user) => createClient({ baseUrl: local.origin, token: () => assay[user].token }),
    /** Resolves when every queue is empty. A runner may still be at work. */
    idle: () => local.queues.idle(),
    async restart({ whileDown } = {}) {
      await local.close();
      await whileDown?.();
      local = await startLocalAssay(options);
    },
    async close() {
      await local.close();
      await outside.close();
      await rm(folder, { recursive: true, force: true });
    },

    /** An audit by `auditor`, with `reviewer` and `bd`. */
    createProject: (fields = {}, by = 'auditor') =>
      assay[by].post('/api/project/create', {
        name: 'Audit',
        assignees: ['auditor@example.com'],
        reviewer: ['reviewer@example.com'],
        bd: ['bd@example.com'],
        ...fields,
      }),

    /** Uploads a file and resolves to the upload once it is fetched or has failed. */
    async upload(pid, bytes, { name = 'code.tar.gz', by = 'auditor' } = {}) {
      const base = `/api/project/${pid}/upload`;
      const { id, url } = await assay[by].post(`${base}/create`, { name, size: Buffer.byteLength(bytes) });
      expect((await fetch(url, { method: 'PUT', body: bytes })).ok).toBe(true);
      await assay[by].post(`${base}/${id}/complete`);
      await assay.idle();
      return assay[by].get(`${base}/${id}`);
    },

    /** Resolves to a project's tasks once they have all ended. */
    async finishedTasks(pid) {
      const list = () => assay.admin.get(`/api/task/project/${pid}`);
      const unfinished = async () =>
        (await list()).filter(({ status }) => !['STOPPED', 'FAILED'].includes(status));
      await expect.poll(unfinished, { timeout: 600_000, interval: 100 }).toEqual([]);
      return list();
    },
  };

  await seedPeople(local.origin);
  for (const user of demoUsers) assay[user] = await assay.signIn(`${user}@example.com`);
  await assay.admin.patch('/api/firm/update', {
    pausedChecks: checkIds.filter((id) => !automaticChecks.includes(id)),
  });
  return assay;
}

/** One Assay for the tests of a file. Use the result inside tests and hooks only. */
export function useAssay(options) {
  let assay;
  beforeAll(async () => {
    assay = await startAssay(options);
  });
  afterAll(() => assay?.close());
  return new Proxy({}, { get: (_, name) => assay[name] });
}
