import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { assets } from '#functions/programs.ts';
import { fontPaths } from '#functions/reports/fonts.ts';
import { projectRoot } from './esbuild.ts';

/** Puts the files that are read at run time where a bundle in `folder` looks for them. */
export async function copyAssets(folder: string): Promise<void> {
  for (const [name, source] of Object.entries(assets)) {
    await cp(join(projectRoot, source), join(folder, name), { recursive: true });
  }
}

/** For a bundle that has no node_modules in which to find the reports' fonts. */
export async function copyFonts(folder: string): Promise<void> {
  for (const font of fontPaths()) await cp(font, join(folder, 'report-assets/fonts', basename(font)));
}
