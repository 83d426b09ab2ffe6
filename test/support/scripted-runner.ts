import { expect } from 'vitest';

/**
 * Takes the place of ECS, an outside service: launches are recorded and nothing starts, so that a test can
 * play the runner over the real API, and misbehave where a real one might.
 */
export function scriptedLauncher() {
  const launcher = {
    launches: [],
    alive: new Set(),
    failure: undefined,
    async launch(launch) {
      if (launcher.failure) throw new Error(launcher.failure);
      launcher.launches.push(launch);
      launcher.alive.add(launch.launchId);
      return launch.launchId;
    },
    isAlive: async (handle) => launcher.alive.has(handle),
    stop: async (handle) => void launcher.alive.delete(handle),
  };
  return launcher;
}

/** The token that a launch's runner has after its start. A launch that has been superseded gets a void one. */
export async function startedToken(assay, { jid, token }) {
  const own = `${token}-own`;
  await assay.with(token).send('POST', `/api/runner/${jid}/start`, { token: own });
  return own;
}

/** The calls of the runner that `launch` would have started. */
export function runnerOf(assay, { jid, token }) {
  let started;
  const once =
    (method) =>
    async (...request) => {
      started ??= startedToken(assay, { jid, token });
      return assay.with(await started)[method](...request);
    };
  const http = { get: once('get'), post: once('post'), send: once('send') };
  const base = `/api/runner/${jid}`;
  return {
    http,
    base,
    status: (tid, status, error) => http.post(`${base}/task/${tid}/status`, { status, error }),
    log: (tid, sequence, lines) => http.post(`${base}/task/${tid}/logs`, { sequence, lines }),
    async finish(tid, output) {
      const body = typeof output === 'string' ? output : JSON.stringify(output);
      const { url } = await http.post(`${base}/task/${tid}/result`, { size: Buffer.byteLength(body) });
      expect((await fetch(url, { method: 'PUT', body })).ok).toBe(true);
      await this.status(tid, 'STOPPING');
      await assay.idle();
    },
  };
}
