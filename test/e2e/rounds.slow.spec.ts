import { readFileSync } from 'node:fs';
import { checkIds } from '#shared/catalogue/checks.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { expect, pausedChecks, signIn, test } from './support/fixtures.ts';
import { button } from './support/project.ts';

const [audited, fixed] = ['audited/Escrow.sol', 'fixed/DealEscrow.sol'].map((path) =>
  readFileSync(`lib/demo/code/escrow/${path}`, 'utf8'),
);

test('an upload is asked what it is, a mistaken round is removed, and a closed one is history', async ({
  page,
  apiAs,
}) => {
  const [auditor, admin] = await Promise.all(['auditor', 'admin'].map(apiAs));
  await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  const { pid } = await auditor.call(projectApi.create, {
    body: { name: 'Escrow fixes', assignees: ['auditor@example.com'] },
  });
  const params = { pid };
  const sources = async () => (await auditor.call(projectApi.get, { params })).sources;
  const selected = async () => (await sources()).flatMap(({ repo, selected }) => (selected ? repo : []));
  const dialog = page.getByRole('dialog');
  const drop = (name: string, text: string) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  async function add(name: string, text: string, answer: RegExp) {
    await button(dialog, 'Add a commit or archive').click();
    await drop(name, text);
    const question = page.getByRole('dialog', { name: `What is ${name}?` });
    await question.getByRole('button', { name: answer }).click();
    await expect(button(dialog, 'Open round')).toBeVisible();
  }
  const chosen = (name: string) => dialog.getByRole('combobox', { name }).locator('option:checked');
  const listed = page.getByRole('list', { name: 'In report' }).getByRole('listitem');
  async function judge(status: string, alleviation: string) {
    await page.getByRole('combobox', { name: 'Status' }).selectOption(status);
    await page.getByRole('textbox', { name: 'Alleviation' }).fill(alleviation);
    await button(page, 'Save and go on').click();
    await expect(listed).toContainText(status);
  }

  await signIn(page, 'auditor', `/project/${pid}/code`);
  await drop('Escrow.sol', audited);
  await expect.poll(selected).toEqual(['Escrow.sol']);
  const locations = [{ file: `${(await sources())[0].sid}/Escrow.sol`, start: 27, end: 29 }];
  await auditor.call(findingApi.create, {
    params,
    body: { title: 'Reentrancy', severity: 'major', locations },
  });

  await page.goto(`/project/${pid}/fixes`);
  await button(page, 'Open a round').click();
  await add('Fees.sol', 'contract Fees {}', /A further source/);
  await add('Oops.sol', 'contract Oops {}', /A new version of Escrow/);
  expect(await selected()).toEqual(['Fees.sol', 'Oops.sol']);
  await button(dialog, 'Open round').click();
  await expect(listed).toContainText('Gone');
  await button(page, 'Remove').click();
  await button(page.getByRole('alertdialog'), 'Remove round').click();
  await expect(page.getByText('No fixes have been reviewed')).toBeVisible();
  expect(await selected()).toEqual(['Escrow.sol', 'Fees.sol']);

  await button(page, 'Open a round').click();
  await add('DealEscrow.sol', fixed, /A new version of Escrow/);
  await expect(chosen('Code reviewed so far')).toHaveText(/^Escrow/);
  await expect(chosen('Code with the fixes')).toHaveText(/^DealEscrow/);
  await button(dialog, 'Open round').click();
  await judge('Partially Resolved', 'Half done.');

  await button(page, 'Open a round').click();
  await add('Final.sol', `\n${fixed}`, /A new version of DealEscrow/);
  await button(dialog, 'Open round').click();
  await expect(listed).toContainText('Untouched');
  await judge('Resolved', 'Done.');
  await page.getByRole('combobox', { name: 'Round' }).selectOption('Round 1');
  await expect(listed).toContainText('Partially Resolved');
  await expect(page.getByRole('region', { name: 'Verdict in round 1' })).toContainText('Half done.');
  await expect(button(page, 'Save and go on')).toBeHidden();
  expect(await auditor.call(roundApi.list, { params })).toHaveLength(2);
  await admin.call(firmApi.update, { body: { pausedChecks } });
});
