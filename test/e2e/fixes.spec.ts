import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { expect, pausedChecks, signIn, test } from './support/fixtures.ts';
import { button } from './support/project.ts';

const erc20At = async (version: string) =>
  (await contentOf({ name: '@openzeppelin/contracts', version }, () => {})).texts.get(
    'token/ERC20/ERC20.sol',
  );

test("findings on OpenZeppelin's ERC-20 are followed into its next major release, and judged", async ({
  page,
  apiAs,
}) => {
  const [auditor, admin] = await Promise.all(['auditor', 'admin'].map(apiAs));
  const { pid } = await auditor.call(projectApi.create, {
    body: { name: 'Token upgrade', assignees: ['auditor@example.com'] },
  });
  async function upload(text: string) {
    const body = { name: 'ERC20.sol', size: Buffer.byteLength(text) };
    const { id, url } = await auditor.call(uploadApi.create, { params: { pid }, body });
    await fetch(url, { method: 'PUT', body: text });
    await auditor.call(uploadApi.complete, { params: { pid, id } });
    const sidOf = async () => (await auditor.call(uploadApi.get, { params: { pid, id } })).sid;
    await expect.poll(sidOf).toBeDefined();
    return sidOf();
  }
  const audited = await erc20At('4.9.6');
  await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  const from = await upload(audited);
  await upload(await erc20At('5.0.2'));
  await admin.call(firmApi.update, { body: { pausedChecks } });
  const on = (title: string, code: string) => {
    const line = audited.split('\n').findIndex((each) => each.includes(code)) + 1;
    const locations = [{ file: `${from}/ERC20.sol`, start: { line }, end: { line } }];
    return { title, severity: 'minor', recommendation: 'Use a custom error.', locations };
  };
  await auditor.call(findingApi.create, {
    params: { pid },
    body: [
      on('Revert strings cost gas', 'ERC20: insufficient allowance'),
      on('A non-standard allowance function', 'function increaseAllowance'),
      on('Decimals are fixed', 'return 18;'),
    ],
  });

  await signIn(page, 'auditor', `/project/${pid}/fixes`);
  await button(page, 'Open a round').click();
  await button(page.getByRole('dialog'), 'Open round').click();
  const listed = page.getByRole('list', { name: 'In report' }).getByRole('listitem');
  await expect(listed).toHaveText([/Revert strings.*Changed/, /non-standard.*Gone/, /Decimals.*Untouched/]);

  const pane = page.getByRole('article', { name: 'Revert strings cost gas' });
  const diff = pane.getByRole('region', { name: 'Changes in ERC20.sol' });
  await expect(diff).toContainText('ERC20InsufficientAllowance');
  await expect(diff).not.toContainText('_update');
  await pane.getByRole('combobox', { name: 'Status' }).selectOption('Resolved');
  await pane.getByRole('textbox', { name: 'Alleviation' }).fill('It is a custom error now.');
  await pane.getByRole('textbox', { name: 'Reason for the change' }).fill('Checked against the release');
  await button(pane, 'Save and go on').click();
  await expect(page.getByRole('article', { name: 'A non-standard allowance function' })).toContainText(
    'no longer there',
  );
  await expect(listed.first()).toContainText('Resolved');
  await page.keyboard.press('k');
  await expect(pane.getByRole('textbox', { name: 'Alleviation' })).toHaveValue(/now\.\s+Reviewed in/);

  await page.getByRole('button', { name: 'New code 1' }).click();
  await expect(page.getByRole('article', { name: 'ERC20.sol' })).toContainText('function _update');

  await page.goto(`/project/${pid}/activity`);
  await expect(page.getByText('Checked against the release')).toBeVisible();

  await page.goto(`/project/${pid}/report`);
  await expect(page.getByRole('row', { name: /Fix review 1/ })).toBeVisible();
});
