import { z } from 'zod';
import { keysOf, rev } from '#shared/domain/common/fields.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';
import { Severity } from '#shared/domain/findings/severity.ts';

export const importFormats = {
  slither: 'Slither',
  aderyn: 'Aderyn',
  mythril: 'Mythril',
  sarif: 'SARIF',
  semgrep: 'Semgrep',
  burp: 'Burp Suite',
  zap: 'ZAP',
  nessus: 'Nessus',
  nuclei: 'Nuclei',
  weaudit: 'weAudit',
  assay: 'Assay JSON',
  csv: 'CSV',
  xlsx: 'Excel',
} as const;
export type ImportFormat = keyof typeof importFormats;

export const exportFormats = {
  json: { label: 'JSON', contentType: 'application/json' },
  csv: { label: 'CSV', contentType: 'text/csv; charset=utf-8' },
  md: { label: 'Markdown', contentType: 'text/markdown; charset=utf-8' },
  sarif: { label: 'SARIF', contentType: 'application/sarif+json' },
} as const;
export type ExportFormat = keyof typeof exportFormats;

export const exportName = (projectName: string, format: ExportFormat) => `${projectName} findings.${format}`;

/** Why something was skipped or needs a look. `place` is a line, a row or a JSON path. */
export const Remark = z.object({ place: z.string(), reason: z.string() });
export type Remark = z.infer<typeof Remark>;

const Brief = z.object({
  title: z.string(),
  severity: Severity.nullable(),
  /** Its first location, and how many it has. */
  where: z.string(),
  places: z.int(),
});
export type Brief = z.infer<typeof Brief>;

/** A preview counts everything, and lists this many of each kind. */
export const PREVIEW_ROWS = 500;

const counted = <T extends z.ZodType>(item: T) => z.object({ count: z.int(), first: z.array(item) });

export const ImportPreview = z.object({
  format: z.enum(keysOf(importFormats)),
  added: counted(Brief),
  /** Those that the project already has. They stay as they are. */
  matched: counted(Brief.extend({ fid: z.string(), state: z.enum(['open', 'dismissed', 'deleted']) })),
  skipped: counted(Remark),
  warnings: counted(Remark),
  /** How many of the added findings will wait for triage. */
  forTriage: z.int(),
});
export type ImportPreview = z.infer<typeof ImportPreview>;

export const Import = z.object({
  pid: z.string(),
  id: z.string(),
  name: z.string(),
  size: z.int(),
  status: z.enum(['uploading', 'reading', 'ready', 'confirmed', 'storing', 'imported', 'failed']),
  /** From `ready` on. Once `imported`, it says what was done. */
  preview: ImportPreview.optional(),
  error: z.string().optional(),
  creator: z.string(),
  created: z.int(),
  rev,
});
export type Import = z.infer<typeof Import>;

/** Whether a worker has it in hand. */
export const isUnderway = ({ status }: Import) => ['reading', 'confirmed', 'storing'].includes(status);

export function checkImportSize(size: number): void {
  if (size > limits.importBytes)
    throw tooLarge(`The file is larger than the limit of ${formatBytes(limits.importBytes)} for an import`);
}
