import { readFile } from 'node:fs/promises';
import { findingApi } from '#shared/contracts/finding.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button } from './support/project.ts';

test('a text reads as it was typed, in the app, a public edition and the portal', async ({ page, apiAs }) => {
  const api = await apiAs('auditor');
  const { pid } = await api.call(projectApi.create, {
    body: { name: 'Curve', assignees: ['auditor@example.com'], reviewer: ['reviewer@example.com'] },
  });
  const params = { pid };
  const create = (body) => api.call(findingApi.create, { params, body });
  const other = await create({ title: 'Backdoor', severity: 'minor' });
  const description = [
    `At $5, 2**256 - 2**128 breaks $\\frac{x}{y}$. See <finding:${pid}/${other.fid}>.`,
    '$$\n\\sum_i x_i = k\n$$',
    '<details><summary>The calls</summary>\n\n```dot\ndigraph { rankdir=LR; Attacker -> Pool }\n```\n</details>',
  ].join('\n\n');
  const { fid } = await create({ title: 'Overflow', severity: 'major', description, public: true });
  await (await apiAs('reviewer')).call(versionApi.create, { params, body: { signOff: 'signedoff' } });
  const main = page.getByRole('main');

  await signIn(page, 'auditor', `/project/${pid}/findings?fid=${fid}`);
  await expect(main).toContainText('At $5, 2**256 - 2**128 breaks');
  await expect(main.getByRole('img', { name: '\\frac{x}{y}' })).toBeVisible();
  await expect(main.getByRole('img', { name: /Attacker -> Pool/ })).toBeVisible();
  await expect(main.locator('p').getByRole('link', { name: /-02$/ })).toHaveAttribute('title', 'Backdoor');

  await page.goto(paths.version(pid, 1));
  await button(page, 'Make public edition').click();
  await expect(main).toContainText("1 of that version's 2 findings");
  await expect(main).toContainText('See another finding.');
  await expect(main).not.toContainText('Backdoor');

  await api.call(publishingApi.findings, { params, body: [{ fid }, { fid: other.fid }] });
  await page.goto(`/portal/${pid}?preview`);
  await button(page, 'Issues').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /GitLab/ }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/See \w+-02\./);
});
