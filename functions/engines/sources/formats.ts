import { constants, gunzipSync } from 'node:zlib';
import { Header } from 'tar';
import { invalid } from '#shared/domain/common/refusal.ts';
import { blameArchive, corrupt, quoted } from './refusals.ts';

/** How much of an upload `formatOf` needs. */
export const HEAD_BYTES = 8192;

const BLOCK = 512;
const ARCHIVE_NAME = /\.(zip|tar|tar\.gz|tgz|gz|rar|7z|xz|txz|bz2|tbz2?|zst)$/i;

/** The first bytes, in hex, of formats that Assay recognises only to name them. */
const UNSUPPORTED = {
  RAR: /^526172211a07/,
  '7z': /^377abcaf271c/,
  xz: /^fd377a585a00/,
  bzip2: /^425a683[1-9](314159265359|177245385090)/,
  zstd: /^28b52ffd/,
};

function isTar(head: Buffer): boolean {
  try {
    return new Header(head).cksumValid;
  } catch {
    // Too short, or with numbers that no tar header has.
    return false;
  }
}

const isEmptyTar = (head: Buffer) => head.length >= 2 * BLOCK && head.every((byte) => byte === 0);

function gunzipHead(head: Buffer): Buffer {
  try {
    return gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    throw blameArchive(error);
  }
}

/** What an upload holds, by its first bytes. Its name matters only when it promises an archive in vain. */
export function formatOf(head: Buffer, name: string): { holds: 'zip' | 'tar' | 'file'; gzipped: boolean } {
  if (isTar(head)) return { holds: 'tar', gzipped: false };
  const magic = head.toString('hex', 0, 10);
  if (/^504b(0304|0506|0708|3030504b)/.test(magic)) return { holds: 'zip', gzipped: false };
  const unsupported = Object.entries(UNSUPPORTED).find(([, pattern]) => pattern.test(magic))?.[0];
  if (unsupported) {
    throw invalid(
      `${quoted(name)} is in ${unsupported} format, which Assay can't read. Upload a zip or a tar.gz`,
    );
  }

  const gzipped = magic.startsWith('1f8b');
  const content = gzipped ? gunzipHead(head) : head;
  const promised = ARCHIVE_NAME.exec(gzipped ? name.replace(/\.gz$/i, '') : name)?.[1];
  if (isTar(content) || (promised && isEmptyTar(content))) return { holds: 'tar', gzipped };
  if (promised) throw corrupt(`${quoted(name)} does not start as a ${promised.toLowerCase()} file does`);
  return { holds: 'file', gzipped };
}
