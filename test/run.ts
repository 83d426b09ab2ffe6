// `npm test`: sets up what the tests need, runs every step even if one fails, and sums up.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setUpSlither } from '#functions/checks/slither/install.ts';
import { installChromium } from './support/chromium.ts';
import { installMoto } from './support/moto.ts';

const slow = process.argv.includes('--slow');
const reports = mkdtempSync(join(tmpdir(), 'assay-reports-'));
const report = join(reports, 'report.json');

const vitest = {
  name: slow ? 'Slow tests' : 'Unit and API tests',
  command: `vitest run --reporter=dot --reporter=json --outputFile.json="${report}"`,
  count: (json) => [json.numPassedTests, json.numFailedTests],
};
const playwright = {
  name: slow ? 'Slow browser tests' : 'Browser tests',
  command: 'playwright test --reporter=list,json',
  count: ({ stats }) => [stats.expected, stats.unexpected + stats.flaky],
};
const staticChecks = [
  { name: 'Format and lint', command: 'npm run --silent lint' },
  { name: 'Types', command: 'npm run --silent typecheck' },
];
const steps = [...(slow ? [] : staticChecks), vitest, playwright];

console.log('\n== Tools');
installChromium();
await Promise.all([setUpSlither(console.log), installMoto()]);

const env = {
  ...process.env,
  ASSAY_DIST: resolve('dist'),
  ASSAY_SLOW_TESTS: slow ? '1' : '',
  PLAYWRIGHT_JSON_OUTPUT_FILE: report,
};
const outcomes = steps.map(({ name, command, count }) => {
  console.log(`\n== ${name}`);
  const started = Date.now();
  const ok = spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0;
  const [passed, failed] = existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : [0, 0];
  rmSync(report, { force: true });
  return {
    name,
    ok,
    passed,
    failed: ok ? failed : Math.max(failed, 1),
    seconds: (Date.now() - started) / 1000,
  };
});
rmSync(reports, { recursive: true });

console.log();
for (const { name, ok, seconds } of outcomes)
  console.log(`${ok ? 'ok    ' : 'FAILED'} ${name} (${Math.round(seconds)} s)`);
const sum = (key) => outcomes.reduce((total, outcome) => total + outcome[key], 0);
console.log(`${sum('passed')} passed, ${sum('failed')} failed`);
process.exitCode = outcomes.every(({ ok }) => ok) ? 0 : 1;
