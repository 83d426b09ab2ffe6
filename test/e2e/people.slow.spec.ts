import { authApi } from '#shared/contracts/auth.ts';
import { createClient } from '#shared/contracts/client.ts';
import { firmApi, userApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { expect, pausedChecks, signIn, signOut, test } from './support/fixtures.ts';

const NOT_AUTHORIZED = 'Sorry, you are not authorized to access this page';

const addUser = (admin, user, name, details = {}) =>
  admin.call(userApi.create, { body: { email: `${user}@example.com`, name, ...details } });

test('an admin adds a user, who then signs in', async ({ page }) => {
  await signIn(page, 'admin', '/admin');
  await page.getByRole('button', { name: 'Add user' }).click();
  const dialog = page.getByRole('dialog', { name: 'Add a user' });
  const email = dialog.getByRole('textbox', { name: 'E-mail' });
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Nia Brandt');
  await dialog.getByRole('combobox', { name: 'Unit' }).selectOption('Suzhou');
  await dialog.getByText('Reviewer', { exact: true }).click();

  await email.fill('auditor@example.org');
  await dialog.getByRole('button', { name: 'Add user' }).click();
  await expect(dialog.getByText('This person already has an account, as auditor@example.com')).toBeVisible();
  await expect(email).toHaveAttribute('aria-invalid', 'true');

  await email.fill('nia@example.com');
  await dialog.getByRole('button', { name: 'Add user' }).click();
  await expect(
    page.getByRole('row', { name: /Nia Brandt nia@example.com Suzhou Reviewer 5.5/ }),
  ).toBeVisible();

  await signOut(page);
  await signIn(page, 'nia', '/admin');
  await expect(page.getByRole('heading', { name: NOT_AUTHORIZED })).toBeVisible();
});

test('only changed fields are sent, and a conflict shows both values', async ({ page, apiAs }) => {
  const admin = await apiAs('admin');
  const { email } = await addUser(admin, 'cleo', 'Cleo Marsh');
  await addUser(admin, 'ops', 'Otto Ops', { admin: true });
  await signIn(page, 'ops', '/admin');
  await page.getByRole('button', { name: 'Edit Cleo Marsh' }).click();
  await expect(page.getByRole('dialog').getByText('Reviewer', { exact: true })).toBeVisible();
  await expect(page.getByRole('dialog').getByText('Super-admin', { exact: true })).toBeHidden();
  await page.getByRole('textbox', { name: 'Name' }).fill('Cleo Mine');
  await admin.call(userApi.update, { params: { email }, body: { name: 'Cleo Theirs', capacity: 2 } });

  const sent = page.waitForRequest((request) => request.method() === 'PATCH');
  await page.getByRole('button', { name: 'Save' }).click();
  expect((await sent).postDataJSON()).toEqual({ name: 'Cleo Mine', rev: 1 });
  const conflict = page.getByRole('dialog', { name: 'Someone else changed this too' });
  await expect(conflict).toContainText('Cleo Theirs');
  await conflict.getByText('Cleo Mine').click();
  await conflict.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /Cleo Mine cleo@example.com 2 Active/ })).toBeVisible();
});

