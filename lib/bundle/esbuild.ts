import { fileURLToPath } from 'node:url';
import type { BuildOptions, Plugin } from 'esbuild';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** `import { z }` keeps all of zod's translations, which would be a third of what a cold start parses. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup: (build) =>
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** Self-contained ES modules for Node. */
export const nodeBundle = {
  absWorkingDir: projectRoot,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The AWS SDK can be tree-shaken only through its ES modules.
  mainFields: ['module', 'main'],
  // Names stay, for stack traces. Shortening them and setting them again with `keepNames` slows a cold start.
  minifySyntax: true,
  minifyWhitespace: true,
  // What bundled CommonJS packages expect, and an ES module lacks.
  banner: {
    js: [
      "import { createRequire as __createRequire } from 'node:module';",
      'const require = __createRequire(import.meta.url);',
      'const { dirname: __dirname, filename: __filename } = import.meta;',
    ].join(' '),
  },
  plugins: [englishOnly],
  logLevel: 'silent',
} satisfies BuildOptions;
