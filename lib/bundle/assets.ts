import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fontPaths } from '#functions/engines/reports/fonts.ts';
import { assets } from '#functions/programs.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { projectRoot } from './esbuild.ts';

/** Puts the files that are read at run time where a bundle in `folder` looks for them. */
export async function copyAssets(folder: string, names = keysOf(assets)): Promise<void> {
  for (const name of names)
    await cp(join(projectRoot, assets[name]), join(folder, name), { recursive: true });
}

/** The reports' templates and fonts, for a bundle that has no node_modules in which to find the fonts. */
export async function copyReportAssets(folder: string): Promise<void> {
  await copyAssets(folder, ['report-assets']);
  for (const font of fontPaths()) await cp(font, join(folder, 'report-assets/fonts', basename(font)));
}
