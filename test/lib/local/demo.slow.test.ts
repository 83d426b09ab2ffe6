import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { programArguments } from '#functions/programs.ts';
import { launch } from '#test/e2e/support/server.ts';
import { httpAs } from '#test/support/assay.ts';

test('in the whole demo firm the outsider is on nothing, and the quote with code has new lines', {
  timeout: 600_000,
}, async () => {
  const data = await mkdtemp(join(tmpdir(), 'assay-demo-'));
  const { url, stop } = await launch(data, '0', {}, [], programArguments('assay'));
  onTestFinished(async () => {
    await stop();
    await rm(data, { recursive: true, force: true, maxRetries: 3 });
  });
  async function get(user, path) {
    const { token } = await httpAs(() => url).post('/api/auth/local', { email: `${user}@example.com` });
    return httpAs(() => url, token).get(`/api/${path}`);
  }

  const seen = [...(await get('outsider', 'project/list')), ...(await get('outsider', 'quote/list'))];
  expect(seen.filter(({ kind }) => kind !== 'template').map(({ name }) => name)).toEqual([]);
  const { qid } = (await get('bd', 'quote/list?open=true')).find(({ sources }) => sources.length > 0);
  const lines = async () => (await get('bd', `quote/${qid}/estimate`)).lines;
  await expect.poll(async () => (await lines()).new, { timeout: 400_000, interval: 2000 }).not.toBeNull();
  const { new: fresh, earlier } = await lines();
  expect(fresh).toBeGreaterThan(20);
  expect(earlier).toBeGreaterThan(fresh);
});
