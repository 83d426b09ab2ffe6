import { z } from 'zod';
import { keysOf, line, oneOf, requiredLine, text } from '#shared/domain/common/fields.ts';
import { Location } from '#shared/domain/sources/location.ts';

/** Worst first. */
export const verdicts = {
  invalid: { label: 'Invalid', meaning: 'A counterexample breaks it.' },
  inconclusive: { label: 'Inconclusive', meaning: 'Neither proved nor refuted, for the reason given.' },
  valid: { label: 'Valid', meaning: 'Proved, under the stated assumptions.' },
  inapplicable: { label: 'Inapplicable', meaning: 'What it describes never happens in this contract.' },
} as const;
export type Verdict = keyof typeof verdicts;
export const Verdict = oneOf(keysOf(verdicts));

export const violationLabels = { breach: 'Breaches ERC-20', surprise: 'Legal but surprising' } as const;
export type Violation = keyof typeof violationLabels;

const sentence = line(5000);

export const Counterexample = z.object({
  /** From deployment to the failure. `caller` is absent from a step that is no call. */
  steps: z
    .array(z.object({ caller: line().optional(), action: sentence, outcome: sentence.optional() }))
    .max(1000),
  /** What the property speaks of, around the last step. */
  values: z
    .array(z.object({ name: line(), before: sentence.optional(), after: sentence }))
    .max(1000)
    .default([]),
  /** Whether the steps were run on an EVM, and did break the property. */
  replayed: z.boolean().default(false),
  foundryTest: text.optional(),
});
export type Counterexample = z.infer<typeof Counterexample>;

/** A verdict on one property of one contract. */
export const ModelCheckerResult = z.object({
  contract: requiredLine(),
  function: line(),
  /** Its name, such as `transfer-credits-recipient`. */
  property: requiredLine(),
  /** What it says. */
  statement: sentence.optional(),
  verdict: Verdict,
  violation: z.enum(keysOf(violationLabels)).optional(),
  /** What is wrong, or why it is inconclusive or inapplicable. */
  reason: sentence.optional(),
  /** What the proof rests on. */
  assumptions: z.array(sentence).max(50).optional(),
  /** A choice that the property leaves open, and that integrators should know of. */
  note: sentence.optional(),
  counterexample: Counterexample.optional(),
  location: Location.optional(),
});
export type ModelCheckerResult = z.infer<typeof ModelCheckerResult>;

export const UNREPLAYED =
  'The SMTChecker reports a violation if a contract that it calls misbehaves, which could not be replayed on an EVM.';

/** An inconclusive result with a trace: a solver says that it fails, and no run has shown that. */
export const isUnconfirmed = ({
  verdict,
  counterexample,
}: Pick<ModelCheckerResult, 'verdict' | 'counterexample'>) =>
  verdict === 'inconclusive' && counterexample !== undefined;

export const tally = (results: readonly { verdict: Verdict }[]) =>
  keysOf(verdicts)
    .map((verdict) => ({ verdict, count: results.filter((result) => result.verdict === verdict).length }))
    .filter(({ count }) => count > 0);

/** Such as "2 invalid, 54 valid". */
export const tallyText = (results: readonly { verdict: Verdict }[]) =>
  tally(results)
    .map(({ verdict, count }) => `${count} ${verdict}`)
    .join(', ');

export const stepText = ({ caller, action, outcome }: Counterexample['steps'][number]) =>
  `${caller ? `${caller} calls ` : ''}${action}${outcome ? ` → ${outcome}` : ''}`;

export const valueText = ({ name, before, after }: Counterexample['values'][number]) =>
  before === undefined || before === after ? `${name} = ${after}` : `${name}: ${before} → ${after}`;

/** Plain lines, for a terminal or a block of code. */
export const counterexampleLines = ({ steps, values }: Counterexample) => [
  ...steps.map((step, index) => `${index + 1}. ${stepText(step)}`),
  ...(values.length > 0 ? ['', ...values.map(valueText)] : []),
];

/** A block of code whose fence no text of the client's can close. */
export function counterexampleMarkdown(counterexample: Counterexample): string {
  const body = counterexampleLines(counterexample).join('\n');
  const fence = '`'.repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${body}\n${fence}`;
}
