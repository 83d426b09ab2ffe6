import { z } from 'zod';
import { keysOf, rev } from '#shared/domain/common/fields.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';
import { Severity } from '#shared/domain/findings/severity.ts';
import type { Location } from '#shared/domain/sources/location.ts';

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
  nmap: 'Nmap',
  weaudit: 'weAudit',
  assay: 'Assay JSON',
  csv: 'CSV',
  xlsx: 'Excel',
  markdown: 'Markdown',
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
  /** Why it was added though it may be known, or what else a reader should know of it. */
  remark: z.string().optional(),
});
export type Brief = z.infer<typeof Brief>;

/** What a project remembers of an imported finding, to tell a change in the file from an auditor's own edit. */
export interface Sighting {
  /** The name of the file that it came in, and the ID that it had there. */
  file: string;
  rowId?: string;
  /** A digest of the code that the file quoted. */
  code?: string;
  severity: Severity | null;
  locations: Location[];
  /** A digest of each field that the file gave, and of the evidence at each target. */
  fields: Record<string, string>;
  targets: Record<string, string>;
}

const Difference = z.object({ field: z.string(), was: z.string(), now: z.string() });
export type Difference = z.infer<typeof Difference>;

const OfferAction = z.enum(['extend', 'update', 'overwrite', 'evidence', 'reopen', 'resolve']);
export type OfferAction = z.infer<typeof OfferAction>;

/** Something that the import can do to a finding which the project has. */
const Offer = z.object({
  action: OfferAction,
  label: z.string(),
  /** Whether it is done unless the confirmation says otherwise. Once imported, whether it was done. */
  chosen: z.boolean(),
  differences: z.array(Difference),
});

/** Which offers to take: by `{action}:{fid}` for one, or by `{action}` for all of a kind. */
export const Choices = z.record(z.string().max(120), z.boolean());
export type Choices = z.infer<typeof Choices>;

export const choiceOf = (choices: Choices, action: OfferAction, fid: string): boolean | undefined =>
  choices[`${action}:${fid}`] ?? choices[action];

const Known = Brief.extend({
  fid: z.string(),
  state: z.enum(['open', 'resolved', 'dismissed', 'deleted']),
  offers: z.array(Offer).default([]),
});
export type Known = z.infer<typeof Known>;

/** A preview counts everything, and lists this many of each kind. */
export const PREVIEW_ROWS = 500;

const counted = <T extends z.ZodType>(item: T) =>
  z.object({ count: z.int(), first: z.array(item) }).prefault({ count: 0, first: [] });

export const ImportPreview = z.object({
  format: z.enum(keysOf(importFormats)),
  added: counted(Brief),
  /** Those that the project has, and of which the file says nothing new. */
  matched: counted(Known),
  changed: counted(Known),
  /** Resolved findings that the scanner still detects. */
  stillPresent: counted(Known),
  /** Open findings of the same tool that the file no longer has, at all or at some targets. */
  gone: counted(Known),
  skipped: counted(Remark),
  warnings: counted(Remark),
  /** How many of the added findings will wait for triage. */
  forTriage: z.int(),
  /** How many of the project's findings the chosen offers change, and how many follow their code to other lines. */
  updated: z.int().default(0),
  moved: z.int().default(0),
  /** How many hosts, services and URLs are new to a pentest's inventory. */
  targets: z.int().default(0),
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
  /** When the preview was made. */
  previewed: z.int().optional(),
  keepCredentials: z.boolean().optional(),
  choices: Choices.optional(),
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
