// Makes `npm install --global git+…` work. To build a git dependency, npm 11 runs itself in a temporary clone and
// passes `--global` on. That inner run replaces the folder being installed with a link to the clone, which is then
// deleted. This puts a folder back.
//
// The outer run must not be unpacking dependencies into that folder meanwhile. It waits for a package that bundles
// any, which is the only reason why package.json bundles `ini`.
import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '#package.json' with { type: 'json' };

const { _PACOTE_NO_PREPARE_: isInnerRun, npm_config_global, npm_config_global_prefix } = process.env;

if (isInnerRun && npm_config_global === 'true' && npm_config_global_prefix) {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const installed = join(npm_config_global_prefix, lib, 'node_modules', manifest.name);
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
