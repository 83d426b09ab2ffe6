import type { Value } from '#functions/engines/evm/chain/abi.ts';
import { MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import type { Suite } from './property.ts';
import { type Failure, Sequence } from './sequence.ts';
import { type Step, type Target, transactionOf, USERS, wordsIn } from './target.ts';

const MAX_REPLAYS = 1500;

/** The function at fault. A property that is broken from the start has none. */
export const culpritOf = <Reading>({ steps }: Failure<Reading>) => steps.at(-1)?.move;

/** Drops the calls without which the last one still runs as it did, going by its count of instructions. */
export function essenceOf({ chain }: Target, steps: Step[]): Step[] {
  function pathOf(tried: Step[]): number {
    const snapshot = chain.snapshot();
    const lengths = tried.map((step) => {
      const { work } = chain;
      chain.wait(step.wait);
      return chain.call(transactionOf(step)).ok ? chain.work - work : -1;
    });
    chain.revert(snapshot);
    return lengths.at(-1) ?? 0;
  }
  const path = pathOf(steps);
  if (pathOf(steps.slice(-1)) === path) return steps.slice(-1);
  let kept = steps;
  for (let at = steps.length - 2; at >= 0; at--)
    if (pathOf(kept.toSpliced(at, 1)) === path) kept = kept.toSpliced(at, 1);
  return kept;
}

/** Numbers that are easier to read than this one. */
function rounder(number: bigint): bigint[] {
  const magnitude = 10n ** BigInt(number.toString().length - 1);
  const choices = [1n, 100n, 10n ** 18n, magnitude, (number / magnitude) * magnitude];
  return [...new Set(choices)].filter((choice) => choice < number);
}

const replaced = (value: Value, from: bigint, to: bigint): Value =>
  Array.isArray(value) ? value.map((each) => replaced(each, from, to)) : value === from ? to : value;

function* shorter(steps: Step[]): Generator<Step[]> {
  for (let size = steps.length; size >= 1; size = size > 3 ? Math.ceil(size / 2) : size - 1)
    for (let at = 0; at + size <= steps.length; at += size > 3 ? size : 1) {
      const rest = steps.toSpliced(at, size);
      yield rest;
      // The time that the dropped calls let pass may be all that they were needed for.
      const [next, wait] = [rest[at], steps.slice(at, at + size).reduce((sum, step) => sum + step.wait, 0n)];
      if (next && wait > 0n) yield rest.with(at, { ...next, wait: next.wait + wait });
    }
}

function* plainer(steps: Step[], { world, insiders }: Target): Generator<Step[]> {
  const everywhere = (from: bigint, to: bigint) =>
    steps.map((step) => ({
      ...step,
      value: step.value === from ? to : step.value,
      args: step.args.map((arg) => replaced(arg, from, to)),
    }));
  for (const [at, step] of steps.entries()) {
    if (step.wait > 0n) yield steps.with(at, { ...step, wait: 0n });
    // Another holder may already have what an earlier call gave this one.
    for (const other of steps.slice(0, at))
      if (other.from !== step.from && [...USERS, ...insiders].includes(step.from))
        yield* [...shorter(steps.with(at, { ...step, from: other.from }))].filter(
          ({ length }) => length === steps.length - 1,
        );
    for (const number of [step.value, ...wordsIn(step.args)].filter(
      (word) => word > 1n && word < MAX_WORD && !world.names.has(word),
    ))
      for (const round of rounder(number)) yield everywhere(number, round);
  }
}

/** The shortest and plainest sequence that can be found to break the same property in the same function. */
export function shrink<Reading>(
  target: Target,
  suite: Suite<Reading>,
  failure: Failure<Reading>,
  deadline: number,
): Failure<Reading> {
  const alone = { ...suite, properties: [failure.property] };
  function replay(steps: Step[]) {
    const sequence = new Sequence(target, alone);
    for (const step of steps) if (sequence.failures.length === 0) sequence.add(step);
    const [found] = sequence.finish();
    const isSame =
      found &&
      (!failure.property.judge || found.steps.length === 0 || culpritOf(found) === culpritOf(failure));
    return isSame ? found : undefined;
  }

  let [best, replays] = [failure, 0];
  function improves(candidates: Iterable<Step[]>): boolean {
    for (const steps of candidates) {
      if (replays++ >= MAX_REPLAYS || Date.now() >= deadline) return false;
      const found = replay(steps);
      if (!found) continue;
      best = found;
      return true;
    }
    return false;
  }
  while (improves(shorter(best.steps)) || improves(plainer(best.steps, target)));
  return best;
}
