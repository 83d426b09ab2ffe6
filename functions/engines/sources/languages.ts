import { posix } from 'node:path';
import { languages } from './language-table.ts';

const byFile = new Map(
  Object.entries(languages).flatMap(([language, { files }]) =>
    files.map((file) => [file, language] as const),
  ),
);

/** A file's language by its name, or undefined when it is none that Assay can count. */
export function languageOf(path: string): string | undefined {
  const name = posix.basename(path).toLowerCase();
  return byFile.get(name) ?? byFile.get(posix.extname(name));
}
