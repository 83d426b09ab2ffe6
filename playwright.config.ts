import { defineConfig } from '@playwright/test';
import { findChromium } from './test/support/chromium.ts';

const slow = process.env.ASSAY_SLOW_TESTS === '1';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: slow ? '*.slow.spec.ts' : '*.spec.ts',
  testIgnore: slow ? [] : '*.slow.spec.ts',
  // Each has a server of its own.
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // Limits against hanging, not measures of speed.
  timeout: slow ? 900_000 : 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-quic'],
    },
  },
});
