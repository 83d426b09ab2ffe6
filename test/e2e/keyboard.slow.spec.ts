import type { Locator } from '@playwright/test';
import { projectApi } from '#shared/contracts/project.ts';
import { zipOf } from '#test/support/archives.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { lineOf, lockboxFiles } from './support/lockbox.ts';
import { button, tabs } from './support/project.ts';

const MOST_TABS = 60;

test('an audit goes from the code to a report version by keyboard alone', async ({ page, apiAs }) => {
  const body = { name: 'Lockbox by keys', assignees: ['auditor@example.com'] };
  const { pid } = await (await apiAs('auditor')).call(projectApi.create, { body });
  const { keyboard } = page;
  const code = page.getByRole('textbox', { name: 'src/Lockbox.sol' });
  const openRow = page.getByRole('list', { name: 'Findings' }).locator('[aria-current=true]');

  async function press(...keys: string[]) {
    for (const key of keys) await keyboard.press(key);
  }

  async function tabTo(target: Locator, key = 'Tab') {
    for (let stops = 0; stops < MOST_TABS; stops++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await press(key);
    }
    await expect(target).toBeFocused();
  }

  async function activate(target: Locator, key?: string) {
    await tabTo(target, key);
    await press('Enter');
  }

  const openTab = (name: string) => activate(tabs(page).filter({ hasText: name }), 'Shift+Tab');

  await test.step('the code is uploaded, and takes the focus', async () => {
    await signIn(page, 'auditor', `/project/${pid}/code`);
    const chooser = page.waitForEvent('filechooser');
    await activate(button(page, 'Choose a file'));
    const archive = { name: 'lockbox.zip', mimeType: 'application/zip', buffer: zipOf(lockboxFiles) };
    await (await chooser).setFiles(archive);
    await expect(code).toBeFocused();
  });

  await test.step('a note and a finding are written, and the focus comes back each time', async () => {
    await press('t');
    await expect(page.getByRole('combobox', { name: 'File name' })).toBeFocused();
    await keyboard.type(`Lockbox.sol:${lineOf('function setFee')}\n`);
    await expect(page.getByRole('toolbar', { name: 'Selected lines' })).toBeVisible();
    await expect(code).toBeFocused();
    await press('c');
    await expect(page.getByRole('textbox', { name: 'Note' })).toBeFocused();
    await keyboard.type('Who bounds this?');
    await press('Control+Enter');
    await expect(page.getByRole('group', { name: /^Thread by/ })).toBeVisible();
    await expect(code).toBeFocused();

    await press('n');
    await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused();
    await keyboard.type('The fee has no upper bound');
    await press('Control+Enter');
    await expect(code).toBeFocused();
  });

  await test.step('what the gutter marks opens without a click', async () => {
    await press('Escape');
    await expect(page.getByText('Who bounds this?')).toBeHidden();
    // The checks may have marked a later line by now.
    await expect(async () => {
      await press('k');
      await expect(page.getByText('Who bounds this?')).toBeInViewport({ timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await activate(page.getByRole('link', { name: /The fee has no upper bound/ }));
    await expect(page.getByRole('article', { name: 'The fee has no upper bound' })).toBeVisible();
  });

  await test.step('Escape leaves the editor and the comment box', async () => {
    await press('e');
    await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused();
    await press('Escape');
    const comment = page.getByRole('textbox', { name: 'New comment' });
    await expect(comment).toBeVisible();
    await press('c');
    await expect(comment).toBeFocused();
    await press('Escape');
    await expect(comment).not.toBeFocused();
  });

  await test.step('the focus follows the open row, through the arrows and triage', async () => {
    const triage = page.getByRole('button', { name: /^To triage/ });
    await expect(triage).toHaveText(/To triage [2-9]/, { timeout: 480_000 });
    await activate(triage, 'Shift+Tab');
    await tabTo(openRow);
    await press('End', 'Home', 'ArrowDown');
    await expect(page.getByText(/^2 of \d+$/)).toBeVisible();
    await expect(openRow).toBeFocused();
    await press('v');
    await expect(page.getByRole('button', { name: 'In report 2' })).toBeVisible();
    await expect(openRow).toBeFocused();
    await press('Tab');
    await expect(page.getByRole('button', { name: 'Valid', exact: true })).toBeFocused();
  });

  await test.step('the report gets a version', async () => {
    await openTab('Report');
    await activate(button(page, 'Create version'));
    await expect(page.getByRole('listitem', { name: 'Version 1' })).toContainText('2 findings');
  });
});
