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

/** How one check stands on a project's present scope, over all its runs. */
export const CheckStanding = z.object({
  checkId: z.string(),
  /** Its newest run that succeeded, or else its newest. */
  tid: z.string(),
  state: z.enum(['done', 'incomplete', 'failed', 'running']),
  coverage: Coverage,
  notAnalysed: z.array(NotAnalysed),
});
export type CheckStanding = z.infer<typeof CheckStanding>;

/** As a report version holds it. The reasons are tools' raw messages, and stay inside the firm. */
export const ReportedCheck = CheckStanding.omit({ tid: true }).extend({
  name: z.string(),
  notAnalysed: z.array(NotAnalysed.omit({ reason: true })),
});
export type ReportedCheck = z.infer<typeof ReportedCheck>;

export const standingText = ({ state, coverage }: Pick<CheckStanding, 'state' | 'coverage'>) =>
  state === 'failed' ? 'Failed' : state === 'running' ? 'Not finished' : coverageText(coverage);

/** The warnings that `notAnalysed` doesn't already tell. */
export function otherWarnings({ warnings = [], notAnalysed = [] }: Omit<CheckResults, 'findings'>) {
  const told = new Set(notAnalysed.map(({ file }) => file));
  return warnings.filter(({ gap, file }) => !gap || !(file ? told.has(file) : told.size > 0));
}
