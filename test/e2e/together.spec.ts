import { commentApi } from '#shared/contracts/comment.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { expect, signIn, test } from './support/fixtures.ts';
import { button, region } from './support/project.ts';

test('two auditors write one paragraph together, and take up a suggested edit', async ({
  page: first,
  browser,
  server,
  apiAs,
}) => {
  const api = await apiAs('auditor');
  const body = {
    name: 'Together',
    assignees: ['auditor@example.com', 'auditor2@example.com'],
    reviewer: ['reviewer@example.com'],
  };
  const { pid } = await api.call(projectApi.create, { body });
  const { fid } = await api.call(findingApi.create, {
    params: { pid },
    body: { title: 'Stale price', description: 'the **oracle** lags' },
  });
  const params = { pid, fid };

  const second = await browser.newPage({ baseURL: server.url, viewport: first.viewportSize() });
  const network = { isCut: false, sockets: [] };
  await second.route('**/api/**', (route) => (network.isCut ? route.abort() : route.continue()));
  await second.routeWebSocket('**/live', (socket) => {
    if (network.isCut) return socket.close();
    network.sockets.push(socket, socket.connectToServer());
  });
  await signIn(first, 'auditor', `/project/${pid}/findings?fid=${fid}`);
  await signIn(second, 'auditor2', `/project/${pid}/findings?fid=${fid}`);
  const pages = [first, second];
  const [mine, theirs] = pages.map((page) => page.getByRole('textbox', { name: 'Description' }));
  const bothRead = (text) => Promise.all([mine, theirs].map((box) => expect(box).toHaveText(text)));

  await test.step("they type at once, and see each other's words and cursors", async () => {
    for (const page of pages) await button(page, 'Edit').click();
    await expect(
      first.getByRole('group', { name: 'Also here' }).getByRole('link', { name: /is editing a finding/ }),
    ).toBeVisible();
    await mine.press('Home');
    await theirs.press('End');
    await Promise.all([
      mine.pressSequentially('In a crash, ', { delay: 20 }),
      theirs.pressSequentially(' by a day.', { delay: 20 }),
    ]);
    await bothRead('In a crash, the **oracle** lags by a day.');
    await expect(mine.locator('.cm-colleague')).toHaveCount(1);
  });

  await test.step('one loses the connection, and both write on', async () => {
    network.isCut = true;
    for (const socket of network.sockets) await socket.close();
    await theirs.pressSequentially(' Loans go bad.');
    await expect(second.getByText("The server can't be reached")).toBeVisible();
    await mine.pressSequentially('as in March, ');
    network.isCut = false;
    await bothRead('In a crash, as in March, the **oracle** lags by a day. Loans go bad.');
  });

  await test.step("one saves for both, and the other's screen follows", async () => {
    expect((await api.call(findingApi.get, { params })).description).toBe('the **oracle** lags');
    await button(second, 'Close').click();
    await button(first, 'Save').click();
    for (const page of pages)
      await expect(region(page, 'Description')).toContainText(
        'as in March, the oracle lags by a day. Loans go bad.',
      );
  });

  await test.step('one suggests other words for a sentence, and the other accepts with a key', async () => {
    await region(second, 'Description')
      .getByText('Loans go bad.')
      .evaluate(({ firstChild: text }) => {
        getSelection().setBaseAndExtent(text, text.data.indexOf('Loans'), text, text.length);
      });
    await button(second, 'Comment or suggest').click();
    await button(second, 'Suggest an edit').click();
    await second.getByRole('textbox', { name: 'Suggested wording' }).fill('Loans become insolvent.');
    await button(region(second, 'Comments'), 'Comment').click();

    await expect(region(first, 'Description').locator('[data-discussed]')).toHaveText('Loans go bad.');
    await expect(button(first, 'Accept')).toBeVisible();
    await first.keyboard.press('y');
    await expect(region(second, 'Description')).toContainText('by a day. Loans become insolvent.');
    await expect(region(second, 'Comments')).toContainText('Accepted');
    expect(await api.all(commentApi.list, { params: { pid } })).toMatchObject([{ resolved: true }]);
  });

  await test.step('words outlast the deletion of their finding', async () => {
    await button(first, 'Edit').click();
    await mine.press('Control+End');
    await api.call(findingApi.delete, { params });
    await mine.pressSequentially(' Still here.');
    await button(first, 'Restore it').click();
    await expect(button(first, 'Restore it')).toBeHidden();
    await button(first, 'Save').click();
    await expect(region(second, 'Description')).toContainText('become insolvent. Still here.');
  });
  await second.close();
});
