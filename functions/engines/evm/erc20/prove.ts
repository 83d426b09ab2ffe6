import { Stuck } from '#functions/engines/evm/symbolic/machine.ts';
import { anyStorage, placeOf } from '#functions/engines/evm/symbolic/slots.ts';
import { isNonlinear } from '#functions/engines/evm/symbolic/smt.ts';
import {
  all,
  any,
  atMost,
  constant,
  less,
  not,
  subterms,
  type Term,
} from '#functions/engines/evm/symbolic/term.ts';
import { anyParties, canSign, currentEnvironment, heldBy, looseStorage } from './model.ts';
import { argumentsOf, observe } from './observation.ts';
import type { MethodProperty } from './properties/property.ts';
import { givenOf } from './refute.ts';
import type { Scene } from './scenes.ts';
import type { Method } from './standard.ts';
import type { Subject } from './subject.ts';
import { type Gap, SymbolicWorld } from './symbolic-world.ts';

export const assumptions = {
  call: 'The call is well formed, has enough gas, sends no ether, and comes from neither the zero address nor the token.',
  hashes: 'Keccak-256 has no collisions, so mappings, arrays and variables never share a slot.',
  sum: 'The balances of different accounts add up to no more than one balance can hold.',
  half: 'The balances of different accounts add up to less than 2^255.',
  supply: 'The balances of different accounts add up to no more than the total supply.',
  inside:
    'The token calls no other contract, as holds for plain accounts under its settings at deployment. It can be made to, and nothing is proved of those calls.',
};

export type Proof =
  { verdict: 'valid'; assumptions: string[] } | { verdict: 'inapplicable' | 'inconclusive'; reason: string };

const EXACT_MS = 500;
const LEAST_HASH = 1n << 200n;

export const TOO_LATE = 'The time limit came first.';
const inconclusive = (reason: string): Proof => ({ verdict: 'inconclusive', reason });
const reaches = (gaps: Gap[]) => any(...gaps.map(({ when }) => when));
const reachesOut = (gaps: Gap[]) => reaches(gaps.filter(({ stuck }) => stuck.callsOut));

/** Whether the token, as deployed and opened for use, can call out for plain accounts. */
async function callsOutAsDeployed(subject: Subject, scene: Scene, method: Method) {
  const parties = anyParties(method);
  const world = subject.sandbox.trying(() => {
    subject.sandbox.takeAll(scene.steps);
    return new SymbolicWorld(
      currentEnvironment(subject, parties.caller),
      looseStorage(subject, method, parties, true),
    );
  });
  observe(world, subject, method, parties);
  const isPlain = [parties.caller, parties.from, parties.to].map((party) => canSign(subject, party));
  return (await subject.solve({ holds: [...isPlain, reachesOut(world.gaps)] })).status !== 'impossible';
}

/** What keeps these paths from being proved. A gap that can't be reached is none. */
async function obstacleIn(subject: Subject, scene: Scene, method: Method, gaps: Gap[], usual: Term) {
  const isPossible = async (...holds: Term[]) =>
    (await subject.solve({ holds: [usual, ...holds] })).status !== 'impossible';
  const reasonOf = (message: string) =>
    subject.isLate() ? TOO_LATE : `The code ${message}, which is not modelled.`;
  for (const message of new Set(gaps.flatMap(({ stuck }) => (stuck.callsOut ? [] : stuck.message))))
    if (
      await isPossible(reaches(gaps.filter(({ stuck }) => stuck.message === message)), not(reachesOut(gaps)))
    )
      return { reason: reasonOf(message), callsOut: false };
  const callsOut = await isPossible(reachesOut(gaps));
  const isUsual = callsOut && (await callsOutAsDeployed(subject, scene, method));
  return { reason: isUsual ? reasonOf('calls another contract') : undefined, callsOut };
}

/** A further assumption on the balances, for a property that needs it. */
export type Bound = 'half' | 'supply';

export interface Prover {
  /** Why it can prove nothing. */
  obstacle?: string;
  /** `applies` says that a case of the property has been seen. */
  prove(property: MethodProperty, applies: boolean, bounds?: Bound[]): Promise<Proof>;
}

const blocked = (obstacle: string): Prover => ({ obstacle, prove: async () => inconclusive(obstacle) });

/** Proves the properties of one function, for one call by anyone from any state. */
export async function proverOf(
  subject: Subject,
  scene: Scene,
  method: Method,
  properties: MethodProperty[],
): Promise<Prover> {
  const parties = anyParties(method);
  const world = new SymbolicWorld(subject.environment, anyStorage);
  // The call alone comes first: reading the state after one with many paths is what takes long.
  const changes = world.call(method, parties.caller, argumentsOf(method, parties), (call) => call.changes());
  for (const { slot, when } of changes)
    if (slot.min >= LEAST_HASH && !placeOf(slot) && !subject.supplySlots.includes(slot))
      world.gaps.push({
        when,
        stuck: new Stuck("writes to a slot given by its hash, perhaps some account's"),
      });
  const inner = world.gaps.filter(({ stuck }) => !stuck.callsOut);
  const early = await obstacleIn(subject, scene, method, inner, canSign(subject, parties.caller));
  if (early.reason) return blocked(early.reason);

  const seen = observe(world, subject, method, parties);
  const claims = new Map(
    properties.map((property) => [
      property,
      { given: givenOf(property, seen, subject), holds: property.holds(seen, subject) },
    ]),
  );
  const held = heldBy(parties, seen.before);
  const usual = all(canSign(subject, parties.caller), atMost(held, constant(seen.before.from.max)));
  const { reason, callsOut } = await obstacleIn(subject, scene, method, world.gaps, usual);
  if (reason) return blocked(reason);

  async function refutable(holds: Term[]) {
    const { status } = await subject.solve({ holds });
    const isRough = status === 'possible' && subterms(holds).some(isNonlinear);
    return isRough && (await subject.solve({ holds, exact: true }, EXACT_MS)).status === 'impossible'
      ? 'impossible'
      : status;
  }

  async function prove(property: MethodProperty, applies: boolean, bounds: Bound[] = []): Promise<Proof> {
    const claim = claims.get(property);
    if (subject.isLate() || !claim) return inconclusive(TOO_LATE);
    const unreadable = property.needs?.find((getter) => subject.unreadable?.includes(getter));
    if (unreadable) return inconclusive(`It rests on ${unreadable}, whose code could not be followed.`);
    if (callsOut && property.isLiveness)
      return inconclusive('The token can be made to call another contract, which could refuse.');
    const limits = { half: less(held, constant(1n << 255n)), supply: atMost(held, seen.before.supply) };
    const premises = [usual, not(reaches(world.gaps)), claim.given, ...bounds.map((bound) => limits[bound])];
    const status = await refutable([...premises, not(claim.holds)]);
    if (status === 'unknown') return inconclusive(subject.isLate() ? TOO_LATE : 'Z3 ran out of time.');
    if (status === 'possible')
      return inconclusive(
        'It is not proved for every state, and no calls from deployment were found that break it.',
      );
    if (!applies && (await subject.solve({ holds: premises })).status === 'impossible')
      return callsOut
        ? inconclusive('It could only apply where the code calls another contract, which is not modelled.')
        : { verdict: 'inapplicable', reason: `No call of ${method} meets its conditions.` };
    const used = ['call', 'hashes', 'sum', ...bounds, ...(callsOut ? (['inside'] as const) : [])] as const;
    return { verdict: 'valid', assumptions: used.map((name) => assumptions[name]) };
  }

  return { prove };
}
