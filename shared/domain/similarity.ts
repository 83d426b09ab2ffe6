import { z } from 'zod';
import { LineRange } from './reading.ts';

/** Lines of one file. `file` is as in a location, or for a library a path in its package. */
export const Stretch = z.object({ file: z.string(), start: z.int(), end: z.int() });
export type Stretch = z.infer<typeof Stretch>;

/** A function or modifier. Its name includes its contract's, as in `Pair.swap`. */
export const NamedStretch = Stretch.extend({ name: z.string() });
export type NamedStretch = z.infer<typeof NamedStretch>;

/**
 * Where matching code is from. A project is stored as its `pid` alone. Each viewer gets its `name` too, or
 * if they can't open it, neither.
 */
const origin = {
  kind: z.enum(['library', 'project', 'hacked']),
  name: z.string().optional(),
  version: z.string().optional(),
  pid: z.string().optional(),
};

/** The lines of a file that come from one other file. */
export const Copy = z.object({
  ...origin,
  file: z.string().optional(),
  /** Code lines, and those of them in which names or strings differ. */
  lines: z.int(),
  renamed: z.int(),
  ranges: z.array(LineRange),
});
export type Copy = z.infer<typeof Copy>;

/** cloc2's result for a file. `code` is `library` + `earlier` + `new`. */
export const CopyCount = z.object({
  file: z.string(),
  language: z.string(),
  code: z.int(),
  comment: z.int(),
  blank: z.int(),
  library: z.int(),
  /** From earlier projects, a quote's base projects among them. */
  earlier: z.int(),
  new: z.int(),
  newRanges: z.array(LineRange),
  copies: z.array(Copy),
});
export type CopyCount = z.infer<typeof CopyCount>;

/** From 0 to 1. */
const share = z.number().min(0).max(1);

export const FunctionMatch = NamedStretch.extend({
  similarity: share,
  /** A library's `code` comes along, as no project holds it. */
  match: NamedStretch.extend({ code: z.string().optional() }).optional(),
  /** It has the code through which the other project was hacked. */
  flaw: z.boolean().optional(),
});
export type FunctionMatch = z.infer<typeof FunctionMatch>;

export const ContractMatch = z.object({
  name: z.string(),
  file: z.string(),
  similarity: share,
  match: z.object({ name: z.string(), file: z.string() }).optional(),
  functions: z.array(FunctionMatch),
});
export type ContractMatch = z.infer<typeof ContractMatch>;

/** A library or project whose contracts resemble the source's. The closest comes first. */
export const SimilarProject = z.object({ ...origin, similarity: share, contracts: z.array(ContractMatch) });
export type SimilarProject = z.infer<typeof SimilarProject>;

/** A function's normalised instructions, each with its line counted from the function's first. */
export const CompiledFunction = NamedStretch.extend({ ops: z.array(z.int()), lines: z.array(z.int()) });
export type CompiledFunction = z.infer<typeof CompiledFunction>;

export const CompiledContract = z.object({
  name: z.string(),
  file: z.string(),
  functions: z.array(CompiledFunction),
});
export type CompiledContract = z.infer<typeof CompiledContract>;

export const percent = (share: number) => `${Math.floor(share * 100)}%`;

export const originLabel = ({ kind, name, version }: Pick<Copy, 'kind' | 'name' | 'version'>) =>
  name === undefined
    ? `A ${kind === 'hacked' ? 'hacked ' : ''}project that you can't open`
    : [name, version].filter(Boolean).join(' ');
