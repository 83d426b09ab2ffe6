import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { seedPeople, signInAll } from '#lib/demo/people.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { playHistory } from './support/firm-history.ts';
import { signIn } from './support/fixtures.ts';
import { button } from './support/project.ts';
import { launch } from './support/server.ts';

const numberIn = (cell) => (cell === '' || cell === '–' ? null : Number(cell.replaceAll(',', '')));
const inOrder = (rows) => rows.toSorted((a, b) => a.join().localeCompare(b.join()));

/** Amounts are exact, and other figures are rounded to a tenth. */
function expectRows(shown, counted, title) {
  const typed = shown.map((row) =>
    row.map((cell, column) => (typeof counted[0][column] === 'string' ? cell : numberIn(cell))),
  );
  const near = (cell) =>
    typeof cell === 'number' ? expect.closeTo(cell, title.startsWith('Value') ? 9 : 0.99) : cell;
  expect(inOrder(typed), title).toEqual(inOrder(counted).map((row) => row.map(near)));
}

for (const seed of (process.env.SEED ?? '11,12').split(','))
  test(`every statistic, on screen and as CSV, is a plain count of the random history ${seed}`, async ({
    page,
  }) => {
    const data = await mkdtemp(join(tmpdir(), 'assay-e2e-'));
    const { url, stop } = await launch(data, '0', {}, ['--empty']);
    try {
      await seedPeople(url);
      const staff = await signInAll(url);
      await staff.admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
      const { query, tabs } = await playHistory(staff, Number(seed));
      await signIn(page, 'admin', url);

      for (const [tab, tables] of Object.entries(tabs)) {
        // The statistics follow a change by a moment.
        await expect(async () => {
          await page.goto(`${url}/statistics/${tab}?${query}`);
          await expect(button(page, 'Export as CSV')).toHaveCount(Object.keys(tables).length, {
            timeout: 10_000,
          });
          for (const [title, counted] of Object.entries(tables)) {
            const figure = page.getByRole('region', { name: title });
            if (counted.length === 0) {
              await expect(button(figure, 'Show as a table')).toBeDisabled();
              continue;
            }
            await button(figure, 'Show as a table').click();
            const cells = await figure
              .locator('tbody tr')
              .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
            expectRows(cells, counted, title);

            const download = page.waitForEvent('download');
            await button(figure, 'Export as CSV').click();
            expectRows(
              parse(await readFile(await (await download).path()), { bom: true, from: 2 }),
              counted,
              title,
            );
          }
        }).toPass({ timeout: 60_000 });
      }
    } finally {
      await stop();
      await rm(data, { recursive: true, force: true });
    }
  });
