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

/** The calls of the runner that `launch` would have started. */
export function runnerOf(assay, { jid, token }) {
  const http = assay.with(token);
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
