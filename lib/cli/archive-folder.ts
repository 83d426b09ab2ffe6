import { closeSync, createWriteStream, type Dirent, openSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Header, Pax } from 'tar';
import { readRange } from '#functions/engines/sources/pack-writer.ts';
import { isClutter } from '#functions/engines/sources/paths.ts';
import { tooMany, unpacksTooLarge } from '#functions/engines/sources/refusals.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { CACHE, OUTPUT, PROJECT_FILE, SECRETS } from '#shared/domain/sources/folder-rules.ts';

interface Item {
  /** From the folder's root, with forward slashes. */
  path: string;
  /** Where it is on disk, with links followed. */
  real: string;
}
type FoundFile = Item & { size: number };

export interface LeftOut {
  path: string;
  reason: string;
}

const isWithin = (folder: string, path: string) => {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
};

const holdsContracts = async (folder: string) =>
  (await readdir(folder, { withFileTypes: true })).some(
    (entry) => entry.isFile() && /\.(sol|vy)$/.test(entry.name),
  );

/** Where an entry really is, or why it can't be followed. */
async function locate(
  root: string,
  parent: string,
  entry: Dirent,
): Promise<{ real: string } | { reason: string }> {
  const path = join(parent, entry.name);
  if (!entry.isSymbolicLink()) return { real: path };
  const real = await realpath(path).catch(() => undefined);
  if (!real) return { reason: 'a broken link' };
  if (!isWithin(root, real)) return { reason: 'a link that leaves the folder' };
  if (isWithin(real, parent)) return { reason: 'a link to a folder above it' };
  const names = relative(root, real).split(sep);
  const isPrivate = names.some((name) => SECRETS.test(name) || name === '.git');
  return isPrivate ? { reason: 'a link to a file that may hold secrets' } : { real };
}

/** The files to send. Links become copies, since pnpm's packages are links and the server keeps none. */
export async function listFolder(root: string): Promise<{ files: FoundFile[]; leftOut: LeftOut[] }> {
  const files: FoundFile[] = [];
  const leftOut: LeftOut[] = [];
  let bytes = 0;

  async function addFile(file: Item): Promise<void> {
    const { size } = await stat(file.real);
    bytes += size;
    if (bytes > limits.unpackedSourceBytes) throw unpacksTooLarge(file.path);
    if (files.push({ ...file, size }) > limits.sourceFiles) throw tooMany('file');
  }

  async function visit(folder: Item, within: { packages: boolean; link: boolean }): Promise<void> {
    const entries = await readdir(folder.real, { withFileTypes: true });
    const isProject = folder.path === '' || entries.some(({ name }) => PROJECT_FILE.test(name));
    const filesBefore = files.length;
    let packageFile: Item | undefined;

    for (const entry of entries) {
      const { name } = entry;
      const path = posix.join(folder.path, name);
      const leaveOut = (reason: string) => within.packages || leftOut.push({ path, reason });
      if (name === '.git') leaveOut('version history');
      if (isClutter(name) || (within.packages && name.startsWith('.'))) continue;
      const place = SECRETS.test(name)
        ? { reason: 'it may hold secrets' }
        : await locate(root, folder.real, entry);
      if ('reason' in place) {
        leaveOut(place.reason);
        continue;
      }

      const item = { path, real: place.real };
      const isLink = entry.isSymbolicLink();
      const kind = isLink ? await stat(item.real) : entry;
      const mayBeOutput = isProject && !within.packages && OUTPUT.test(name);
      if (kind.isFile()) {
        if (!within.packages || name.endsWith('.sol')) await addFile(item);
        else if (name === 'package.json') packageFile = item;
      } else if (!kind.isDirectory()) leaveOut('not a regular file');
      else if (CACHE.test(name) || (mayBeOutput && !(await holdsContracts(item.real))))
        leaveOut('build output or a cache');
      // Following one level of links is enough for packages, and can't go round in circles.
      else if (isLink && within.link) leaveOut('a link inside a linked folder');
      else {
        const packages = name === 'node_modules';
        if (packages) leaveOut('all but its Solidity files and their package.json');
        await visit(item, { packages: packages || within.packages, link: isLink || within.link });
      }
    }
    if (packageFile && files.length > filesBefore) await addFile(packageFile);
  }

  await visit({ path: '', real: root }, { packages: false, link: false });
  const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);
  return { files: files.sort(byPath), leftOut: leftOut.sort(byPath) };
}

/** Only paths and bytes go in: no times, owners or modes. */
function* tarBlocks(files: FoundFile[]): Generator<Buffer> {
  for (const file of files) {
    // The server strips one wrapping folder, so without this it could strip one of the client's.
    const path = `package/${file.path}`;
    const block = Buffer.alloc(512);
    const header = new Header({ path, type: 'File', size: file.size, mode: 0o644, mtime: new Date(0) });
    if (header.encode(block)) yield new Pax({ path }).encode();
    yield block;
    const fd = openSync(file.real, 'r');
    try {
      yield* readRange(fd, 0, file.size);
    } finally {
      closeSync(fd);
    }
    yield Buffer.alloc(-file.size & 511);
  }
  yield Buffer.alloc(1024);
}

/** Writes a folder's code to a tar.gz at `archive`. The same content always gives the same bytes. */
export async function archiveFolder(
  folder: string,
  archive: string,
): Promise<{ fileCount: number; leftOut: LeftOut[] }> {
  const { files, leftOut } = await listFolder(await realpath(folder));
  await pipeline(tarBlocks(files), createGzip(), createWriteStream(archive));
  return { fileCount: files.length, leftOut };
}
