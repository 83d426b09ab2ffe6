import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import type { Client } from '#shared/contracts/client.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { similarityApi } from '#shared/contracts/similarity.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { forkOf } from '#test/support/forks.ts';
import { test as base, expect, pausedChecks, signIn } from './support/fixtures.ts';
import { button, region } from './support/project.ts';

/** A project with one file, and a finding on the line that holds `flaw`, if one is given. */
async function projectWith(api: Client, body: object, text: string, flaw?: string) {
  const { pid } = await api.call(projectApi.create, { body: { name: '', ...body } });
  const upload = { name: 'Pair.sol', size: Buffer.byteLength(text) };
  const { id, url } = await api.call(uploadApi.create, { params: { pid }, body: upload });
  await fetch(url, { method: 'PUT', body: text });
  await api.call(uploadApi.complete, { params: { pid, id } });
  const sidOf = async () => (await api.call(uploadApi.get, { params: { pid, id } })).sid;
  await expect.poll(sidOf).toBeDefined();
  if (!flaw) return { pid };
  const line = text.split('\n').findIndex((each) => each.includes(flaw)) + 1;
  const finding = await api.call(findingApi.create, {
    params: { pid },
    body: {
      title: 'The invariant assumes a fee of 0.3%',
      severity: 'major',
      description: 'A fork that changes the fee must change both sides.',
      locations: [{ file: `${await sidOf()}/Pair.sol`, start: { line }, end: { line } }],
    },
  });
  return { pid, fid: finding.fid };
}

/** A fixture of its own gives it a server of its own, where no other test's copy of the pair is indexed. */
const test = base.extend({ alone: [true, { scope: 'worker', auto: true }] });

test("an earlier finding on Uniswap's pair is adopted in a fork, and an incident finds who else has the code", async ({
  page,
  apiAs,
}) => {
  const { texts } = await contentOf({ name: '@uniswap/v2-core', version: '1.0.1' }, () => {});
  const pair = texts.get('contracts/UniswapV2Pair.sol');
  const [auditor, outsider, admin] = await Promise.all(['auditor', 'outsider', 'admin'].map(apiAs));
  const mine = { assignees: ['auditor@example.com'] };
  await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  await projectWith(auditor, { name: 'Reef Swap', ...mine }, pair, "'UniswapV2: K'");
  await projectWith(outsider, { name: 'Atoll Swap', assignees: ['outsider@example.com'] }, pair);
  const { pid } = await projectWith(auditor, { name: 'Lagoon Swap', ...mine }, forkOf(pair));
  const incident = await projectWith(
    auditor,
    { name: 'Swap drain', type: 'incident', ...mine },
    pair,
    "'UniswapV2: K'",
  );
  await admin.call(firmApi.update, { body: { pausedChecks } });
  await auditor.call(projectApi.update, {
    params: { pid: incident.pid },
    body: { incidentFid: incident.fid },
  });
  const remembered = () =>
    auditor.call(similarityApi.memory, { params: { pid }, query: { file: 'Pair.sol' } });
  await expect.poll(async () => (await remembered())[0]?.memories.length).toBe(2);

  await signIn(page, 'auditor', `/project/${pid}/code`);
  await expect(page.getByRole('button', { name: '2 earlier findings' })).toBeVisible();
  await page.keyboard.press('e');
  const dialog = page.getByRole('dialog', { name: 'Earlier findings on this code' });
  await expect(dialog.getByText('A fork that changes the fee must change both sides.')).toBeVisible();
  await expect(dialog.getByRole('region', { name: /^UniswapV2Pair.swap in/ })).toContainText(
    'balance0Adjusted',
  );
  await button(dialog, 'Adopt').click();
  await dialog.getByRole('link', { name: 'Open the adopted finding' }).click();
  await expect(page.getByRole('article', { name: 'The invariant assumes a fee of 0.3%' })).toContainText(
    'Adopted from another project',
  );

  await page.goto(`/project/${incident.pid}`);
  await button(page, 'Find exposed projects').click();
  const exposed = region(page, 'Exposure').getByRole('listitem');
  await expect(exposed).toHaveCount(3);
  for (const text of ['Reef Swap', 'Lagoon Swap', "A project that you can't open. Told: "])
    await expect(exposed.filter({ hasText: text })).toContainText('Same flawed lines');
  await expect(page.getByText('Atoll')).toHaveCount(0);
});
