import { readFile } from 'node:fs/promises';
import { projectApi } from '#shared/contracts/project.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, region, reportText, tabs } from './support/project.ts';

const CHECK_TIMEOUT = 300_000;

test('a flawed token goes from its upload to its counterexample in the report', async ({ page, apiAs }) => {
  test.setTimeout(2 * CHECK_TIMEOUT);
  const auditor = await apiAs('auditor');
  const { pid } = await auditor.call(projectApi.create, {
    body: { name: 'Flawed coin', assignees: ['auditor@example.com'] },
  });
  // It reads both balances before it writes either.
  const source = await readFile('lib/demo/code/token/TideToken.sol', 'utf8');
  const buffer = Buffer.from(source.replace('^0.8.17', '0.8.17'));

  await signIn(page, 'auditor', `/project/${pid}/code`);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file').click();
  await (await chooser).setFiles({ name: 'TideToken.sol', mimeType: 'text/plain', buffer });
  await expect(page.getByRole('textbox', { name: 'TideToken.sol' })).toBeVisible({ timeout: CHECK_TIMEOUT });
  // Tests pause the checks that would start by themselves.
  const taskRequests = [{ checkId: 'erc20-conformance', env: { TOKEN_TIME_LIMIT: '280' } }];
  await auditor.call(taskApi.schedule, { body: { pid, taskRequests } });

  await page.goto(`/project/${pid}/proofs`);
  const cell = (name: string) =>
    page.getByRole('table', { name: 'Properties by contract' }).getByRole('button', { name });
  const result = region(page, 'Result');
  await cell('transfer-creates-nothing of TideToken: Invalid').click({ timeout: CHECK_TIMEOUT });
  await expect(result).toContainText('Breaches ERC-20');
  await expect(result.getByRole('group', { name: 'Counterexample' })).toContainText(
    'transfer(deployer, 400000)',
  );
  const downloading = page.waitForEvent('download');
  await button(result, 'Foundry test').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toContain(
    'function test_counterexample()',
  );

  await result
    .getByRole('textbox', { name: 'Comment for the report' })
    .fill('Any holder can double their balance.');
  await page.reload();
  await expect(result).toContainText('Your unsaved changes were restored');
  await button(result, 'Save comment').click();
  await expect(page.getByText('Comment Saved')).toBeVisible();
  await cell('transfer-creates-nothing').press('ArrowUp');
  await expect(result).toContainText('transfer-no-overflow');
  await expect(result.getByRole('list', { name: 'Assumptions' })).toContainText('enough gas');

  await tabs(page).filter({ hasText: 'Report' }).click();
  await page.getByRole('link', { name: '72 proof results not in the report' }).click();
  await page.getByRole('checkbox', { name: 'In report: TideToken' }).click();
  await expect(page.getByRole('checkbox', { name: 'In report: TideToken' })).toBeChecked();
  await tabs(page).filter({ hasText: 'Report' }).click();
  await expect(region(page, 'Appendix: Formal Verification')).toContainText('transfer(deployer, 400000)');
  const text = await reportText(page);
  expect(text).toContain('TideToken: A transfer creates tokens');
  expect(text).toContain('deployer calls transfer(deployer, 400000)');
  expect(text).toContain('Any holder can double their balance.');
});

test("another prover's verdicts are entered by hand, and reach the report", async ({ page, apiAs }) => {
  const { pid } = await (await apiAs('auditor')).call(projectApi.create, {
    body: { name: 'Proved elsewhere', assignees: ['auditor@example.com'] },
  });
  const dialog = page.getByRole('dialog');
  const longName = 'stays_solvent_'.repeat(12);
  async function enter(verdict: string, texts: Record<string, string>) {
    await button(page, 'Add a result').click();
    await dialog.getByRole('textbox', { name: 'Assumptions' }).fill('The oracle is honest.');
    await dialog.getByRole('combobox', { name: 'Verdict' }).selectOption({ label: verdict });
    for (const [name, text] of Object.entries({ Contract: 'Vault', ...texts }))
      await dialog.getByRole('textbox', { name }).fill(text);
    await button(dialog, 'Add result').click();
  }

  await signIn(page, 'auditor', `/project/${pid}/proofs`);
  await enter('Invalid', {
    Property: longName,
    'Why it is invalid': 'Rounding favours the caller.',
    Counterexample: 'deposit(1)\nwithdraw(2)',
  });
  const result = region(page, 'Result');
  await expect(result.getByRole('group', { name: 'Counterexample' })).toContainText('withdraw(2)');
  await expect(result).not.toContainText('The oracle is honest.');
  await page.getByRole('button', { name: `${longName} of Vault: Invalid` }).click();

  await enter('Valid', { Property: longName });
  await expect(dialog).toContainText('It has a verdict already');
  await dialog.getByRole('textbox', { name: 'Property' }).fill('fee-is-capped');
  await button(dialog, 'Add result').click();
  await page.getByRole('button', { name: 'fee-is-capped of Vault: Valid' }).click();
  await expect(result.getByRole('list', { name: 'Assumptions' })).toHaveText('The oracle is honest.');

  await tabs(page).filter({ hasText: 'Report' }).click();
  const appendix = region(page, 'Appendix: Formal Verification');
  await expect(appendix.getByRole('row', { name: 'fee-is-capped Valid', exact: true })).toBeVisible();
  const text = await reportText(page);
  expect(text).toContain('Vault: Rounding favours the caller');
  expect(text).toMatch(/fee-is-capped\s*Valid/);
});
