/** From a key press to its effect on screen, in a list of 5,000 findings: `npm run bench findings-list`. */
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { authApi } from '#shared/contracts/auth.ts';
import { createClient } from '#shared/contracts/client.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { startServer } from '#test/e2e/support/server.ts';
import { findChromium } from '#test/support/chromium.ts';

const COUNT = 5000;
const PRESSES = 30;
const TARGET_MS = 100;

/** Fills the triage queue of the demo firm's audit, with findings spread over its code. */
async function fill(api) {
  const { pid } = (await api.all(projectApi.list)).find(({ name }) => name === 'Harbor Vault');
  const files = (await api.all(scopeApi.list, { params: { pid } })).filter(({ selected }) => selected);
  const body = Array.from({ length: COUNT }, (_, index) => ({
    title: `Unchecked result of \`transfer\`, case ${index}`,
    severity: ['critical', 'major', 'medium', 'minor'][index % 4],
    description: 'The result of `transfer` is ignored, so a **failed** payment counts as made. '.repeat(3),
    recommendation: 'Use `safeTransfer`.',
    locations: [{ file: files[index % files.length].id, start: 1 + (index % 19) }],
    origin: { type: 'tool', toolId: 'bench' },
  }));
  await api.call(findingApi.create, { params: { pid }, body });
  return pid;
}

/** Until the frame is painted in which another finding is open and, with `shortens`, the list is shorter. */
async function timePress(page: Page, key: string, shortens: boolean): Promise<number> {
  const watching = await page.evaluateHandle((shortens) => {
    const [title, size] = [
      document.querySelector('article').ariaLabel,
      document.querySelector('[aria-setsize]').ariaSetSize,
    ];
    const took = new Promise((resolve) =>
      addEventListener(
        'keydown',
        async ({ timeStamp }) => {
          do await new Promise(requestAnimationFrame);
          while (
            document.querySelector('article').ariaLabel === title ||
            (shortens && document.querySelector('[aria-setsize]').ariaSetSize === size)
          );
          // A task that a frame queues runs once that frame is painted.
          setTimeout(() => resolve(performance.now() - timeStamp));
        },
        { once: true, capture: true },
      ),
    );
    return { took };
  }, shortens);
  await page.keyboard.press(key);
  return watching.evaluate(({ took }) => took);
}

const server = await startServer();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  let token: string;
  const api = createClient({ baseUrl: server.url, token: () => token });
  ({ token } = await api.call(authApi.signIn, { body: { email: 'auditor@example.com' } }));
  const pid = await fill(api);

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript((token) => localStorage.setItem('assay.token', token), token);
  await page.goto(`${server.url}/project/${pid}/findings?view=triage&check=bench`);
  await page.locator(`[aria-setsize="${COUNT}"]`).first().waitFor({ timeout: 120_000 });
  await page.getByRole('region', { name: 'Code' }).getByRole('textbox').waitFor();

  // CPU time tells a slow page from a busy machine. It includes whatever runs just after the paint.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function cpuMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  }

  console.log(
    `${COUNT} findings, ${PRESSES} presses of each key. Target: ${TARGET_MS} ms to the painted effect`,
  );
  for (const [what, key] of [
    ['Next (J)', 'j'],
    ['Valid (V)', 'v'],
  ]) {
    const [times, work] = [[], []];
    for (let press = 0; press < PRESSES; press++) {
      // Long enough for the comments to show and the save to return, as when someone reads each finding.
      await sleep(500);
      const before = await cpuMs();
      times.push(await timePress(page, key, key === 'v'));
      work.push((await cpuMs()) - before);
    }
    const at = (values, share) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(PRESSES * share)]);
    console.log(
      `${what.padEnd(10)} median ${at(times, 0.5)} ms, 90th percentile ${at(times, 0.9)} ms; ` +
        `median CPU time of the page ${at(work, 0.5)} ms`,
    );
    if (at(times, 0.5) > TARGET_MS) process.exitCode = 1;
  }
} finally {
  await browser.close();
  await server.close();
}
