import { Random } from '#functions/engines/evm/chain/random.ts';
import { CALLS_PER_FUZZ, USUAL } from '#shared/catalogue/fuzzing.ts';
import { Exercise } from './exercise.ts';
import { Generator } from './generator.ts';
import type { Property, Suite } from './property.ts';
import { type Failure, Sequence } from './sequence.ts';
import { culpritOf, essenceOf, shrink } from './shrink.ts';
import { type Move, OUTSIDER, type Step, type Target } from './target.ts';

const MAX_FRESH_CALLS = 16;
/** A property's first few trials are worth keeping, as a new branch is. */
const RARE = 5;
/** A property is usually broken by one function, and seldom by more than this. */
const MAX_CULPRITS = 4;
/** Each culprit's failure is shrunk from this many different sequences, as shrinking can get stuck. */
const SHRINKS_PER_CULPRIT = 3;
/** Ends an execution early when its calls are heavy. Instructions, unlike seconds, are the same in every run. */
const WORK_PER_CALL = 30_000;

export interface Budget {
  seed: number;
  executions: number;
  callsPerExecution: number;
  /** In epoch milliseconds. Only a run that this cuts short can differ from another with the same seed. */
  deadline: number;
}

export const budgetOf = (env: Record<string, string>, deadline: number): Budget => ({
  seed: Number(env.SEED ?? USUAL.seed),
  executions: Number(env.N_EXECUTIONS ?? USUAL.executions),
  callsPerExecution: CALLS_PER_FUZZ * Number(env.FUZZ_PER_EXECUTION ?? USUAL.fuzzPerExecution),
  deadline,
});

export interface Campaign<Reading> {
  /** How often each property was put to the test and held. */
  trials: Map<Property<Reading>, number>;
  failures: Failure<Reading>[];
  exercise: Exercise<Reading>;
  calls: number;
  isCutShort: boolean;
}

/**
 * Fuzzes a target. The calls that it took to reach a new branch are kept, and later sequences put new calls
 * between and after them. Every other execution leaves half the functions out, so that those which undo the others' work don't always get to.
 */
export function fuzz<Reading>(target: Target, suite: Suite<Reading>, budget: Budget): Campaign<Reading> {
  const { chain } = target;
  const random = new Random(budget.seed);
  const generator = new Generator(target, random);
  const exercise = new Exercise(target, suite.properties);
  const campaign: Campaign<Reading> = {
    trials: new Map(),
    failures: [],
    exercise,
    calls: 0,
    isCutShort: false,
  };
  const { trials, failures } = campaign;
  /** By their last function, so that one which seldom succeeds is drawn as often as any. */
  const corpus = new Map<Move | undefined, Step[][]>([[undefined, [[]]]]);
  const keep = (steps: Step[]) =>
    corpus.set(steps.at(-1)?.move, [...(corpus.get(steps.at(-1)?.move) ?? []), steps]);
  const shrinks = new Map<Failure<Reading>, number>();
  let rareTrials = 0;

  function onHeld(property: Property<Reading>): void {
    const count = (trials.get(property) ?? 0) + 1;
    trials.set(property, count);
    if (count <= RARE) rareTrials++;
  }

  function record(found: Failure<Reading>): void {
    const known = failures.filter(({ property }) => property === found.property);
    const twin = known.find((other) => !found.property.judge || culpritOf(other) === culpritOf(found));
    const tries = twin ? (shrinks.get(twin) ?? 0) : 0;
    if (twin ? tries >= SHRINKS_PER_CULPRIT || twin.steps.length <= 1 : known.length >= MAX_CULPRITS) return;
    const shrunk = shrink(target, suite, found, budget.deadline);
    if (!twin) failures.push(shrunk);
    else if (shrunk.steps.length < twin.steps.length) Object.assign(twin, shrunk);
    shrinks.set(twin ?? shrunk, tries + 1);
  }

  function explore(moves: Move[]): void {
    const sequence = new Sequence(target, suite, { onHeld, onCall: (call) => exercise.note(call) });
    const gaps = (most: number) => new Array<undefined>(random.below(most + 1)).fill(undefined);
    const kept = Array.from({ length: random.below(4) }, () =>
      random.pick(random.pick([...corpus.values()])),
    ).flat();
    const discoveries: Step[][] = [];
    for (const planned of [
      ...kept.flatMap((step) => [...gaps(2), step]),
      ...gaps(MAX_FRESH_CALLS),
      undefined,
    ]) {
      const step = planned ? generator.vary(planned, sequence.steps) : generator.next(moves, sequence.steps);
      // A call that is worth making is worth the outsider's try, and the state is ripe for it.
      if (!step.move.make && random.chance(0.2)) sequence.add({ ...step, from: OUTSIDER, value: 0n });
      if (sequence.failures.length > 0) break;
      const [covered, rare, earlier] = [chain.branchesCovered, rareTrials, [...sequence.steps]];
      campaign.calls++;
      const ok = sequence.add(step);
      if (sequence.failures.length > 0) break;
      if (sequence.steps.length > earlier.length && step.wait === 0n) generator.succeeded(step);
      if (ok && chain.branchesCovered > covered) discoveries.push([...earlier, step]);
      if (!ok || rareTrials === rare || step.from === OUTSIDER) continue;
      // It may have taken luck to put that property to the test, so make the most of it.
      if (sequence.steps.length <= MAX_FRESH_CALLS) keep([...sequence.steps]);
      sequence.add({ ...step, wait: 0n });
      if (sequence.failures.length > 0) break;
    }
    for (const failure of sequence.finish()) record(failure);
    for (const steps of discoveries) keep(essenceOf(target, steps));
  }

  for (const failure of new Sequence(target, suite, { onHeld }).finish()) record(failure);
  for (let execution = 0; execution < budget.executions && target.moves.length > 0; execution++) {
    const some = target.moves.filter(() => execution % 2 === 0 || random.chance(0.5));
    const lastCall = campaign.calls + budget.callsPerExecution;
    const lastWork = chain.work + budget.callsPerExecution * WORK_PER_CALL;
    while (campaign.calls < lastCall && chain.work < lastWork) {
      if (Date.now() >= budget.deadline) return { ...campaign, isCutShort: true };
      explore(some.length > 0 ? some : target.moves);
    }
  }
  return campaign;
}

/** How many branches a few calls reach: a measure of how usable a deployment is. */
export function reachOf(target: Target): number {
  const budget = { seed: 0, executions: 1, callsPerExecution: 40 * target.moves.length, deadline: Infinity };
  fuzz(target, { properties: [], read: () => undefined }, budget);
  return target.chain
    .program(target.chain.codeAt(target.address))
    .branches.reduce((sum, taken) => sum + taken, 0);
}
