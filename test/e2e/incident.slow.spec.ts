import { expect, signIn, test } from './support/fixtures.ts';
import { button, edit, pick, region, reportText, tabs, writeFinding } from './support/project.ts';

const HASH = `0x${'5e'.repeat(32)}`;
const ADDRESS = `0x${'b4'.repeat(20)}`;
const FLAW = 'The price comes from a single pool';

// Far from UTC, so that a timeline in local time would show.
test.use({ timezoneId: 'Asia/Shanghai' });

test('an incident runs from its first transaction to a report', async ({ page }) => {
  const facts = region(page, 'Incident');
  const stage = region(page, 'Stage').locator('[aria-current=step]');

  await test.step('a triager opens the case', async () => {
    await signIn(page, 'auditor', '/incidents');
    await button(page, 'New incident').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Driftwood drain');
    await pick(dialog, 'Attack Category', 'Rug Pull');
    await button(dialog, 'Create incident').click();
    await expect(stage).toContainText('Case Created');
    await expect(facts).toContainText('Rug Pull');
    await expect(region(page, 'People')).toContainText(/Triager.*Arun Patel/);
  });

  await test.step('transactions and addresses link to their explorers', async () => {
    await edit(page, 'Add Transactions', (editor) =>
      editor.getByRole('textbox', { name: 'Hash' }).fill(`https://bscscan.com/tx/${HASH}#eventlog`),
    );
    await edit(page, 'Add Addresses', async (editor) => {
      await editor.getByRole('textbox', { name: 'Address' }).fill('0x1234');
      await button(editor, 'Save').click();
      await expect(editor).toContainText('Expected 0x and 40 hexadecimal digits');
      await editor.getByRole('textbox', { name: 'Address' }).fill(ADDRESS);
    });
    const link = (name: string) => region(page, name).getByRole('link');
    await expect(link('Transactions')).toHaveAttribute('href', `https://bscscan.com/tx/${HASH}`);
    await expect(link('Addresses')).toHaveAttribute('href', `https://etherscan.io/address/${ADDRESS}`);
  });

  await test.step('the timeline is in UTC, and in order', async () => {
    await edit(page, 'Add Timeline', async (editor) => {
      await editor.getByLabel('Time (UTC)').fill('11/03/2026 23:40:05');
      await editor.getByLabel('What happened').fill('The pool is drained');
      await button(editor, 'Add event').click();
      await editor.getByLabel('Time (UTC)').last().fill('2026-11-03T21:15:30');
      await editor.getByLabel('What happened').last().fill('The attacker is funded');
    });
    await expect(region(page, 'Timeline').getByRole('listitem')).toHaveText([
      '11/03/2026 21:15:30 UTCThe attacker is funded',
      '11/03/2026 23:40:05 UTCThe pool is drained',
    ]);
  });

  await test.step('the loss, the related audit and the main finding are named', async () => {
    await edit(page, 'Edit Loss', (editor) =>
      editor.getByRole('textbox', { name: 'Loss' }).fill('2,500,000'),
    );
    await edit(page, 'Edit Related Project', (editor) => pick(editor, 'Related Project', 'Lantern Bridge'));
    await writeFinding(page, FLAW, (form) =>
      form.getByRole('combobox', { name: 'Severity' }).selectOption('Critical'),
    );
    await tabs(page).first().click();
    await edit(page, 'Edit Main Finding', (editor) => editor.getByRole('combobox').selectOption(FLAW));
    await expect(facts).toContainText('2,500,000 USD');
    await expect(facts.getByRole('link')).toHaveText([FLAW, 'Lantern Bridge']);
  });

  await test.step('stages go forward one at a time, and back with a reason', async () => {
    await expect(button(page, 'Reviewed')).toBeDisabled();
    await button(page, 'Move to Check Completed').click();
    await button(page, 'Move to Reviewed').click();
    await expect(stage).toContainText('Reviewed');
    await button(page, 'Case Created').click();
    const dialog = page.getByRole('dialog');
    await button(dialog, 'Go back').click();
    await expect(dialog).toContainText('Required');
    await dialog.getByRole('textbox', { name: 'Reason' }).fill('A second attack');
    await button(dialog, 'Go back').click();
    await expect(stage).toContainText('Case Created');
  });

  const text = await reportText(page);
  for (const part of [FLAW, 'The attacker is funded', '2,500,000']) expect(text).toContain(part);

  await page.goto('/incidents?category=RugPull&stage=case-created');
  await expect(page.getByRole('row')).toHaveText([/Attack Category/, /Driftwood drain.*2,500,000 USD/]);
});
