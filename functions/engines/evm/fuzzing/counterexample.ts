import { addressText, callText, numberText } from '#functions/engines/evm/chain/call-text.ts';
import { callExpression, comment, foundryTest } from '#functions/engines/evm/chain/foundry.ts';
import type { Action } from '#functions/engines/evm/chain/world.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { Counterexample } from '#shared/domain/proofs/proof.ts';
import type { Failure } from './sequence.ts';
import { type Step, type Target, transactionOf } from './target.ts';

const MAX_TEXT = 2000;

function stepText({ world: { names }, address }: Target, { move: { to, entry }, args, value }: Step): string {
  const owner = to === address ? '' : `${addressText(to, names)}.`;
  return `${owner}${callText(entry, args, names, value)}`.slice(0, MAX_TEXT);
}

function waitText(seconds: bigint): string {
  const [unit, size] =
    seconds % 86_400n === 0n ? ['day', 86_400n] : seconds % 3600n === 0n ? ['hour', 3600n] : ['second', 1n];
  return `Wait ${countOf(Number(seconds / size), unit)}`;
}

function testOf<Reading>(target: Target, { property, breach }: Failure<Reading>, steps: Step[]): string {
  const noteOf = (step: Step) =>
    `${addressText(step.from, target.world.names)} calls ${stepText(target, step)}`;
  const waitOf = ({ wait }: Step): Action[] => (wait > 0n ? [{ kind: 'wait', seconds: wait }] : []);
  const reads = (moment: 'before' | 'after') =>
    breach.evidence.flatMap((each, index) =>
      each[moment] === undefined ? [] : `uint256 ${moment}${index} = ${each.code};`,
    );
  const last = steps.at(-1);
  const ending = last && [
    ...waitOf(last),
    ...reads('before'),
    comment(noteOf(last)),
    `bool ok = ${callExpression(transactionOf(last))};`,
  ];
  return foundryTest({
    title: property.statement,
    setUp: target.world.actions,
    test: [
      ...steps
        .slice(0, -1)
        .flatMap((step) => [...waitOf(step), { ...transactionOf(step), note: noteOf(step) }]),
      ...(ending ?? []),
      ...reads('after'),
      ...(breach.preparation ?? []),
      comment(breach.detail),
    ],
    holds: breach.condition,
  });
}

/** A failure in words, from deployment on. `staging` says what else was done before the first call. */
export function counterexampleOf<Reading>(
  target: Target,
  failure: Failure<Reading>,
  staging: string[],
): Counterexample {
  const { world, artifact, setUp } = target;
  const steps = [...failure.steps, ...(failure.breach.sequel ?? [])];
  return {
    steps: [
      ...setUp.map(({ entry, args }) => ({
        caller: 'deployer',
        action: callText({ ...entry, name: entry.name || `new ${artifact.name}` }, args, world.names).slice(
          0,
          MAX_TEXT,
        ),
      })),
      ...staging.map((action) => ({ action })),
      ...steps.flatMap((step) => [
        ...(step.wait > 0n ? [{ action: waitText(step.wait) }] : []),
        { caller: addressText(step.from, world.names), action: stepText(target, step) },
      ]),
    ],
    values: failure.breach.evidence.map(({ name, before, after, isAddress }) => {
      const format = (value: bigint) => (isAddress ? addressText(value, world.names) : numberText(value));
      return { name, before: before === undefined ? undefined : format(before), after: format(after) };
    }),
    replayed: true,
    foundryTest: testOf(target, failure, steps),
  };
}
