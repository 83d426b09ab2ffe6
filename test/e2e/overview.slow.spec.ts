import { activityApi } from '#shared/contracts/activity.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { userApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import { expect, signIn, signOut, test } from './support/fixtures.ts';

/** A new auditor with a project of their own, so that no other test's work shows beside it. */
async function newcomer(apiAs, user, project) {
  const email = `${user}@example.com`;
  await (await apiAs('admin')).call(userApi.create, {
    body: { email, name: `${user} Doe`, unit: 'Waterdrop' },
  });
  const api = await apiAs(user);
  const { pid } = await api.call(projectApi.create, { body: { assignees: [email], ...project } });
  return { api, email, pid, params: { pid } };
}

test('home shows what needs me, and leads straight to it', async ({ page, apiAs }) => {
  const { api, email, pid, params } = await newcomer(apiAs, 'hana', {
    name: 'Heron Vault',
    schedule: ['2024-03-04', '2024-03-08'],
    reviewer: ['reviewer@example.com'],
  });
  const [raised] = await api.call(findingApi.create, {
    params,
    body: [
      { title: 'Stale heron price', severity: 'major', visible: false, triage: { status: 'pending' } },
      { title: 'Heron fee rounds down', severity: 'minor' },
    ],
  });
  await api.call(todoApi.create, { params, body: { title: 'Ask about the oracle', assignees: [email] } });

  await signIn(page, 'hana');
  await expect(page.getByText(/1 finding to triage · 1 to-do · 1 late project/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'My projects' })).toContainText(/Heron Vault.*days late/);
  await page.getByRole('checkbox', { name: 'Done: Ask about the oracle' }).click();
  await expect(page.getByRole('region', { name: 'My to-dos' })).toBeHidden();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('checkbox', { name: 'Done: Ask about the oracle' })).not.toBeChecked();
  await page.getByRole('link', { name: /Stale heron price/ }).click();
  await expect(page).toHaveURL(`/project/${pid}/findings?view=triage&fid=${raised.fid}`);

  await signOut(page);
  await signIn(page, 'reviewer');
  await expect(page.getByRole('region', { name: 'To review' })).toContainText('Heron fee rounds down');
});

test('the schedule marks overbooking, and hides the projects of others', async ({ page, apiAs }) => {
  const { api, email } = await newcomer(apiAs, 'sami', {
    name: 'Sable',
    schedule: ['2031-03-03', '2031-03-14'],
  });
  await api.call(projectApi.create, {
    body: {
      name: 'Shared Swap',
      schedule: ['2031-03-10', '2031-03-14'],
      assignees: [email],
      bd: ['bd@example.com'],
    },
  });

  await signIn(page, 'bd', '/schedule?from=2031-03-05&weeks=4');
  const row = page.getByRole('row', { name: /sami Doe/ });
  await expect(row.getByRole('cell')).toHaveText([/Busy.*Shared Swap.*5 \/ 5.5/, '10 / 5.5', 'Free', 'Free']);
  await expect(row.getByRole('cell').nth(1).getByRole('img', { name: 'Overbooked' })).toBeVisible();
  await expect(row.getByRole('img', { name: 'Overbooked' })).toHaveCount(1);
  await expect(row.getByRole('link')).toHaveText(['Shared Swap']);

  await page.getByRole('combobox', { name: 'Unit' }).selectOption('CS');
  await expect(row).toBeHidden();
  await page.getByRole('button', { name: 'This week' }).click();
  await expect(page).toHaveURL('/schedule?weeks=4&unit=CS');
  await expect(page.getByText('Today', { exact: true })).toBeVisible();
});

