import { findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { erasureApi, uploadApi } from '#shared/contracts/source.ts';
import { smallRepository } from '#test/support/samples.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button } from './support/project.ts';

const body = { name: 'Beacon', assignees: ['auditor@example.com'] };

test('a lost reply and a second press make one finding, even after a reload', async ({ page, apiAs }) => {
  const api = await apiAs('auditor');
  const { pid } = await api.call(projectApi.create, { body });
  await signIn(page, 'auditor', `/project/${pid}/findings`);
  await page.route('**/api/finding/*/create', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await page.getByRole('button', { name: 'New finding' }).first().click();
  const form = page.getByRole('form', { name: 'New finding' });
  await form.getByRole('textbox', { name: 'Title' }).fill('Stale price');
  await button(form, 'Create finding').click();
  await expect(page.getByText('No Response').first()).toBeVisible();

  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await button(form, 'Create finding').click();
  await expect(page.getByRole('article', { name: 'Stale price' })).toBeVisible();
  expect(await api.all(findingApi.list, { params: { pid } })).toHaveLength(1);
  await page.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByRole('menuitemcheckbox', { name: 'With internal notes' })).not.toBeChecked();
});

test('a super-admin erases code that was uploaded by mistake, and takes the creator off', async ({
  page,
  apiAs,
}) => {
  const [outsider, admin] = [await apiAs('outsider'), await apiAs('admin')];
  // No check starts by itself on an incident.
  const { pid } = await outsider.call(projectApi.create, { body: { ...body, type: 'incident' } });
  const bytes = smallRepository();
  const { id, url } = await outsider.call(uploadApi.create, {
    params: { pid },
    body: { name: 'wrong.tar.gz', size: bytes.length },
  });
  await fetch(url, { method: 'PUT', body: bytes });
  await outsider.call(uploadApi.complete, { params: { pid, id } });
  const held = () => admin.call(erasureApi.held, { params: { pid } });
  await expect.poll(held).toHaveLength(1);

  await signIn(page, 'admin', `/project/${pid}/code`);
  await button(page, 'Erase code').click();
  await page.getByRole('checkbox', { name: /wrong\.tar\.gz/ }).check();
  await button(page, 'Erase 1 source').click();
  await expect(page.getByText('1 Source Erased')).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Source' })).toBeHidden();
  expect(await held()).toEqual([]);

  await page.goto(`/project/${pid}`);
  await button(page, 'Take off the project').click();
  await expect(page.getByText('Taken off', { exact: true })).toBeVisible();
  await expect(outsider.call(projectApi.get, { params: { pid } })).rejects.toThrow('not a member');

  const origin = { type: 'paste', pid: 'other', fid: '1', names: ['Acme'] } as const;
  const draft = { title: 'Reentrancy', description: 'Acme pays first.', visible: false, origin };
  const { fid } = await admin.call(findingApi.create, { params: { pid }, body: draft });
  await page.goto(`/project/${pid}/findings?fid=${fid}`);
  await expect(page.getByRole('note')).toContainText('It still has their names: Acme');
});
