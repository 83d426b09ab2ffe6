import { readFile } from 'node:fs/promises';
import { projectApi } from '#shared/contracts/project.ts';
import { fixture } from '#test/support/findings-files.ts';
import { expect, signIn, test } from './support/fixtures.ts';

test("a scanner's file is previewed, imported once, and exported", async ({ page, apiAs }) => {
  const body = { name: 'Imported scan', type: 'pentest', assignees: ['auditor@example.com'] };
  const { pid } = await (await apiAs('auditor')).call(projectApi.create, { body });
  await signIn(page, 'auditor', `/project/${pid}/findings`);
  const dialog = page.getByRole('dialog', { name: 'Import findings' });
  const open = () => page.getByRole('button', { name: 'Import', exact: true }).click();
  const choose = (buffer: Buffer) =>
    dialog.locator('input[type=file]').setInputFiles({ name: 'burp.xml', mimeType: 'text/xml', buffer });

  await open();
  await choose(fixture('burp.xml').subarray(0, 300));
  await expect(dialog.getByRole('alert')).toContainText(/Line \d+, column \d+: not valid XML/);

  await choose(fixture('burp.xml'));
  await expect(dialog.getByRole('listitem').first()).toContainText('Reflected XSS');
  await dialog.getByRole('tab', { name: 'Skipped 1' }).click();
  await expect(dialog.getByText('It is marked as a false positive')).toBeVisible();
  await dialog.getByRole('button', { name: 'Import 2 findings' }).click();
  await expect(page.getByRole('article', { name: 'Reflected XSS' })).toBeVisible();

  await open();
  await choose(fixture('burp.xml'));
  await expect(dialog.getByRole('tab', { name: 'Unchanged 2', selected: true })).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('button', { name: 'Export' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /^CSV/ }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('Imported scan findings.csv');
  expect(await readFile(await download.path(), 'utf8')).toContain('GET https://shop.example/search [q]');
});
