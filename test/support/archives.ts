import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { Header, Pax } from 'tar';

type Content = string | Uint8Array | { symlink: string } | { hardlink: string };

/** Paths and their content; a path that ends in `/` is a folder. As a list of pairs, paths may repeat. */
export type Files = Record<string, Content> | [string, Content][];

const pairsOf = (files: Files) => (Array.isArray(files) ? files : Object.entries(files));
const isData = (content: Content) => typeof content === 'string' || content instanceof Uint8Array;

function tarEntry(path: string, content: Content): Buffer[] {
  const body = Buffer.from(isData(content) ? content : '');
  const linkpath = isData(content) ? undefined : Object.values(content)[0];
  const linkType = !isData(content) && 'symlink' in content ? 'SymbolicLink' : 'Link';
  const type = linkpath ? linkType : path.endsWith('/') ? 'Directory' : 'File';
  const header = new Header({ path, linkpath, type, size: body.length, mode: 0o755, mtime: new Date(0) });
  const pax = header.encode() ? [new Pax({ path, linkpath }).encode()] : [];
  return [...pax, header.block, body, Buffer.alloc(-body.length & 511)];
}

/** A tar file's bytes. Paths go in as given, however unsafe. */
export const tarOf = (files: Files): Buffer =>
  Buffer.concat([
    ...pairsOf(files).flatMap(([path, content]) => tarEntry(path, content)),
    Buffer.alloc(1024),
  ]);

export const tarGzOf = (files: Files): Buffer => gzipSync(tarOf(files));

/** Little-endian numbers, each given as [bytes, value]. */
const fields = (...values: [number, number][]) =>
  Buffer.concat(
    values.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );

interface ZipOptions {
  /** The general-purpose bits: 0x800 marks UTF-8 names, and 1 encryption. */
  flags?: number;
  /** 8 deflates; under any other number the bytes are stored. */
  method?: number;
  encodeName?: (path: string) => Buffer;
  /** A size for every entry to claim in place of its own. */
  declaredSize?: number;
}

/** A zip file's bytes. Paths go in as given, however unsafe. */
export function zipOf(files: Files, options: ZipOptions = {}): Buffer {
  const { flags = 0x800, method = 8, encodeName = Buffer.from, declaredSize } = options;
  const entries: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of pairsOf(files)) {
    const name = encodeName(path);
    const body = Buffer.from(isData(content) ? content : Object.values(content)[0]);
    const checksum = crc32(body);
    const data = method === 8 ? deflateRawSync(body) : body;
    const mode = isData(content) ? (path.endsWith('/') ? 0o040755 : 0o100755) : 0o120777;
    const shared = Buffer.concat([
      fields([2, 20], [2, flags], [2, method], [2, 0], [2, 0x21], [4, checksum]),
      fields([4, data.length], [4, declaredSize ?? body.length], [2, name.length], [2, 0]),
    ]);
    const entry = Buffer.concat([fields([4, 0x04034b50]), shared, name, data]);
    const place = fields([6, 0], [2, 0], [2, mode], [4, offset]);
    directory.push(Buffer.concat([fields([4, 0x02014b50], [2, 0x0314]), shared, place, name]));
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const count = entries.length;
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...entries, listing, end]);
}

/** The start of a tar.gz with one file of zeros. Gzip members may follow one another, so one small piece serves. */
export function zerosGz(path: string, megabytes: number): Buffer[] {
  const megabyte = Buffer.alloc(1024 * 1024);
  const header = new Header({ path, type: 'File', size: megabytes * megabyte.length });
  header.encode();
  return [gzipSync(header.block), ...Array(megabytes).fill(gzipSync(megabyte))];
}
