import { z } from 'zod';
import { findingFields, toolFields } from './finding.ts';

/** A finding as a check raises it, located at the statements at fault. */
export const ToolFinding = z.object({
  ...findingFields.pick({
    title: true,
    severity: true,
    category: true,
    description: true,
    recommendation: true,
    locations: true,
  }).shape,
  ...findingFields.pick({ confidence: true, impact: true, references: true }).partial().shape,
  ...toolFields.shape,
});
export type ToolFinding = z.infer<typeof ToolFinding>;

export const LineCount = z.object({
  file: z.string(),
  language: z.string(),
  code: z.int(),
  comment: z.int(),
  blank: z.int(),
});
export type LineCount = z.infer<typeof LineCount>;

/** Something that limits an analysis, such as a file that won't compile or a substituted dependency. */
export const CheckWarning = z.object({ file: z.string().optional(), reason: z.string() });
export type CheckWarning = z.infer<typeof CheckWarning>;

/** What a check produces: a list for each kind of result that it has. */
export const CheckOutput = z.object({
  findings: z.array(ToolFinding),
  cloc: z.array(LineCount).optional(),
  warnings: z.array(CheckWarning).optional(),
});
export type CheckOutput = z.infer<typeof CheckOutput>;

export const ResultKind = CheckOutput.keyof();
export type ResultKind = z.infer<typeof ResultKind>;
