import { lstatSync, mkdirSync, readlinkSync, unlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

// For a global install from git, npm first runs itself in a temporary clone. That run inherits --global, and so
// links the clone where the package belongs. npm would then unpack through the link, and delete the clone.
const { npm_config_global_prefix: prefix = '', _PACOTE_NO_PREPARE_: isInnerRun } = process.env;
const target = join(prefix, 'lib/node_modules/assay');
const isLinkedHere =
  lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() &&
  resolve(dirname(target), readlinkSync(target)) === process.cwd();

if (!isInnerRun && isLinkedHere && /[\\/]_cacache[\\/]tmp[\\/]git-clone/.test(process.cwd())) {
  unlinkSync(target);
  mkdirSync(target);
}
