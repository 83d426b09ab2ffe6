// `npm run bench [NAME [ARGUMENT...]]`: runs one benchmark, or each in turn. Any that misses its target fails the run.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const benchmarks = [
  'analyzer',
  'erc20',
  'fuzzing',
  'sources',
  'scroll',
  'import',
  'findings-list',
  'report',
  'forks',
  'exposure',
  'scale',
  'load',
  'cold-start',
  'rounds',
];

const [only, ...args] = process.argv.slice(2);
if (only && !benchmarks.includes(only)) {
  console.error(`There is no benchmark "${only}". Choose from ${benchmarks.join(', ')}`);
  process.exit(1);
}

for (const name of only ? [only] : benchmarks) {
  console.log(`\n== ${name}`);
  const file = join(import.meta.dirname, `${name}.ts`);
  if (spawnSync(process.execPath, ['--import', 'tsx', file, ...args], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}
