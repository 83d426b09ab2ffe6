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
 * Opens a zip, and gives a function that parses its XML files by path. Only those are unpacked, within the
 * limit for one import. yauzl stops an entry that grows past the size that it declares.
 */
export async function xmlPartsOf(bytes: Buffer): Promise<(path: string) => Promise<XmlElement | undefined>> {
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

  return async (path) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry) return undefined;
    unpacked += entry.uncompressedSize;
    if (unpacked > limits.importBytes)
      throw tooLarge(
        `The workbook unpacks to more than the limit of ${formatBytes(limits.importBytes)} for an import`,
      );
    return open(entry)
      .then(buffer)
      .then(decodeText)
      .then(parseXml)
      .catch(damaged(`The workbook's part ${path}`));
  };
}
