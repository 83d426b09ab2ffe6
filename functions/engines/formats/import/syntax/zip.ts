import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { decodeText } from '#functions/engines/sources/text.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, messageOf, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';
import { parseXml, type XmlElement } from './xml.ts';

const openZip = promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer);

const damaged = (where: string) => (error: unknown) => {
  const refusal = error instanceof Refusal && error.status === 413 ? tooLarge : invalid;
  throw refusal(`${where} can't be read: ${messageOf(error)}`);
};

/**
 * Opens a zip, and gives its files by path. Only those asked for are unpacked, within the
 * limit for one import. yauzl stops an entry that grows past the size that it declares.
 */
export async function unzip(bytes: Buffer) {
  const entries = new Map<string, Entry>();
  const zip = await openZip(bytes, { autoClose: false }).catch(
    damaged('The zip is damaged or cut short, and'),
  );
  zip.on('entry', (entry: Entry) => entries.set(entry.fileName.toLowerCase(), entry));
  await once(zip, 'end').catch(damaged("The zip's list of files"));
  const open = promisify(
    zip.openReadStream.bind(zip) as (
      entry: Entry,
      done: (error: Error | null, stream: NodeJS.ReadableStream) => void,
    ) => void,
  );
  let unpacked = 0;

  function bytesOf(entry: Entry): Promise<Buffer> {
    unpacked += entry.uncompressedSize;
    if (unpacked > limits.importBytes)
      throw tooLarge(
        `The zip unpacks to more than the limit of ${formatBytes(limits.importBytes)} for an import`,
      );
    return open(entry)
      .then(buffer)
      .catch(damaged(`${entry.fileName} in the zip`));
  }

  return {
    isWorkbook: entries.has('xl/workbook.xml'),
    /** Without folders, and without what a file manager adds. */
    files: [...entries.values()]
      .filter(({ fileName }) => !/\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/.test(fileName))
      .map((entry) => ({ name: entry.fileName, read: () => bytesOf(entry) })),
    async partAt(path: string): Promise<XmlElement | undefined> {
      const entry = entries.get(path.toLowerCase());
      const part = entry && (await bytesOf(entry));
      return (
        part &&
        Promise.resolve(decodeText(part))
          .then(parseXml)
          .catch(damaged(`The workbook's part ${path}`))
      );
    },
  };
}
export type Zip = Awaited<ReturnType<typeof unzip>>;
