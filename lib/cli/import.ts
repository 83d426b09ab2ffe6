import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { countOf } from '#shared/domain/common/format.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { severities } from '#shared/domain/findings/severity.ts';
import {
  checkImportSize,
  type Import,
  importFormats,
  isUnderway,
  type Remark,
} from '#shared/domain/imports/import.ts';
import { formatLocation } from '#shared/domain/sources/location.ts';
import { originOf, putBytes, tokenOption, urlOption, waitUntil, withServer } from './remote.ts';

interface Options {
  dryRun?: boolean;
  keepCredentials?: boolean;
  apply?: string[];
  format: 'text' | 'json';
  project?: string;
  url?: string;
  token?: string;
}

async function bytesOf(path: string) {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error(`There is no file at ${path}`) : error;
  });
  if (stats.isDirectory()) throw new Error(`${path} is a folder. Name one file`);
  checkImportSize(stats.size);
  return readFile(path);
}

/** A file's text must not steer the terminal. */
const printable = (line: string) => line.replace(/\p{Cc}+/gu, ' ');

const remarkLines = (skipped: Remark[], warnings: Remark[]) => [
  ...skipped.map(({ place, reason }) => `Skipped  ${place}: ${reason}`),
  ...warnings.map(({ place, reason }) => `Warning  ${place}: ${reason}`),
];

function dryRunLines({ format, findings, skipped, warnings, targets }: DryRun): string[] {
  const listed = findings.flatMap(({ severity, title, locations, pentestLocations }) => {
    const [first, ...more] = [
      ...locations.map(formatLocation),
      ...pentestLocations.map(({ target }) => target),
    ];
    const where = first
      ? [`${' '.repeat(15)}${first}${more.length > 0 ? ` and ${more.length} more` : ''}`]
      : [];
    return [`${(severity ? severities[severity].label : 'Unrated').padEnd(15)}${title}`, ...where];
  });
  const counts = `${countOf(findings.length, 'finding')}, ${targets.length > 0 ? `${countOf(targets.length, 'target')}, ` : ''}${skipped.length} skipped, ${countOf(warnings.length, 'warning')}`;
  return [
    ...listed,
    ...remarkLines(skipped, warnings),
    `${importFormats[format]}: ${counts}. Nothing was imported.`,
  ];
}

function outcomeLines({ preview }: Import): string[] {
  if (!preview) return [];
  const { format, added, matched, changed, stillPresent, gone, skipped, warnings, forTriage, updated } =
    preview;
  const lists = { Changed: changed, 'Still present': stillPresent, 'No longer seen': gone };
  const known = Object.entries(lists).flatMap(([heading, { first }]) =>
    first.flatMap(({ title, offers }) => [
      `${heading}  ${title}`,
      ...offers.map(
        ({ label, action, chosen }) =>
          `  ${label}: ${chosen ? 'done' : `not done without --apply ${action}`}`,
      ),
    ]),
  );
  const triage = forTriage > 0 ? ` (${forTriage} for triage)` : '';
  return [
    ...added.first.flatMap(({ title, remark }) => (remark ? `Added  ${title}: ${remark}` : [])),
    ...known,
    ...remarkLines(skipped.first, warnings.first),
    `${importFormats[format]}: ${countOf(added.count, 'finding')} added${triage}, ${matched.count} already there, ${updated} updated, ${skipped.count} skipped, ${countOf(warnings.count, 'warning')}.`,
  ];
}

async function dryRun(path: string, options: Options) {
  const [{ readFindings }, bytes] = await Promise.all([
    import('#functions/engines/formats/import/index.ts'),
    bytesOf(path),
  ]);
  const { tools, findings, ...file } = await readFindings(bytes, options).catch((error: unknown) => {
    throw new Error(printable(`${path}: ${messageOf(error)}`), { cause: error });
  });
  return { ...file, findings: findings.map(({ clues, ...finding }) => finding) };
}
type DryRun = Awaited<ReturnType<typeof dryRun>>;

async function send(path: string, options: Options): Promise<Import> {
  const { project: pid, url: address, token, keepCredentials, apply = [] } = options;
  if (!pid || !address || !token)
    throw new Error('Give --project, --url and --token to import, or --dry-run to see what the file holds');
  const { importApi } = await import('#shared/contracts/import.ts');
  const [origin, name, body] = [originOf(address), basename(path), new Blob([await bytesOf(path)])];

  return withServer(origin, token, async ({ call }) => {
    const { id, url } = await call(importApi.create, {
      params: { pid },
      body: { name, size: body.size, keepCredentials },
    });
    await putBytes(origin, url, name, body);
    const params = { pid, id };
    async function awaited(started: Import) {
      const get = () => call(importApi.get, { params });
      const record = await waitUntil(started, get, (now) => !isUnderway(now), `imported ${name}`);
      if (record.status === 'failed') throw new Error(printable(`${path}: ${record.error}`));
      return record;
    }
    await awaited(await call(importApi.read, { params }));
    const choices = Object.fromEntries(apply.map((action) => [action, true]));
    return awaited(await call(importApi.confirm, { params, body: { choices } }));
  });
}

async function run(path: string, options: Options): Promise<void> {
  const print = <T>(result: T, asLines: (result: T) => string[]) =>
    console.log(
      options.format === 'json' ? JSON.stringify(result, null, 2) : asLines(result).map(printable).join('\n'),
    );
  if (options.dryRun) print(await dryRun(path, options), dryRunLines);
  else print(await send(path, options), outcomeLines);
}

/** `assay import`. Progress goes to standard error, and the result to standard output. */
export const importCommand: Command = new Command('import')
  .description("Add the findings in a scanner's output, a spreadsheet or an export to a project")
  .argument('<file>', `its format is detected: ${Object.values(importFormats).join(', ')}`)
  .option('--dry-run', 'only show what the file holds; needs no server')
  .addOption(
    new Option('--format <format>', 'how to print the result').choices(['text', 'json']).default('text'),
  )
  .option('--keep-credentials', "don't mask cookies, tokens and passwords")
  .addOption(
    new Option('--apply <actions...>', 'also take these offers for findings that the project has').choices([
      'overwrite',
      'evidence',
      'reopen',
      'resolve',
    ]),
  )
  .option('--project <pid>', "the project's id")
  .addOption(urlOption())
  .addOption(tokenOption())
  .action(run);
