import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { fontPaths } from '#functions/engines/reports/fonts.ts';
import { assetFolder } from '#functions/programs.ts';
import { pdfText } from '#test/support/pdf.ts';
import { versionOf } from './versions.ts';

// Some libraries read data files from beside their own source, which only fails once they are bundled.
test('renders from a bundle that has only the native packages, the templates and the fonts beside it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'assay-report-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const description = '```math\nx^2\n```\n\n```dot\ndigraph { Attacker }\n```';
  const version = versionOf({ findings: [{ title: '重入攻击', description }] });
  const contents = `import { render } from '#functions/engines/reports/render.ts';
    process.stdout.write((await render('pdf', { version: ${JSON.stringify(version)}, files: new Map() })).file);`;
  const outfile = join(folder, 'index.mjs');
  await build({
    stdin: { contents, resolveDir: resolve() },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@myriaddreamin/*', 'sharp'],
  });
  cpSync(assetFolder('report-assets'), join(folder, 'report-assets'), { recursive: true });
  for (const font of fontPaths()) cpSync(font, join(folder, 'report-assets/fonts', basename(font)));
  mkdirSync(join(folder, 'node_modules'));
  for (const name of ['@myriaddreamin', 'sharp'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));

  const pages = await pdfText(execFileSync(process.execPath, [outfile], { env: {} }));
  expect(pages.join('\n')).toContain('重入攻击');
  expect(pages.join('\n')).toMatch(/Description\s+Attacker/);
});
