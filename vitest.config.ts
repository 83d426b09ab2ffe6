import { defineConfig } from 'vitest/config';

const slow = process.env.ASSAY_SLOW_TESTS === '1';

export default defineConfig({
  test: {
    include: [slow ? 'test/**/*.slow.test.ts' : 'test/**/*.test.ts'],
    exclude: slow ? [] : ['test/**/*.slow.test.ts'],
    // Limits against hanging, not measures of speed: many tests run a real compiler or server.
    testTimeout: slow ? 900_000 : 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    env: {
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
      ASSAY_LOG_LEVEL: 'ERROR',
    },
  },
});