test('the palette finds and goes by keyboard alone', async ({ page, apiAs }) => {
  const { api, pid, params } = await newcomer(apiAs, 'pia', { name: 'Puffin Lending' });
  const { fid } = await api.call(findingApi.create, { params, body: { title: 'Unbounded krill loop' } });
  await signIn(page, 'pia');
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  async function type(text) {
    await page.keyboard.press('Control+k');
    await expect(palette.getByRole('combobox')).toBeFocused();
    await page.keyboard.type(text);
  }

  await type('puffin');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`/project/${pid}`);

  await type('krill');
  await expect(palette.getByRole('option', { selected: true })).toContainText('Unbounded krill loop');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(new RegExp(`/findings\\?.*fid=${fid}`));

  await type('theme');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.locator('html')).toHaveClass('dark');

  await type('Lantern Bridge');
  await expect(palette.getByRole('status')).toHaveText('Nothing matches "Lantern Bridge"');
  await page.keyboard.press('Escape');
  await expect(palette).toBeHidden();

  await type('new pro');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'New project' })).toBeVisible();
});

test('activity reads old → new, by type and a page at a time', async ({ page, apiAs }) => {
  const { api, pid, params } = await newcomer(apiAs, 'ada', { name: 'Avocet' });
  for (let index = 0; index < 50; index++)
    await api.call(todoApi.create, { params, body: { title: `Step ${index}` } });
  await api.call(projectApi.update, {
    params,
    body: {
      status: 'ongoing',
      reason: 'Code arrived',
      client: 'Avocet Labs',
      reviewer: ['reviewer@example.com'],
    },
  });
  const { fid } = await api.call(findingApi.create, {
    params,
    body: { title: 'Open door', severity: 'minor' },
  });
  await api.call(findingApi.update, { params: { pid, fid }, body: { severity: 'major' } });

  await signIn(page, 'ada', `/project/${pid}/activity`);
  const log = page.getByRole('region', { name: 'Changes' });
  const update = log.getByRole('listitem').filter({ hasText: 'ada Doe updated the project' });
  expect((await update.getByRole('list').innerText()).split('\n')).toHaveLength(6);
  for (const text of [
    'Status Scheduled → Ongoing',
    'Client None → Avocet Labs',
    'Reviewer None → Rosa Alvarez',
  ])
    await expect(update).toContainText(text);
  await expect(update).toContainText('Reason: Code arrived');
  await expect(log).not.toContainText('created the project');
  await log.getByRole('button', { name: 'Show older' }).click();
  await expect(log).toContainText('ada Doe created the project');

  await log.getByRole('combobox', { name: 'Type' }).selectOption('Findings');
  await expect(update).toBeHidden();
  await expect(log).toContainText('Severity Minor → Major');
  await log.getByRole('link', { name: 'Open door' }).first().click();
  await expect(page).toHaveURL(new RegExp(`fid=${fid}`));

  await page.goto('/people/auditor@example.com');
  await expect(page.getByRole('heading', { name: /not authorized/ })).toBeVisible();
});

test('time on a page is logged on leaving it, from three seconds up', async ({ page, apiAs }) => {
  const { api, email, pid } = await newcomer(apiAs, 'tim', { name: 'Tern' });
  const visits = async () =>
    (
      await api.all(activityApi.ofUser, { params: { email }, query: { filters: ['eq', 'type', 'page'] } })
    ).map(({ pid, page }) => ({ pid, page }));
  await page.clock.install();
  await signIn(page, 'tim', `/project/${pid}/activity`);
  await expect(page.getByText('No visits in these 30 days.')).toBeVisible();
  await page.clock.fastForward('20:00');
  await page.getByRole('link', { name: 'Schedule', exact: true }).click();
  await expect.poll(visits).toEqual([{ pid, page: `/project/${pid}/activity` }]);

  // A visit also ends when the tab does. The next starts on a stopped clock, so its length is exact.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  const reopen = () =>
    page.evaluate(() => ['pagehide', 'pageshow'].map((type) => dispatchEvent(new Event(type))));
  await reopen();
  await page.clock.runFor(2_900);
  await reopen();
  await page.clock.runFor(3_000);
  await page.goto('about:blank');
  await expect
    .poll(async () => (await visits()).map(({ page }) => page).slice(0, -1))
    .toEqual(['/schedule', '/schedule']);

  await page.clock.resume();
  await page.goto(`/people/${email}`);
  const time = page.getByRole('region', { name: 'Time on pages' });
  await expect(time.getByRole('listitem')).toHaveText([
    /^Tern2\d minActivity/,
    /^Outside projects.*Schedule/,
  ]);
});
