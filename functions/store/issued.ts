import type { Host } from '#functions/integrations/host.ts';
import type { RenderedFormat } from '#shared/domain/reports/report.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';

/** A file made from a version, with the names as it prints them. */
export interface IssuedFile {
  pid: string;
  sha256: string;
  version: number;
  format: RenderedFormat;
  firm: string;
  project: string;
}

/** In its project's partition, so that it is purged with it. */
export const issuedFiles = entity<IssuedFile, 'pid' | 'sha256'>({
  table: 'projects-reports',
  key: ({ pid, sha256 }) => ({ pk: projectPartition(pid), sk: `issued#${sha256}` }),
  indexes: ({ pid, sha256 }) => ({ gsi2: { pk: `issued#${sha256}`, sk: pid } }),
});

export const filesWithHash = (host: Host, sha256: string) =>
  allOf(issuedFiles.list(host, { pk: `issued#${sha256}`, index: 'gsi2' }));
