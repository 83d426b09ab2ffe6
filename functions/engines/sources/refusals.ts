import { countOf, truncate } from '#shared/domain/common/format.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, messageOf, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';

/** An entry's name for a message. The name is a stranger's, so it is cut short and shows its controls. */
export const quoted = (name: string) =>
  `"${truncate(name, 200).replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))}"`;

export const corrupt = (cause: string, entry?: string) =>
  invalid(`The archive is corrupt or truncated${entry ? ` at ${quoted(entry)}` : ''}: ${cause}`);

/** What a parser throws is the archive's fault. A failure of the disk is not, and may be retried. */
export function blameArchive(error: unknown, entry?: string): unknown {
  const isSystemError = error instanceof Error && 'syscall' in error;
  return error instanceof Refusal || isSystemError ? error : corrupt(messageOf(error), entry);
}

export const tooMany = (noun: 'file' | 'folder') =>
  tooLarge(`The source has more than the limit of ${countOf(limits.sourceFiles, noun)}`);

export const unpacksTooLarge = (entry?: string) =>
  tooLarge(
    `The source unpacks to more than the limit of ${formatBytes(limits.unpackedSourceBytes)}` +
      (entry ? `, reached at ${quoted(entry)}` : ''),
  );

export function checkPackedSize(name: string, size: number): void {
  if (size <= limits.packedSourceBytes) return;
  throw tooLarge(`${quoted(name)} is larger than the limit of ${formatBytes(limits.packedSourceBytes)}`);
}
