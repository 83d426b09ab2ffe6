import { z } from 'zod';

/** A declaration or a statement that a result points at. */
export const Element = z.object({
  type: z.string(),
  name: z.string(),
  source_mapping: z.object({ filename_short: z.string(), start: z.int(), length: z.int() }).partial(),
  type_specific_fields: z
    .object({
      signature: z.string().optional(),
      get parent() {
        return Element.nullish();
      },
    })
    .optional(),
  additional_fields: z.object({ underlying_type: z.string().optional() }).optional(),
});
export type Element = z.infer<typeof Element>;

const Result = z.object({ check: z.string(), confidence: z.string(), elements: z.array(Element) });
export type Result = z.infer<typeof Result>;

/** What `slither --json` writes. */
export const Report = z.object({
  success: z.boolean(),
  error: z.string().nullable(),
  results: z.object({ detectors: z.array(Result).default([]) }),
});
