/** What a cold Lambda and a new browser must load: `npm run bench cold-start [ROUNDS]`. */
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { nodeBundle } from '#lib/bundle/esbuild.ts';
import { bundleEndpoints } from '#lib/bundle/lambdas.ts';
import { held, percentile } from './support/figures.ts';

const ROUNDS = Number(process.argv[2] ?? 41);
const MOST_RATIO = 2;
const MOST_KB = 300;

/** The calls that people make most. */
const typical = [
  'api/auth/me',
  'api/overview/home',
  'api/project/list',
  'api/project/get',
  'api/finding/list',
  'api/finding/update',
  'api/task/list',
];

/** CPU time, since a busy machine stretches it far less than the clock's. */
const IMPORT = `
  const before = process.cpuUsage();
  await import(process.argv[1]);
  const { user, system } = process.cpuUsage(before);
  console.log((user + system) / 1000);`;

const importMs = (file: string) =>
  Number(execFileSync(process.execPath, ['--input-type=module', '-e', IMPORT, file], { env: {} }));

async function compareImports(folder: string) {
  await bundleEndpoints(folder);
  await build({
    ...nodeBundle,
    entryPoints: { index: join(import.meta.dirname, 'support/bare-handler.ts') },
    outdir: join(folder, 'bare'),
    outExtension: { '.js': '.mjs' },
    splitting: true,
  });

  console.log(
    `Cold import: median of ${ROUNDS} pairs of new processes. Target: ${MOST_RATIO} times the bare one`,
  );
  const timeOf = (name: string) => importMs(join(folder, name, 'index.mjs'));
  for (const name of typical) {
    // Side by side, so that a change in the machine's pace falls on both.
    const pairs = Array.from({ length: ROUNDS }, () => [timeOf(name), timeOf('bare')]);
    const median = (of) => percentile(pairs.map(of), 0.5);
    console.log(
      `${name.padEnd(20)} ${median(([ours]) => ours).toFixed(0)} ms against ${median(([, bare]) => bare).toFixed(0)}: ` +
        held(
          median(([ours, bare]) => ours / bare),
          MOST_RATIO,
        ),
    );
  }
}

async function weighFirstLoad(web: string) {
  const page = await readFile(join(web, 'index.html'), 'utf8');
  const scripts = await Promise.all(
    page.match(/assets\/[^"]+\.js/g).map((path) => readFile(join(web, path))),
  );
  const bytes = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  console.log(`First-load JavaScript: ${held(bytes / 1000, MOST_KB, 0)} KB gzipped. Target: ${MOST_KB} KB`);
}

const folder = await mkdtemp(join(tmpdir(), 'assay-cold-'));
try {
  await weighFirstLoad(process.env.ASSAY_WEB ?? 'dist/web');
  await compareImports(folder);
} finally {
  await rm(folder, { recursive: true });
}
