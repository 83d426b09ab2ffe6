import { projectApi } from '#shared/contracts/project.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, region } from './support/project.ts';

const ORACLE = `0x${'12'.repeat(20)}`;
const code = `pragma solidity 0.8.17;
contract Pool {
    address constant ORACLE = ${ORACLE};
    function swap() external { settle(); }
    function settle() internal {}
}`;

test('an auditor configures checks, reads their results, and cancels one', async ({
  page,
  server,
  apiAs,
}) => {
  const address = `0x${'34'.repeat(20)}`;
  server.outside.etherscan.verify(1, address, { code, name: 'Pool' });
  server.outside.etherscan.deploy(1, ORACLE);
  // An incident, since no automatic checks start on one.
  const body = {
    name: 'Pool',
    type: 'incident',
    assignees: ['auditor@example.com'],
    sources: [`$/eth/-/mainnet/${address}`],
  };
  const { pid } = await (await apiAs('auditor')).call(projectApi.create, { body });
  await signIn(page, 'auditor', `/project/${pid}/code`);
  await expect(page.getByRole('textbox', { name: 'Pool.sol' })).toBeVisible();
  await page.getByRole('link', { name: 'Checks' }).click();
  const [dialog, task] = [page.getByRole('dialog'), region(page, 'Task')];

  await test.step('the form shows what is wrong, in whichever category', async () => {
    await button(page, 'Run checks').click();
    await dialog.getByRole('checkbox', { name: 'Unverified Dependency Checker' }).check();
    await dialog.getByRole('textbox', { name: 'ADDRESS' }).fill('0x12');
    await dialog.getByRole('button', { name: /^Diagrams/ }).click();
    await dialog.getByRole('checkbox', { name: /surya/ }).check();
    await button(dialog, 'Run').click();
    await expect(dialog).toContainText('CHAIN is required');
    await expect(dialog).toContainText('should be 40-digit hexadecimal number prepended with 0x');
    await dialog.getByRole('textbox', { name: 'ADDRESS' }).clear();
    await dialog.getByText('Ethereum', { exact: true }).click();
    await dialog.getByText('Add findings to the triage queue').click();
    await button(dialog, 'Run').click();
    await expect(page.getByText('2 tasks queued')).toBeVisible();
  });

  await test.step('a finding is read in full, then adopted', async () => {
    await task.getByRole('button', { name: /Dependency on unverified code/ }).click({ timeout: 120_000 });
    await expect(dialog).toContainText('has no verified source code on Ethereum');
    await page.keyboard.press('Escape');
    await button(task, 'Adopt 1 finding').click();
    await expect(task.getByRole('link', { name: 'Go to its findings' })).toBeVisible();
  });

  await test.step('a diagram zooms by keyboard, and fits again', async () => {
    await page.getByRole('list', { name: 'Tasks' }).getByRole('button', { name: /surya/ }).click();
    const image = task.getByRole('img', { name: /./ });
    const width = async () => Math.round((await image.boundingBox()).width);
    await expect(image).toHaveAttribute('style', /width/, { timeout: 120_000 });
    const fitted = await width();
    await task.getByRole('group', { name: /Zoom with plus/ }).press('+');
    await expect.poll(width).toBeGreaterThan(fitted);
    await task.getByRole('button', { name: /^Fit/ }).click();
    await expect.poll(width).toBe(fitted);
  });

  await test.step('a second run is canceled', async () => {
    await button(task, 'Run again').click();
    await button(task, 'Cancel').click();
    await expect(task).toContainText('Canceled by');
    await expect(button(task, 'Retry')).toBeVisible();
  });
});
