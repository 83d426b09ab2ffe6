import { z } from 'zod';
import { email, keysOf, line, oneOf, requiredLine, text } from '#shared/domain/common/fields.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { Location, splitFile } from '#shared/domain/sources/location.ts';
import { rootOf, selectedSources } from '#shared/domain/sources/source.ts';
import { Counterexample } from './proof.ts';

/** What an auditor has made of a request. What testing made of it is its `outcome`. */
export const requestStatuses = {
  pending: { label: 'Pending', meaning: 'Nobody has judged it yet.' },
  valid: { label: 'Valid', meaning: 'The contract is meant to have this property.' },
  invalid: {
    label: 'Invalid',
    meaning: 'The contract is not meant to have it. Later runs raise no finding for it.',
  },
  published: { label: 'Published', meaning: 'It goes into the report, with its outcome.' },
} as const;
export type RequestStatus = keyof typeof requestStatuses;
export const RequestStatus = oneOf(keysOf(requestStatuses));

/** Worst first. */
export const outcomeLabels = { broken: 'Broken', untested: 'Not tested', held: 'Held' } as const;
export type TestOutcome = keyof typeof outcomeLabels;

export const propertyKinds = {
  access: 'Access',
  conservation: 'Conservation',
  once: 'Happens once',
  token: 'Token',
  custom: "Auditor's",
} as const;
export type PropertyKind = keyof typeof propertyKinds;

export const FunctionCalls = z.object({ function: line(5000), made: z.int(), succeeded: z.int() });
export type FunctionCalls = z.infer<typeof FunctionCalls>;

/** A property of a contract, with what became of it on the EVM. */
export const AutotestRequest = z.object({
  /** The same in every run that proposes the property. */
  rid: requiredLine(100),
  contract: requiredLine(),
  kind: z.enum(keysOf(propertyKinds)),
  statement: requiredLine(5000),
  /** The Solidity of an auditor's own property. */
  expression: text.optional(),
  /** The file of `contract`, where that is a set-up of the client's from which forge tests the property. */
  setUp: line(2000).optional(),
  status: RequestStatus.default('pending'),
  outcome: z.enum(keysOf(outcomeLabels)),
  /** How often it was put to the test. */
  trials: z.int().nonnegative(),
  /** How the fuzzer fared with each function that writes what the property reads, or from a `setUp`, with all. */
  calls: z.array(FunctionCalls).max(1000).optional(),
  /** Why it was not tested. */
  reason: line(5000).optional(),
  /** One for each function that breaks it, shortest first. */
  counterexamples: z.array(Counterexample).max(10).default([]),
  location: Location.optional(),
});
export type AutotestRequest = z.infer<typeof AutotestRequest>;

/** A request as its project keeps it: the latest run's result, under the auditors' status. */
export const StoredRequest = AutotestRequest.extend({
  pid: z.string(),
  /** The task that last tested it. */
  tid: z.string().optional(),
  /** The auditor who wrote it. */
  author: email.optional(),
  createdAt: z.string(),
  updatedAt: z.string(),
  rev: z.int(),
});
export type StoredRequest = z.infer<typeof StoredRequest>;

/** In an expression, this stands for each account in turn. */
export const ANY_ACCOUNT = 'anyone';

/** The expression is pasted into the contract, so it must not be able to end its own brackets. */
function isOneExpression(source: string): boolean {
  const code = source.replace(/"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g, '0');
  let depth = 0;
  for (const bracket of code.match(/[()]/g) ?? []) {
    depth += bracket === '(' ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0 && !/[;{}"']|\/[/*]/.test(code);
}

export const OwnProperty = z.object({
  contract: requiredLine(200).regex(/^[A-Za-z_$][\w$]*$/, 'Must be the name of a contract, such as Vault'),
  expression: z
    .string()
    .trim()
    .min(1, 'Required')
    .max(2000, { abort: true })
    .refine(
      isOneExpression,
      'Must be one Solidity expression, with matching brackets and no semicolon or comment',
    ),
  setUp: AutotestRequest.shape.setUp,
  /** What it means, in words. */
  statement: line(2100).optional(),
});
export type OwnProperty = z.infer<typeof OwnProperty>;

/** What the server tells the checks. */
export const SuppliedRequests = z
  .object({ own: z.array(OwnProperty.extend({ rid: z.string() })), invalid: z.array(z.string()) })
  .default({ own: [], invalid: [] });
export type SuppliedRequests = z.infer<typeof SuppliedRequests>;

/** The result file that holds a request: one for each Solidity file, named after it. */
export const resultFileOf = ({ location, contract }: AutotestRequest) =>
  `/json/${location?.file.split(/[/:]/).at(-1) ?? `${contract}.sol`}.json`;

const outcomes = keysOf(outcomeLabels);
export const worstFirst = (a: AutotestRequest, b: AutotestRequest) =>
  outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome) ||
  a.contract.localeCompare(b.contract) ||
  a.statement.localeCompare(b.statement);

/** Such as "Held in 1,204 trials". Testing proves nothing, so it never says more. */
export function outcomeText({ outcome, trials }: Pick<AutotestRequest, 'outcome' | 'trials'>): string {
  if (outcome !== 'held') return outcomeLabels[outcome];
  return `Held in ${trials.toLocaleString('en-US')} ${trials === 1 ? 'trial' : 'trials'}`;
}

/** Such as "join 0 of 412, leave 380 of 401". */
export const callsText = (calls: readonly FunctionCalls[]) =>
  calls
    .map(
      (each) =>
        `${each.function} ${each.succeeded.toLocaleString('en-US')} of ${each.made.toLocaleString('en-US')}`,
    )
    .join(', ');

const untested = (request: StoredRequest, reason: string): StoredRequest => ({
  ...request,
  outcome: 'untested',
  trials: 0,
  calls: undefined,
  counterexamples: [],
  reason,
});

/** The requests as they bear on the selected sources. An auditor's own outlives its source, but its result does not. */
export function currentRequests(stored: readonly StoredRequest[], { sources }: Pick<Project, 'sources'>) {
  const roots = new Set<string | undefined>(selectedSources(sources).map(rootOf));
  return stored.flatMap((request) => {
    const { author, location, outcome, calls } = request;
    if (!roots.has(splitFile(location?.file ?? '').root)) {
      if (author === undefined) return [];
      return location ? untested(request, 'It has not been run on the selected sources.') : request;
    }
    return outcome === 'held' && !calls
      ? untested(request, 'Its run did not record which calls succeeded. Run the check again.')
      : request;
  });
}

export const autotestIntroduction =
  'Each of these properties was tested with generated sequences of calls on an EVM. One that held in every trial has not been proved. One is “not tested” if a function that writes what it reads never got to do so. For a property of a whole system, the calls to every function are given.';

/** A statement's text and code by turns. Code is what stands between backticks. */
export const statementRuns = (statement: string) =>
  statement.split('`').flatMap((text, index) => (text ? { text, code: index % 2 === 1 } : []));

export const ownStatement = ({ expression, statement }: OwnProperty) =>
  statement || `\`${expression.replace(/\s+/g, ' ')}\` always holds.`;
