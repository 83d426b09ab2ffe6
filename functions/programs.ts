import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The programs that run in a process of their own. The build bundles each as `dist/{name}.js`. */
export const programs = {
  assay: 'bin/assay.ts',
  runner: 'functions/runner/main.ts',
  check: 'functions/runner/check-process.ts',
  solc: 'functions/engines/solidity/compile/solc-process.ts',
  renderer: 'functions/engines/reports/render-process.ts',
  reader: 'functions/engines/formats/import/read-process.ts',
  tools: 'functions/runner/set-up-tools.ts',
} as const;

const here = dirname(fileURLToPath(import.meta.url));
const fromSource = existsSync(join(here, 'programs.ts'));

/** The arguments with which `node` runs a program: its bundle, or its source when this code is unbundled. */
export function programArguments(name: keyof typeof programs): string[] {
  // `npm test` names the build that it has just made, since a bundle starts several times faster.
  const built = fromSource ? process.env.ASSAY_DIST : here;
  if (built) return [join(built, `${name}.js`)];
  const root = dirname(here);
  return ['--import', join(root, 'node_modules/tsx/dist/loader.mjs'), join(root, programs[name])];
}

/** Files that are read at run time. The build copies each folder to `{name}/`, beside the bundle that needs it. */
export const assets = {
  'report-assets': 'functions/engines/reports/assets',
  'demo-code': 'lib/demo/code',
} as const;

export const assetFolder = (name: keyof typeof assets) =>
  fromSource ? join(dirname(here), assets[name]) : join(here, name);
