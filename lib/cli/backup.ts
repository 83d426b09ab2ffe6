import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Installation } from '#lib/backup/installation.ts';
import { countOf } from '#shared/domain/common/format.ts';

interface Place {
  data: string;
  stage?: string;
}

async function within<T>({ data, stage }: Place, create: boolean, work: (at: Installation) => Promise<T>) {
  process.umask(0o077);
  const installation = stage
    ? await (await import('#lib/backup/aws.ts')).openStage(stage)
    : await (await import('#lib/backup/local.ts')).openFolder(resolve(data), { create });
  return work(installation).finally(installation.close);
}

const summaryOf = ({ rows, blobs }: { rows: number; blobs: number }) =>
  `${countOf(rows, 'record')} and ${countOf(blobs, 'file')}`;

function checkTarget(file: string, mayReplace: boolean): void {
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}`);
  const present = statSync(file, { throwIfNoEntry: false });
  if (present?.isDirectory()) throw new Error(`${file} is a folder. Name a file, such as firm.tar.gz`);
  if (present && !mayReplace)
    throw new Error(`${file} exists. Choose another name, or replace it with --force`);
}

const withPlace = (command: Command) =>
  command
    .argument('<file>', 'the backup, a .tar.gz')
    .option('--data <folder>', 'the data folder of an Assay that is not running', '.assay')
    .addOption(
      new Option('--stage <name>', "a stage on AWS, reached with this shell's credentials").conflicts('data'),
    );

export const backupCommand: Command = withPlace(new Command('backup'))
  .description("Write all of a firm's data to one file")
  .option('--force', 'replace the file if it exists', false)
  .action(async (file: string, { force, ...place }: Place & { force: boolean }) => {
    checkTarget(file, force);
    const { backUp } = await import('#lib/backup/back-up.ts');
    const onPause = () =>
      console.error('People are working, so their saves wait while the tables are read again');
    console.log(
      `Wrote ${summaryOf(await within(place, false, (from) => backUp(from, file, onPause)))} to ${file}`,
    );
  });

export const restoreCommand: Command = withPlace(new Command('restore'))
  .description('Fill a new data folder or a new stage from a backup')
  .action(async (file: string, place: Place) => {
    if (!existsSync(file)) throw new Error(`There is no file ${file}`);
    const { inspect, restore } = await import('#lib/backup/restore.ts');
    const backup = await inspect(file);
    await within(place, true, (into) => restore(into, backup));
    console.log(`Restored ${summaryOf(backup)}`);
  });
