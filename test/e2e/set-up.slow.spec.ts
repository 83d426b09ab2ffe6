import { expect, signIn, test } from './support/fixtures.ts';
import { button, region } from './support/project.ts';
import { launch } from './support/server.ts';

test('a new firm is led through its first steps', async ({ page }, info) => {
  const { url, stop } = await launch(info.outputPath('data'), '0', {}, ['--empty']);
  const steps = region(page, 'Set up your firm');
  const dialog = page.getByRole('dialog');
  async function take(step: string, done: number) {
    await page.getByRole('link', { name: 'Home' }).click();
    await expect(steps).toContainText(`${done} of 4 done`);
    await steps.getByRole('link', { name: step }).click();
  }
  try {
    await signIn(page, 'admin', url);
    await take('Name your firm', 0);
    await page.getByRole('textbox', { name: 'Firm name' }).fill('Plumb Security');
    await expect(button(page, 'Save settings')).toBeInViewport();
    await button(page, 'Save settings').click();
    await expect(page.getByText('Settings Updated')).toBeVisible();

    await take('Start a project', 1);
    await dialog.getByRole('textbox', { name: 'Name' }).fill('First Vault');
    await button(dialog, 'Create project').click();
    await page.getByRole('link', { name: 'Add the code' }).click();
    await expect(page).toHaveTitle('Code · First Vault · Assay');

    await take('Add your people', 2);
    await button(page, 'Add user').click();
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Ann Weil');
    await dialog.getByRole('textbox', { name: 'E-mail' }).fill('ann@example.com');
    await button(dialog, 'Add user').click();
    await expect(dialog).toBeHidden();

    await take('Arrange your units', 3);
    await button(page, 'Move Ann Weil').click();
    await page.getByRole('menuitem', { name: 'To CS' }).click();
    await expect(region(page, 'CS')).toContainText('Ann Weil');

    await page.getByRole('link', { name: 'Home' }).click();
    await expect(region(page, 'My projects')).toContainText('First Vault');
    await expect(steps).toBeHidden();
  } finally {
    await stop();
  }
});
