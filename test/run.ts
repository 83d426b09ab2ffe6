// `npm test`: sets up what the tests need, runs every step even if one fails, and sums up.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setUpForge } from '#functions/engines/evm/forge/install.ts';
import { setUpSlither } from '#functions/engines/slither/install.ts';
import { setUpBubblewrap } from '#functions/engines/toolchain/bubblewrap.ts';
import { installChromium } from './support/chromium.ts';
import { installMoto } from './support/moto.ts';
import { readPlaywright, readVitest } from './support/run-reports.ts';

const slow = process.argv.includes('--slow');
const reports = mkdtempSync(join(tmpdir(), 'assay-reports-'));
const report = join(reports, 'report.json');

const vitest = {
  name: slow ? 'Slow tests' : 'Unit and API tests',
  command: `vitest run --reporter=dot --reporter=json --outputFile.json="${report}"`,
  read: readVitest,
};
const playwright = {
  name: slow ? 'Slow browser tests' : 'Browser tests',
  command: 'playwright test --reporter=list,json',
  read: readPlaywright,
};
const staticChecks = [
  { name: 'Format and lint', command: 'npm run --silent lint' },
  { name: 'Types', command: 'npm run --silent typecheck' },
];
const steps = [...(slow ? [] : staticChecks), vitest, playwright];

console.log('\n== Tools');
installChromium();
await Promise.all([setUpSlither(console.log), installMoto()]);
if (process.platform === 'linux') await Promise.all([setUpBubblewrap(console.log), setUpForge(console.log)]);

const env = {
  ...process.env,
  ASSAY_DIST: resolve('dist'),
  ASSAY_SLOW_TESTS: slow ? '1' : '',
  PLAYWRIGHT_JSON_OUTPUT_FILE: report,
};
const outcomes = steps.map(({ name, command, read }) => {
  console.log(`\n== ${name}`);
  const started = Date.now();
  const ok = spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0;
  const { passed = 0, failures = [] } = existsSync(report)
    ? read(JSON.parse(readFileSync(report, 'utf8')))
    : {};
  rmSync(report, { force: true });
  return {
    name,
    ok,
    passed,
    failures,
    failed: Math.max(failures.length, ok ? 0 : 1),
    seconds: (Date.now() - started) / 1000,
  };
});
rmSync(reports, { recursive: true });

// Again, since a long log is often read by its end alone.
console.log();
for (const { test, error } of outcomes.flatMap(({ failures }) => failures))
  console.log(`FAILED ${test}\n       ${error}`);
for (const { name, ok, seconds } of outcomes)
  console.log(`${ok ? 'ok    ' : 'FAILED'} ${name} (${Math.round(seconds)} s)`);
const sum = (key) => outcomes.reduce((total, outcome) => total + outcome[key], 0);
console.log(`${sum('passed')} passed, ${sum('failed')} failed`);
process.exitCode = outcomes.every(({ ok }) => ok) ? 0 : 1;
