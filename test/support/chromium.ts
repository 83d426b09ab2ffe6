import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const onPath = (...names) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((file) => existsSync(file));

/** CHROMIUM_PATH, else one on PATH, else Playwright's own. */
export const findChromium = () =>
  process.env.CHROMIUM_PATH ||
  onPath('chromium', 'chromium-browser', 'google-chrome') ||
  [chromium.executablePath()].find((file) => existsSync(file));

/** Installs Debian's Chromium where that is allowed, and otherwise downloads Playwright's. */
export function installChromium() {
  if (findChromium()) return;
  const run = (command, ...args) =>
    execFileSync(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  // Ubuntu has apt too, but its "chromium" only points to a snap.
  if (process.getuid?.() === 0 && onPath('apt-get') && !existsSync('/etc/lsb-release')) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation');
  } else {
    run(
      process.execPath,
      createRequire(import.meta.url).resolve('@playwright/test/cli'),
      'install',
      'chromium',
    );
  }
}
