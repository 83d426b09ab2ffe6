import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { clientApi } from '#shared/contracts/clients.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { expect, signIn, test } from './support/fixtures.ts';

const looks = [
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', viewport: { width: 1920, height: 1080 } },
] as const;

/** The pages that no navigation bar leads to. */
async function detailPages(api) {
  const [projects, incidents, [quote], [client]] = await Promise.all(
    [projectApi.list, projectApi.listIncidents, quoteApi.list, clientApi.list].map((contract) =>
      api.all(contract),
    ),
  );
  const audit = projects.find(({ name }) => name === 'Harbor Vault').pid;
  const pentest = projects.find(({ type }) => type === 'pentest').pid;
  return {
    withTabs: [`/project/${audit}`, `/quote/${quote.qid}`],
    alone: [
      `/project/${pentest}`,
      `/project/${incidents[0].pid}`,
      `/project/${audit}/report?version=1`,
      `/client/${client.id}`,
      `/portal/${audit}?preview`,
      ...['/projects/new', '/account', '/people/auditor@example.com', '/verify', '/404'],
    ],
  };
}

async function faultsOn(page: Page) {
  // The mailbox shows a mail in a frame without scripts, whose answer axe would wait for.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [
    ...serious.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    ),
    ...(overflows ? ['The page scrolls sideways'] : []),
  ];
}

test.describe.configure({ mode: 'parallel' });

for (const look of looks) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} wide`, () => {
    test.use(look);

    test('no screen has a serious fault of accessibility', async ({ page, apiAs }, info) => {
      const { withTabs, alone } = await detailPages(await apiAs('admin'));
      await signIn(page, 'admin');
      const pages = new Set(['/', ...withTabs, ...alone]);
      for (const path of pages) {
        await page.goto(path, { waitUntil: 'networkidle' });
        await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
        await page.screenshot({
          path: info.outputPath(`${path.replace(/[\da-f-]{20,}|\W/g, '_')}.png`),
          animations: 'disabled',
        });
        expect.soft(await faultsOn(page), path).toEqual([]);
        if (alone.includes(path)) continue;
        const links = await page
          .locator('nav a')
          .evaluateAll((all) => all.map((a) => (a as HTMLAnchorElement).pathname));
        for (const link of links) pages.add(link);
      }
      expect(pages.size).toBeGreaterThan(40);
    });
  });
}
