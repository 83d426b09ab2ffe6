import { z } from 'zod';
import { Finding } from '#shared/domain/findings/finding.ts';
import { LineRange } from '#shared/domain/sources/reading.ts';

/** A function or modifier and its lines. In Solidity its name includes its contract's, as in `Pair.swap`. */
export const FunctionLines = z.object({ name: z.string(), start: z.int(), end: z.int() });
export type FunctionLines = z.infer<typeof FunctionLines>;

/** A file of other code: its path in a library's package, or in a project's `source`. */
const Elsewhere = z.object({ path: z.string(), source: z.string().optional() });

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
  ...Elsewhere.partial().shape,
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

/** What cloc2 leaves the server to look up. */
export const FileMarks = z.object({ file: z.string(), marks: z.array(z.string().max(20)) });
export type FileMarks = z.infer<typeof FileMarks>;

/** From 0 to 1. */
const share = z.number().min(0).max(1);

export const FunctionMatch = FunctionLines.extend({
  file: z.string(),
  similarity: share,
  /** A library's `code` comes along, as no project holds it. */
  match: FunctionLines.extend({ ...Elsewhere.shape, code: z.string().optional() }).optional(),
  /** It has the code through which the other project was hacked. */
  flaw: z.boolean().optional(),
});
export type FunctionMatch = z.infer<typeof FunctionMatch>;

export const ContractMatch = z.object({
  name: z.string(),
  file: z.string(),
  similarity: share,
  /** The name of the contract that it resembles. */
  match: z.string().optional(),
  functions: z.array(FunctionMatch),
});
export type ContractMatch = z.infer<typeof ContractMatch>;

/** A library or project whose contracts resemble the source's. The closest comes first. */
export const SimilarProject = z.object({ ...origin, similarity: share, contracts: z.array(ContractMatch) });
export type SimilarProject = z.infer<typeof SimilarProject>;

/** A function's normalised instructions, each with its line counted from the function's first. */
export const CompiledFunction = FunctionLines.extend({
  /** Absent for one that is inherited from a package which the source only imports. */
  file: z.string().optional(),
  ops: z.array(z.int32()),
  lines: z.array(z.int()),
});
export type CompiledFunction = z.infer<typeof CompiledFunction>;

export const CompiledContract = z.object({
  name: z.string(),
  file: z.string(),
  functions: z.array(CompiledFunction),
});
export type CompiledContract = z.infer<typeof CompiledContract>;

/** A function of another project, which is nameless to a viewer who can't open that project. */
const Counterpart = z.object({
  similarity: share,
  pid: z.string().optional(),
  project: z.string().optional(),
  match: FunctionLines.extend(Elsewhere.shape).optional(),
});

/** A valid finding that another project has on nearly the same function. */
export const Memory = Counterpart.extend({
  finding: Finding.pick({
    fid: true,
    title: true,
    severity: true,
    status: true,
    description: true,
  }).optional(),
});
export type Memory = z.infer<typeof Memory>;

export const RememberedFunction = FunctionLines.extend({
  memories: z.array(
    Memory.extend({ /** The finding here that was made from it. */ adoptedAs: z.string().optional() }),
  ),
});
export type RememberedFunction = z.infer<typeof RememberedFunction>;

/** A project that holds an incident's flawed function, or nearly. */
export const Exposure = Counterpart.extend({
  /** The flawed function's name in the incident. */
  flawed: z.string(),
  /** The very lines at fault are there, names aside. If not, they may have been fixed. */
  hasFlawedLines: z.boolean(),
  client: z.string().optional(),
  /** For a nameless one: whether anyone has been told. */
  told: z.boolean().optional(),
  /** Who answers for a project that the viewer can't open. */
  ask: z.array(z.string()).optional(),
});
export type Exposure = z.infer<typeof Exposure>;

export const percent = (share: number) => `${Math.floor(share * 100)}%`;

export const originLabel = ({ kind, name, version }: Pick<Copy, 'kind' | 'name' | 'version'>) =>
  name === undefined
    ? `A ${kind === 'hacked' ? 'hacked ' : ''}project that you can't open`
    : [name, version].filter(Boolean).join(' ');
