import type { AuditedPart } from '#functions/engines/deployed/compare.ts';
import { partsOf } from '#functions/engines/deployed/parts.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { filesOf, readPacked } from '#functions/store/packs.ts';
import { getContent, type StoredVersion } from '#functions/store/reports.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { fileId, splitFile } from '#shared/domain/sources/location.ts';

const CONTRACT_FILE = /\.(sol|vyi?|yul)$/i;
const READS_AT_ONCE = 16;

/** The contracts of the sources that a version covered. One is in scope if the version has its file's checksum. */
export async function auditedParts(host: Host, header: StoredVersion): Promise<AuditedPart[]> {
  const scope = (await getContent(host, header)).checksums.filter(({ path }) => CONTRACT_FILE.test(path));
  if (scope.length === 0) throw conflict(`Version ${header.version} has no Solidity or Vyper file in scope`);
  const checksums = new Map(scope.map(({ id, checksum }) => [id, checksum]));

  const parts: AuditedPart[][] = [];
  for (const source of new Set(scope.flatMap(({ id }) => splitFile(id).root ?? []))) {
    const files = [...((await filesOf(host, source))?.values() ?? [])];
    const contracts = files.filter(({ path }) => CONTRACT_FILE.test(path));
    for (const chunk of chunksOf(contracts, READS_AT_ONCE)) {
      const reads = chunk.map(async (file) => {
        const id = fileId(source, file.path);
        const inScope = checksums.get(id) === file.sha256 && checksums.delete(id);
        const text = decodeText(await readPacked(host, source, file));
        return partsOf(file.path, text).map((part) => ({ ...part, source, inScope }));
      });
      parts.push(...(await Promise.all(reads)));
    }
  }
  const [lost] = checksums.keys();
  if (lost) throw conflict(`${splitFile(lost).path} is no longer stored as version ${header.version} had it`);
  return parts.flat();
}
