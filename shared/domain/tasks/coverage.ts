import { z } from 'zod';
import { groupBy } from '#shared/domain/common/figures.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { type CheckResults, type CheckWarning, NotAnalysed } from './check-result.ts';

/** What a run says of its own reach. */
export type Reach = Pick<CheckResults, 'targets' | 'warnings'>;

/** How much of the scope a check has read. `inPart` of the `notAnalysed` files were read, but not fully. */
export const Coverage = z.object({ inScope: z.int(), notAnalysed: z.int(), inPart: z.int() });
export type Coverage = z.infer<typeof Coverage>;

const LEFT_OUT = 'It was not among the files that the run was given.';

/** Results stored without `targets` don't say which warnings are gaps, so each that names a file is taken for one. */
const gapsOf = ({ targets, warnings = [] }: Reach): CheckWarning[] =>
  warnings.filter(({ gap, file }) => gap ?? (!targets && file));

/** Those of `files` that a run did not analyse in full. A file is analysed only if the run says that it was given it. */
export function notAnalysedAmong(files: readonly string[], reach: Reach): NotAnalysed[] {
  const given = new Set(reach.targets ?? files);
  const gaps = groupBy(gapsOf(reach), ({ file = '' }) => file);
  return files.flatMap((file): NotAnalysed | [] => {
    if (!given.has(file)) return { file, reason: LEFT_OUT };
    const own = [...(gaps.get(file) ?? []), ...(gaps.get('') ?? [])];
    const whole = own.find(({ gap }) => gap === 'whole');
    if (whole) return { file, reason: whole.reason };
    return own[0] ? { file, reason: own.map(({ reason }) => reason).join('\n'), inPart: true } : [];
  });
}

export const coverageOf = (inScope: number, notAnalysed: readonly NotAnalysed[]): Coverage => ({
  inScope,
  notAnalysed: notAnalysed.length,
  inPart: notAnalysed.filter(({ inPart }) => inPart).length,
});

/** "Done", or such as "Incomplete: 1 of 4 files in scope not analysed". */
export function coverageText({ inScope, notAnalysed, inPart }: Coverage): string {
  if (notAnalysed === 0) return 'Done';
  const share = (count: number) =>
    `Incomplete: ${count.toLocaleString('en-US')} of ${countOf(inScope, 'file')} in scope`;
  if (inPart === notAnalysed) return `${share(inPart)} analysed only in part`;
  const more = inPart > 0 ? `, and ${inPart.toLocaleString('en-US')} only in part` : '';
  return `${share(notAnalysed - inPart)} not analysed${more}`;
}

/** The first that a reason matches is its cause. */
const causes: [RegExp, string][] = [
  [/is larger than the limit/, 'It, or a file that it imports, is too large to analyse.'],
  [/does not compile|^No Solidity file compiles|^\w+Error\b/, 'It does not compile.'],
  [/^No check reads/, 'No check reads its language.'],
  [/^No check has been started/, 'No check was run on it.'],
  [/^No run of this check/, 'The check did not finish on its source.'],
  [/^It was not among the files|^The run was limited/, 'The check was run on other code only.'],
  [/Cargo does not read it/, 'It is no part of the default build.'],
  [/Cargo could not prepare/, 'Its package could not be built.'],
  [/time limit|ran out of time/, 'The check reached its time limit.'],
  [/needs Solidity 0\.8/, 'The check needs Solidity 0.8.'],
  [/gives no bytecode/, 'The compiler gives no bytecode for it.'],
  [/\bdeploy/i, 'A contract in it could not be deployed for testing.'],
  [/does not behave as a token/, 'A contract in it does not behave as a token.'],
  [
    /was not followed|could not be traced|could not model|too many internal/,
    'The check could not follow some of its code.',
  ],
  [/not looked up|explorer was too slow/, 'A block explorer did not answer.'],
];

/** A reason in words for a client. The reason itself may quote a tool, and with it the firm's machines and settings. */
export const causeOfGap = (reason: string) =>
  causes.find(([pattern]) => pattern.test(reason))?.[1] ?? 'The check could not process it.';

const Gap = NotAnalysed.extend({ cause: z.string() });

/**
 * How one check stands on a project's present scope, over all its runs. The `unchecked` standing is no check's: it has
 * an empty `checkId`, and lists the files for which none of the others answers.
 */
export const CheckStanding = z.object({
  checkId: z.string(),
  /** Its newest run that succeeded, or else its newest. */
  tid: z.string().optional(),
  state: z.enum(['done', 'incomplete', 'failed', 'running', 'unchecked']),
  coverage: Coverage,
  notAnalysed: z.array(Gap),
});
export type CheckStanding = z.infer<typeof CheckStanding>;

/** As a report version holds it. Each file has its cause, and the tools' raw messages stay inside the firm. */
export const ReportedCheck = CheckStanding.omit({ tid: true }).extend({
  name: z.string(),
  notAnalysed: z.array(Gap.omit({ reason: true })),
});
export type ReportedCheck = z.infer<typeof ReportedCheck>;

export const standingText = ({ state, coverage }: Pick<CheckStanding, 'state' | 'coverage'>) =>
  state === 'failed' ? 'Failed' : state === 'running' ? 'Not finished' : coverageText(coverage);

/** The warnings that `notAnalysed` doesn't already tell. */
export function otherWarnings({ warnings = [], notAnalysed = [] }: Omit<CheckResults, 'findings'>) {
  const told = new Set(notAnalysed.map(({ file }) => file));
  return warnings.filter(({ gap, file }) => !gap || !(file ? told.has(file) : told.size > 0));
}