test('an admin makes a unit and staffs it, and the log tells', async ({ page, apiAs }) => {
  await addUser(await apiAs('admin'), 'uma', 'Uma Reyes');
  await signIn(page, 'admin', '/admin/units');
  await page.getByRole('button', { name: 'Add unit' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Red Team');
  await dialog.getByRole('combobox', { name: 'Leads' }).fill('uma');
  await page.getByRole('listbox').getByRole('option', { name: 'Uma Reyes' }).click();
  await dialog.getByRole('button', { name: 'Add unit' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('button', { name: 'Add unit' })).toBeFocused();

  await page.getByRole('button', { name: 'Move Uma Reyes' }).click();
  await page.getByRole('menuitem', { name: 'To Red Team' }).click();
  const unit = page.getByRole('region', { name: 'Red Team' });
  await unit.getByRole('textbox', { name: 'Capacity of Uma Reyes' }).fill('3.5');
  await page.keyboard.press('Enter');
  await expect(unit).toContainText('1 person · 3.5 days a week');
  expect(await (await apiAs('uma')).call(authApi.me)).toMatchObject({
    unit: 'Red Team',
    leadOf: ['Red Team'],
  });

  await page.getByRole('link', { name: 'Activity' }).click();
  const log = page.getByRole('region', { name: 'Changes' });
  await expect(log).toContainText('Capacity 5.5 days a week → 3.5 days a week');
  await expect(log).toContainText('Unit None → Red Team');
});

test('a whitelist closes every other project, until it is lifted', async ({ page, apiAs }) => {
  const admin = await apiAs('admin');
  const { email } = await addUser(admin, 'wes', 'Wes Lind');
  const create = (name) => admin.call(projectApi.create, { body: { name, assignees: [email] } });
  const [listed, other] = [await create('Listed Vault'), await create('Unlisted Pool')];
  const wes = await apiAs('wes');
  const open = ({ pid }) => wes.call(projectApi.get, { params: { pid } });

  await signIn(page, 'admin', '/admin/restrictions');
  await page.getByRole('button', { name: 'Limit someone' }).click();
  await page.getByRole('combobox', { name: 'Person' }).selectOption('Wes Lind');
  await page.getByRole('combobox', { name: 'Projects' }).fill('Listed V');
  await page.getByRole('option', { name: 'Listed Vault' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  const whitelists = page.getByRole('region', { name: 'Project whitelists' });
  await expect(whitelists).toContainText('Listed Vault');
  await expect(open(listed)).resolves.toMatchObject({ name: 'Listed Vault' });
  await expect(open(other)).rejects.toMatchObject({ status: 403 });

  await whitelists.getByRole('button', { name: 'Remove Wes Lind' }).click();
  await expect(whitelists).not.toContainText('Wes Lind');
  await expect(open(other)).resolves.toMatchObject({ name: 'Unlisted Pool' });
});

test('settings refuse to drop a domain in use, and turn a check off', async ({ page, apiAs }) => {
  const admin = await apiAs('admin');
  await signIn(page, 'admin', '/admin/settings');
  await page.getByRole('button', { name: 'Remove example.com' }).click();
  await page.getByRole('button', { name: 'Save settings' }).click();
  await expect(page.getByRole('main').getByText(/still signs in on example.com/)).toBeVisible();

  await page.getByRole('button', { name: 'Discard' }).click();
  for (const paused of [[...pausedChecks, 'cloc'], pausedChecks]) {
    await page.getByText('CLOC Scan').click();
    await page.getByRole('button', { name: 'Save settings' }).click();
    await expect(page.getByRole('button', { name: 'Discard' })).toBeHidden();
    expect(await admin.call(firmApi.get)).toMatchObject({ pausedChecks: paused });
  }
});

test('a disabled user is locked out at once', async ({ page, browser, baseURL, apiAs }) => {
  await addUser(await apiAs('admin'), 'dov', 'Dov Stern');
  const theirs = await browser.newPage({ baseURL });
  await signIn(theirs, 'dov');

  await signIn(page, 'admin', '/admin');
  await page.getByRole('button', { name: 'Edit Dov Stern' }).click();
  await page.getByRole('dialog').getByText('Disabled', { exact: true }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: /Dov Stern.*Disabled/ })).toBeVisible();

  await theirs.getByRole('link', { name: 'Schedule', exact: true }).click();
  await expect(theirs.getByRole('button', { name: /admin@example.com/ })).toBeVisible();
  await expect(theirs.getByRole('button', { name: /dov@example.com/ })).toBeHidden();
  await theirs.close();
});

test('an API token is shown once, works, and stops when revoked', async ({ page, context, baseURL }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await signIn(page, 'auditor2', '/account');
  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Laptop');
  await page.getByRole('textbox', { name: 'Expires after' }).fill('30');
  await page.getByRole('button', { name: 'Create token' }).click();
  await page.getByRole('button', { name: 'Copy token' }).click();
  await expect(page.getByText('Token Copied')).toBeVisible();
  const token = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page.getByRole('group', { name: 'Command' })).toContainText(
    `--url ${baseURL} --token ${token}`,
  );
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('region', { name: 'API tokens' })).toContainText(/Laptop.*Expires \d\d\//);
  await expect(page.getByText(token)).toHaveCount(0);

  const script = createClient({ baseUrl: baseURL, token: () => token });
  await expect(script.call(authApi.me)).resolves.toMatchObject({ email: 'auditor2@example.com' });
  await page.getByRole('button', { name: 'Revoke Laptop' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('You have no tokens.')).toBeVisible();
  await expect(script.call(authApi.me)).rejects.toMatchObject({ status: 401 });
});
