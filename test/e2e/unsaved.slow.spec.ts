import sharp from 'sharp';
import { uploadCode } from '#lib/demo/upload.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, region } from './support/project.ts';

/** Holds the next request to `url`. Resolves, once there is one, to what lets it go. */
async function hold(page, url) {
  let arrived = (_release) => undefined;
  const held = new Promise((resolve) => (arrived = resolve));
  await page.route(url, (route) => arrived(() => route.continue()), { times: 1 });
  return () => held;
}

async function projectWithFinding(api) {
  const { pid } = await api.call(projectApi.create, {
    body: { name: 'Unsaved', assignees: ['auditor@example.com'] },
  });
  const { fid } = await api.call(findingApi.create, { params: { pid }, body: { title: 'Stale price' } });
  return { params: { pid, fid }, path: `/project/${pid}/findings?fid=${fid}` };
}

test('what is typed during a save stays', async ({ page, apiAs }) => {
  const api = await apiAs('auditor');
  const { params, path } = await projectWithFinding(api);
  await signIn(page, 'auditor', path);

  const comment = page.getByRole('textbox', { name: 'New comment' });
  const posting = await hold(page, '**/api/comment/*/create');
  await comment.fill('First.');
  await comment.press('Control+Enter');
  const post = await posting();
  await comment.pressSequentially('Second.');
  await post();
  await expect(region(page, 'Comments').getByRole('group', { name: /^Thread/ })).toContainText('First.');
  await expect(comment).toHaveValue('Second.');

  await button(page, 'Edit').click();
  const [title, description] = ['Title', 'Description'].map((name) => page.getByRole('textbox', { name }));
  const saving = await hold(page, '**/api/finding/*/*/update');
  await description.fill('Before.');
  await description.press('Control+Enter');
  const save = await saving();
  await description.pressSequentially(' During.');
  await title.fill('Staler price');
  await save();
  await expect(page.getByText('Finding Updated')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByRole('article', { name: 'Staler price' })).toContainText('Before. During.');
  expect((await api.call(findingApi.get, { params })).description).toBe('Before. During.');
});

test('words typed with no connection outlast a reload, and Cancel drops only what is your own', async ({
  page,
  apiAs,
}) => {
  const { path } = await projectWithFinding(await apiAs('auditor'));
  await signIn(page, 'auditor', path);
  await button(page, 'Edit').click();
  const description = page.getByRole('textbox', { name: 'Description' });
  await description.click();
  await page.route('**/api/draft/**', (route) => route.abort());
  await description.pressSequentially('On the train.');
  await expect(page.getByText('Keep writing')).toBeVisible();
  page.once('dialog', (leaving) => leaving.accept());
  await page.reload();
  await page.unrouteAll();
  await expect(description).toHaveText('On the train.');

  await button(page, 'Cancel').click();
  await button(page.getByRole('alertdialog'), 'Discard').click();
  await button(page, 'Edit').click();
  await expect(description).toHaveText('');
});

test('Create waits for an image that is still uploading', async ({ page, apiAs }) => {
  const api = await apiAs('auditor');
  const { params, path } = await projectWithFinding(api);
  await signIn(page, 'auditor', `${path}&edit=new`);
  await page.getByRole('textbox', { name: 'Title' }).fill('With a trace');
  const uploading = await hold(page, '**/attachments/create');
  const png = await sharp({ create: { width: 60, height: 40, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  await page.getByRole('textbox', { name: 'Description' }).evaluate(
    (box, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], 'trace.png', { type: 'image/png' }));
      box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    [...png],
  );
  const upload = await uploading();
  await button(page, 'Create finding').click();
  await upload();
  await expect(
    page.getByRole('article', { name: 'With a trace' }).getByRole('img', { name: 'trace.png' }),
  ).toHaveJSProperty('naturalWidth', 60);
  expect(await api.all(attachmentApi.list, { params })).toHaveLength(1);
});

test('a domain typed without Enter is saved', async ({ page, apiAs }) => {
  const admin = await apiAs('admin');
  const before = (await admin.call(firmApi.get)).domains;
  await signIn(page, 'admin', '/admin/settings');
  const domains = page.getByRole('combobox', { name: /domains/i });
  await domains.fill('example.dev');
  await button(page, 'Save settings').click();
  await expect(page.getByText('Settings Updated')).toBeVisible();
  await domains.fill('example.net');
  await domains.press('Control+Enter');
  await expect
    .poll(async () => (await admin.call(firmApi.get)).domains)
    .toEqual([...before, 'example.dev', 'example.net']);
  await admin.call(firmApi.update, { body: { domains: before } });
});

test('Back asks before it drops a half-typed quote, and a name typed without Enter is taken', async ({
  page,
}) => {
  await signIn(page, 'bd');
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Quotes' }).click();
  await page.getByRole('button', { name: 'New quote' }).click();
  const dialog = page.getByRole('dialog', { name: 'Request a quote' });
  const name = dialog.getByRole('textbox', { name: 'Project Name' });
  await dialog.getByRole('combobox', { name: 'Quoter' }).fill('auditor2@');
  await name.click();
  await name.fill('Half typed');
  await expect(dialog.getByRole('button', { name: /^Remove (?!repo)/i })).toHaveCount(1);
  await page.evaluate(() => history.back());
  await button(page.getByRole('alertdialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await expect(name).toHaveValue('Half typed');
});

test('a scope change that is not saved goes back, though the list cannot be read again', async ({
  page,
  apiAs,
}) => {
  const api = await apiAs('auditor');
  const { params } = await projectWithFinding(api);
  await uploadCode(api, params.pid, 'fees', ['fees']);
  await signIn(page, 'auditor', `/project/${params.pid}/scope`);
  const file = page.getByRole('checkbox', { name: /FeeSplitter/ });
  await expect(file).toBeChecked();
  await page.route(/\/api\/project\/.*\/scope/, (route) => route.abort());
  await file.click();
  await expect(page.getByText('Scope Update Failed')).toBeVisible();
  await expect(file).toBeChecked();
});
