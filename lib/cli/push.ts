import { openAsBlob } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { countOf } from '#shared/domain/format.ts';
import { formatBytes } from '#shared/domain/limits.ts';
import { messageOf, Refusal } from '#shared/domain/refusal.ts';

const POLL_MS = 250;
const MAX_POLL_MS = 2000;
const WAIT_MINUTES = 30;
/** A server that restarts while it unpacks carries on afterwards, so a few lost polls are no failure. */
const MAX_LOST_POLLS = 5;

interface Options {
  project: string;
  url: string;
  token: string;
}

interface Sendable {
  file: string;
  name: string;
}

/** The server's origin, also from the address of one of its pages. */
function originOf(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new Error(`"${url}" is not a server's address. It should start with http:// or https://`);
}

/** fetch says only "fetch failed", and keeps the reason underneath. */
function unreachable(url: string, error: unknown): Error {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const first = cause instanceof AggregateError ? cause.errors[0] : cause;
  return new Error(`Can't reach ${new URL(url).origin}: ${messageOf(first)}`, { cause: error });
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

async function putBytes(url: string, body: Blob): Promise<void> {
  const response = await fetch(url, { method: 'PUT', body }).catch((error: unknown) => {
    throw unreachable(url, error);
  });
  if (!response.ok) throw new Error(`Storage refused the upload: ${response.status} ${response.statusText}`);
}

/** Sends one file, and returns the id of the source that it becomes. */
async function send({ file, name }: Sendable, pid: string, baseUrl: string, token: string): Promise<string> {
  const [{ createClient, NoResponse }, { uploadApi }, { checkPackedSize }] = await Promise.all([
    import('#shared/contracts/client.ts'),
    import('#shared/contracts/source.ts'),
    import('#functions/sources/refusals.ts'),
  ]);
  const { call } = createClient({ baseUrl, token: () => token });
  const body = await openAsBlob(file);
  checkPackedSize(name, body.size);

  try {
    const { id, url } = await call(uploadApi.create, { params: { pid }, body: { name, size: body.size } });
    if (!url) throw new Error(`${baseUrl} does not answer as an Assay server does`);
    console.error(`Uploading ${name} (${formatBytes(body.size)})`);
    await putBytes(new URL(url, baseUrl).href, body);

    const params = { pid, id };
    let upload = await call(uploadApi.complete, { params });
    const deadline = Date.now() + WAIT_MINUTES * 60_000;
    for (let poll = 1, lost = 0; Date.now() < deadline; poll++) {
      if (upload.status === 'fetched' && upload.sid) return upload.sid;
      if (upload.status === 'failed') throw new Error(upload.error ?? `The server could not unpack ${name}`);
      await sleep(Math.min(POLL_MS * poll, MAX_POLL_MS));
      try {
        upload = await call(uploadApi.get, { params });
        lost = 0;
      } catch (error) {
        const passing = error instanceof NoResponse || (error instanceof Refusal && error.status >= 500);
        if (!passing || ++lost > MAX_LOST_POLLS) throw error;
      }
    }
    throw new Error(`The server has not unpacked ${name} after ${WAIT_MINUTES} minutes`);
  } catch (error) {
    throw error instanceof NoResponse ? unreachable(baseUrl, error) : error;
  }
}

async function push(path: string, { project, url, token }: Options): Promise<void> {
  const origin = originOf(url);
  const scratch = await mkdtemp(join(tmpdir(), 'assay-push-'));
  try {
    const sid = await send(await prepare(path, scratch), project, origin, token.trim());
    console.log(`Source:  ${sid}`);
    console.log(`Project: ${origin}/project/${encodeURIComponent(project)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** `assay push`. Progress goes to standard error, and the result to standard output. */
export const pushCommand: Command = new Command('push')
  .description("Upload code and make it a project's selected source, which starts the automatic checks")
  .argument('<path>', 'a folder, a zip, a tar.gz or a single file')
  .requiredOption('--project <pid>', "the project's id")
  .addOption(new Option('--url <url>', "the server's address").env('ASSAY_URL').makeOptionMandatory())
  .addOption(new Option('--token <token>', 'your API token').env('ASSAY_TOKEN').makeOptionMandatory())
  .action(push);
