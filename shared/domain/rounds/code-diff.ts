import { z } from 'zod';

const DiffLine = z.object({
  number: z.int(),
  text: z.string(),
  /** Its code differs from the other side's. Comments and layout never count. */
  changed: z.boolean().optional(),
  /** It is among the lines that the diff is about, such as a finding's. */
  flagged: z.boolean().optional(),
});
export type DiffLine = z.infer<typeof DiffLine>;

export const DiffRow = z.object({ before: DiffLine.optional(), after: DiffLine.optional() });
export type DiffRow = z.infer<typeof DiffRow>;

/** Two pieces of code side by side. A path is missing where the file is, or the code. */
export const CodeDiff = z.object({
  beforePath: z.string().optional(),
  afterPath: z.string().optional(),
  /** Runs of rows, between which lines are left out. None when the code is the same. */
  hunks: z.array(z.array(DiffRow)),
  /** Changed lines on each side, shown or not. */
  added: z.int(),
  removed: z.int(),
  /** Rows that were cut from the end of a very long diff. */
  omitted: z.int().optional(),
});
export type CodeDiff = z.infer<typeof CodeDiff>;
