/*
 * Scrolls a 10,000-line file in Chromium, and watches for main-thread tasks over 100 ms.
 * Run: npm run bench scroll. It exits with 1 when the target is missed.
 */
import { cpus, loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { authApi } from '#shared/contracts/auth.ts';
import { createClient } from '#shared/contracts/client.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { readingApi } from '#shared/contracts/workbench.ts';
import { startServer } from '#test/e2e/support/server.ts';
import { findChromium } from '#test/support/chromium.ts';

const LINES = 10_000;
const FINDINGS = 100;
const TARGET_MS = 100;

const method = (n: number) => `    /// @notice Moves funds of pool ${n} to an account.
    function move${n}(address to, uint256 amount) external returns (bool) {
        require(balances[msg.sender] >= amount, "pool ${n}: too little");
        balances[to] += amount * ${n} / 10000;
    }\n`;
const methods = Array.from({ length: LINES / 5 - 1 }, (_, n) => method(n)).join('');
const code = `pragma solidity ^0.8.20;\n\ncontract Pools {\n    mapping(address => uint256) balances;\n${methods}} // The end.\n`;

/** The most CPU time that one task of a page's main thread took. Unlike the clock's, it holds on a busy machine. */
function mostCpuMs(trace: Buffer): number {
  const { traceEvents } = JSON.parse(String(trace));
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && main.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace has no tasks of the main thread');
  return tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000;
}

const server = await startServer();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  let token: string;
  const api = createClient({ baseUrl: server.url, token: () => token });
  ({ token } = await api.call(authApi.signIn, { body: { email: 'admin@example.com' } }));
  const commit = server.outside.github.push('acme/pools', { files: { 'Pools.sol': code } });
  // An incident, since no automatic checks start on one.
  const { pid, sources } = await api.call(projectApi.create, {
    body: { name: 'Pools', type: 'incident', sources: [`https://github.com/acme/pools/tree/${commit}`] },
  });

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`localStorage.setItem('assay.token', ${JSON.stringify(token)})`);
  await page.goto(`${server.url}/project/${pid}/code`);
  await page.getByText('move0').waitFor();

  const [params, file] = [{ pid }, `${sources[0].sid}/Pools.sol`];
  const findings = Array.from({ length: FINDINGS }, (_, n) => {
    const start = 6 + (n * LINES) / FINDINGS;
    return { title: `Finding ${n}`, severity: 'medium', locations: [{ file, start, end: start + 3 }] };
  });
  await api.call(findingApi.create, { params, body: findings });
  await api.call(readingApi.update, { params, body: { files: [file], read: true } });
  await page.reload();
  await page.locator('.cm-mark').first().waitFor();
  await page.locator('.cm-read').first().waitFor();
  await page.locator('.cm-scroller').hover();

  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({
      type: 'longtask',
    });
    return durations;
  });
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  const nextFrame = () => page.evaluate(() => new Promise(requestAnimationFrame));

  // As by the scroll bar, into text that is not yet highlighted, and then all the way by the wheel.
  for (const share of [1, 0.5, 0.9, 0.1, 0]) {
    await page
      .locator('.cm-scroller')
      .evaluate((pane, to) => pane.scrollTo(0, pane.scrollHeight * to), share);
    await page.waitForTimeout(200);
  }
  while ((await page.getByText('// The end.').count()) === 0) {
    await page.mouse.wheel(0, 800);
    await nextFrame();
  }

  const durations = await tasks.jsonValue();
  const longest = Math.max(0, ...durations);
  console.log(`${LINES} lines; ${cpus().length} x ${cpus()[0].model}; load ${loadavg()[0].toFixed(1)}`);
  // Browsers report only tasks over 50 ms.
  console.log(
    `Longest task while scrolling: ${longest || 'under 50'} ms (target: under ${TARGET_MS} ms); ${durations.length} over 50 ms`,
  );
  console.log(`Most CPU time in one task: ${mostCpuMs(await browser.stopTracing()).toFixed(0)} ms`);
  if (longest > TARGET_MS) process.exitCode = 1;
} finally {
  await browser.close();
  await server.close();
}
