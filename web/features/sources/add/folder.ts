import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, messageOf, tooLarge } from '#shared/domain/common/refusal.ts';
import { CACHE, OUTPUT, PROJECT_FILE, SECRETS } from '#shared/domain/sources/folder-rules.ts';
import { baseName } from '#shared/domain/sources/location.ts';

interface FolderFile {
  /** From the folder's root. */
  path: string;
  open: () => Promise<Blob>;
}

export interface Folder {
  name: string;
  list: () => Promise<FolderFile[]>;
}

/** A zip holds no more without its 64-bit extension, which fflate doesn't write. */
const MAX_FILES = 65_535;

const isNeverSent = (name: string) => name === '.git' || SECRETS.test(name) || CACHE.test(name);

/** What a folder picker gave. */
export const chosenFolder = (files: File[]): Folder => ({
  name: files[0]?.webkitRelativePath.split('/')[0] ?? 'folder',
  list: async () =>
    files.map((file) => ({ path: file.webkitRelativePath.replace(/^[^/]*\//, ''), open: async () => file })),
});

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;
const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

async function* filesUnder(entry: FileSystemEntry, path: string): AsyncGenerator<FolderFile> {
  if (isFile(entry))
    yield { path, open: () => new Promise((resolve, reject) => entry.file(resolve, reject)) };
  if (!isFolder(entry) || isNeverSent(baseName(path))) return;
  const reader = entry.createReader();
  // A reader gives a hundred entries at a time.
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length > 0; batch = await next())
    for (const child of batch) yield* filesUnder(child, path ? `${path}/${child.name}` : child.name);
}

/** One dropped folder, or several files and folders taken as the contents of one. */
export function droppedFolder(entries: FileSystemEntry[]): Folder {
  const only = entries.length === 1 ? entries[0] : undefined;
  return {
    name: only?.name ?? 'files',
    async list() {
      const files = [];
      for (const entry of entries)
        for await (const file of filesUnder(entry, only ? '' : entry.name)) files.push(file);
      return files;
    },
  };
}

/** Without git's history, secrets, caches and build output, and of node_modules only Solidity. */
export function worthSending<Item extends { path: string }>(files: Item[]): Item[] {
  const foldersWith = (name: RegExp) =>
    new Set(
      files.filter(({ path }) => name.test(baseName(path))).map(({ path }) => path.replace(/\/?[^/]*$/, '')),
    );
  const projects = foldersWith(PROJECT_FILE).add('');
  const withContracts = foldersWith(/\.(sol|vy)$/);
  return files.filter(({ path }) => {
    const names = path.split('/');
    const upTo = (level: number) => names.slice(0, level).join('/');
    const isOutput = (name: string, level: number) =>
      OUTPUT.test(name) && projects.has(upTo(level)) && !withContracts.has(upTo(level + 1));
    if (names.some(isNeverSent)) return false;
    return names.includes('node_modules') ? path.endsWith('.sol') : !names.slice(0, -1).some(isOutput);
  });
}

/** The folder as a zip. The same content always gives the same bytes, and so the same source. */
export async function packFolder({ name, list }: Folder): Promise<File> {
  const files = worthSending(await list()).sort((a, b) => (a.path < b.path ? -1 : 1));
  if (files.length === 0) throw invalid('It has no files to send.');
  if (files.length > MAX_FILES)
    throw tooLarge(`A browser can pack ${MAX_FILES.toLocaleString('en-US')} files at most. Use assay push.`);

  const { Zip, ZipDeflate } = await import('fflate');
  const chunks: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk.slice());
  });
  let bytes = 0;
  for (const { path, open } of files) {
    const unreadable = (error: unknown) =>
      Promise.reject(invalid(`${path} can't be read: ${messageOf(error)}`));
    const content = await open().catch(unreadable);
    bytes += content.size;
    if (bytes > limits.unpackedSourceBytes)
      throw tooLarge(`It is larger than the limit of ${formatBytes(limits.unpackedSourceBytes)}.`);
    // The server strips one wrapping folder, so without this it could strip one of the client's.
    const entry = Object.assign(new ZipDeflate(`package/${path}`, { level: 1 }), {
      mtime: new Date(2000, 0),
    });
    zip.add(entry);
    entry.push(new Uint8Array(await content.arrayBuffer().catch(unreadable)), true);
  }
  zip.end();
  return new File(chunks, `${name}.zip`);
}
