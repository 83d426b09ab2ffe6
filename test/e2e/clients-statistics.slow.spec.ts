import { readFile } from 'node:fs/promises';
import { clientApi } from '#shared/contracts/clients.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, edit, region } from './support/project.ts';

test('a client gathers its work, and its deal reaches the statistics and the changelog', async ({
  page,
  apiAs,
}) => {
  const bd = await apiAs('bd');
  const { qid } = await bd.call(quoteApi.create, {
    body: { name: 'Zephyr Router', client: 'zephyr labs', price: 4200, currency: 'CHF' },
  });
  for (const status of ['doable', 'signed', 'onboarded'] as const)
    await bd.call(quoteApi.update, { params: { qid }, body: { status } });
  await bd.call(quoteApi.convert, { params: { qid } });

  await signIn(page, 'bd', '/clients');
  await button(page, 'New client').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: /^Name/ }).fill('Harbor Labs');
  await button(dialog, 'Add contact').click();
  await dialog.getByRole('textbox', { name: 'Contact name' }).fill('Zoe Adler');
  await dialog.getByRole('textbox', { name: 'E-mail' }).fill('zoe@zephyr.example');
  await button(dialog, 'Create client').click();
  await expect(dialog.getByText('Another client already goes by "Harbor Labs"')).toBeVisible();
  await dialog.getByRole('textbox', { name: /^Name/ }).fill('Zephyr Labs');
  await button(dialog, 'Create client').click();
  await expect(region(page, 'Quotes')).toContainText('4,200 CHF');

  const contactId = async () =>
    (await bd.all(clientApi.list, {})).find(({ name }) => name === 'Zephyr Labs')?.contacts[0]?.id;
  const before = await contactId();
  await edit(page, 'Edit', (editor) =>
    editor.getByRole('textbox', { name: 'E-mail' }).fill('za@zephyr.example'),
  );
  await expect(region(page, 'Contacts')).toContainText('za@zephyr.example');
  expect(await contactId()).toBe(before);

  await region(page, 'Projects').getByRole('link', { name: 'Zephyr Router' }).click();
  const picker = page.getByRole('combobox', { name: 'Client' });
  await edit(page, 'Edit Client', () => picker.fill('Nobody we know'));
  await expect(region(page, 'Details')).toContainText('Nobody we know');
  await edit(page, 'Edit Client', async () => {
    await picker.fill('zeph');
    await page.getByRole('option', { name: 'Zephyr Labs' }).click();
  });
  await expect(region(page, 'Details').getByRole('link', { name: 'Zephyr Labs' })).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill('zoe adler');
  await page.getByRole('option', { name: 'Zephyr Labs' }).click();
  await expect(page.getByRole('heading', { name: 'Zephyr Labs', level: 1 })).toBeVisible();

  const main = page.getByRole('navigation', { name: 'Main' });
  await main.getByRole('link', { name: 'Statistics' }).click();
  const value = region(page, 'Value won in CHF');
  await value.getByRole('application').focus();
  await expect(value.getByRole('status')).toContainText('CHF');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(value, 'Export as CSV').click(),
  ]);
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\r\n');
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([
    13,
    '"Month","Value (CHF)"',
    `"${new Date().toISOString().slice(0, 7)}",4200`,
  ]);
  await page.getByRole('combobox', { name: 'Period' }).selectOption('Last year');
  await expect(value).toBeHidden();
  await expect(page.getByText('No quote was requested in this period.')).toBeVisible();

  await main.getByRole('link', { name: 'Changelog' }).click();
  await page.getByRole('combobox', { name: 'Type' }).selectOption('Clients');
  await expect(
    page.getByRole('listitem').filter({ hasText: 'updated the client Zephyr Labs' }),
  ).toContainText('za@zephyr.example');
});
