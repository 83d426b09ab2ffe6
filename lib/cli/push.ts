import { openAsBlob } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { countOf } from '#shared/domain/common/format.ts';
import { originOf, putBytes, tokenOption, urlOption, waitUntil, withServer } from './remote.ts';

interface Options {
  project: string;
  url: string;
  token: string;
  replaces?: string[];
  further?: boolean;
}

interface Sendable {
  file: string;
  name: string;
}

async function prepare(path: string, scratch: string): Promise<Sendable> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new Error(`There is no file or folder at ${path}`) : error;
  });
  const name = basename(resolve(path));
  if (!stats.isDirectory()) return { file: path, name };

  const { archiveFolder } = await import('./archive-folder.ts');
  const file = join(scratch, 'source.tar.gz');
  const { fileCount, leftOut } = await archiveFolder(path, file);
  for (const item of leftOut) console.error(`Left out ${item.path}: ${item.reason}`);
  if (fileCount === 0) throw new Error(`${path} has no files to push`);
  console.error(`Packed ${countOf(fileCount, 'file')}`);
  return { file, name: `${name}.tar.gz` };
}

/** Sends one file, and returns the id of the source that it becomes. */
async function send({ file, name }: Sendable, origin: string, options: Options): Promise<string> {
  const { project: pid, token, further, replaces = further ? [] : undefined } = options;
  const [{ uploadApi }, { checkPackedSize }] = await Promise.all([
    import('#shared/contracts/source.ts'),
    import('#functions/engines/sources/refusals.ts'),
  ]);
  const body = await openAsBlob(file);
  checkPackedSize(name, body.size);

  return withServer(origin, token, async ({ call }) => {
    const { id, url } = await call(uploadApi.create, {
      params: { pid },
      body: { name, size: body.size, replaces },
    });
    await putBytes(origin, url, name, body);
    const params = { pid, id };
    const upload = await waitUntil(
      await call(uploadApi.complete, { params }),
      () => call(uploadApi.get, { params }),
      ({ status }) => status === 'fetched' || status === 'failed',
      `unpacked ${name}`,
    );
    if (!upload.sid) throw new Error(upload.error ?? `The server could not unpack ${name}`);
    for (const sid of upload.replaces ?? []) console.error(`No longer selected: ${sid}`);
    return upload.sid;
  });
}

async function push(path: string, options: Options): Promise<void> {
  const origin = originOf(options.url);
  const scratch = await mkdtemp(join(tmpdir(), 'assay-push-'));
  try {
    const sid = await send(await prepare(path, scratch), origin, options);
    console.log(`Source:  ${sid}`);
    console.log(`Project: ${origin}/project/${encodeURIComponent(options.project)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** `assay push`. Progress goes to standard error, and the result to standard output. */
export const pushCommand: Command = new Command('push')
  .description("Upload code and make it a project's selected source, which starts the automatic checks")
  .argument('<path>', 'a folder, a zip, a tar.gz or a single file')
  .requiredOption('--project <pid>', "the project's id")
  .addOption(new Option('--further', 'keep the selected sources selected too').conflicts('replaces'))
  .option(
    '--replaces <sid>',
    'take the place of this source alone; may be repeated',
    (sid, all: string[] = []) => [...all, sid],
  )
  .addOption(urlOption().makeOptionMandatory())
  .addOption(tokenOption().makeOptionMandatory())
  .action(push);
