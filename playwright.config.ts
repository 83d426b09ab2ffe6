import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const chromiumOnPath = () =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((file) => existsSync(file));

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  // Limits against hanging, not measures of speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    // Without either, Playwright uses the browser that `npx playwright install chromium` fetches.
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || chromiumOnPath(),
      args: ['--disable-quic'],
    },
  },
});
