import { anyStorage } from '#functions/checks/symbolic/slots.ts';
import { isNonlinear } from '#functions/checks/symbolic/smt.ts';
import {
  all,
  any,
  atMost,
  constant,
  less,
  not,
  subterms,
  type Term,
} from '#functions/checks/symbolic/term.ts';
import { anyParties, canSign, currentEnvironment, heldBy, looseStorage } from './model.ts';
import { observe } from './observation.ts';
import type { MethodProperty } from './properties/property.ts';
import { givenOf } from './refute.ts';
import type { Method } from './standard.ts';
import type { Subject } from './subject.ts';
import { type Gap, SymbolicWorld } from './symbolic-world.ts';

export const assumptions = {
  call: 'The call has enough gas, sends no ether, and comes from neither the zero address nor the token.',
  hashes: 'Keccak-256 has no collisions, so mappings, arrays and variables never share a slot.',
  sum: 'The balances of different accounts add up to no more than one balance can hold.',
  half: 'The balances of different accounts add up to less than 2^255.',
  supply: 'The balances of different accounts add up to no more than the total supply.',
  inside:
    'The token calls no other contract, as holds for plain accounts under its settings at deployment. It can be made to, and nothing is proved of those calls.',
};

export type Proof =
  { verdict: 'valid'; assumptions: string[] } | { verdict: 'inapplicable' | 'inconclusive'; reason: string };

export const TOO_LATE = 'The time limit came first.';
const inconclusive = (reason: string): Proof => ({ verdict: 'inconclusive', reason });
const reaches = (gaps: Gap[]) => any(...gaps.map(({ when }) => when));

/** Whether the token, as deployed, can call out for plain accounts. */
async function callsOutAsDeployed(subject: Subject, method: Method, properties: MethodProperty[]) {
  const parties = anyParties(method);
  const environment = currentEnvironment(subject, parties.caller);
  const world = new SymbolicWorld(environment, looseStorage(subject, method, parties, true));
  const seen = observe(world, subject, method, parties);
  for (const property of properties) property.holds(seen, subject);
  const isPlain = all(
    ...[parties.caller, parties.from].map((party) => canSign(subject, party)),
    canSign(subject, parties.to),
  );
  const gaps = world.gaps.filter(({ stuck }) => stuck.callsOut);
  return (await subject.solve({ holds: [isPlain, reaches(gaps)] })).status !== 'impossible';
}

/** Proves the properties of one function, for one call by anyone from any state. */
export async function proverOf(subject: Subject, method: Method, properties: MethodProperty[]) {
  const parties = anyParties(method);
  const world = new SymbolicWorld(subject.environment, anyStorage);
  const seen = observe(world, subject, method, parties);
  const claims = new Map(
    properties.map((property) => [
      property,
      { given: givenOf(property, seen, subject), holds: property.holds(seen, subject) },
    ]),
  );
  const held = heldBy(parties, seen.before);
  const usual = all(canSign(subject, parties.caller), atMost(held, constant(seen.before.from.max)));
  const outward = reaches(world.gaps.filter(({ stuck }) => stuck.callsOut));

  // A gap that can't be reached is no gap. One that can is named, in place of a vaguer reason.
  let obstacle: string | undefined;
  let callsOut = false;
  for (const message of new Set(world.gaps.map(({ stuck }) => stuck.message))) {
    const gaps = world.gaps.filter(({ stuck }) => stuck.message === message);
    const isOutward = gaps.some(({ stuck }) => stuck.callsOut);
    const answer = await subject.solve({
      holds: [usual, reaches(gaps), isOutward ? constant(true) : not(outward)],
    });
    if (answer.status === 'impossible') continue;
    callsOut ||= isOutward;
    if (isOutward && !(await callsOutAsDeployed(subject, method, properties))) continue;
    obstacle = `The code ${message}, which is not modelled.`;
    break;
  }

  async function refutable(holds: Term[]) {
    const { status } = await subject.solve({ holds });
    const isRough = status === 'possible' && subterms(holds).some(isNonlinear);
    return isRough ? (await subject.solve({ holds, exact: true }, 1000)).status : status;
  }

  /**
   * `applies` says that a case of the property has been seen. `bounds` are further assumptions on the balances,
   * for a property that needs them.
   */
  async function prove(
    property: MethodProperty,
    applies: boolean,
    bounds: ('half' | 'supply')[] = [],
  ): Promise<Proof> {
    const claim = claims.get(property);
    if (subject.isLate() || !claim) return inconclusive(TOO_LATE);
    if (obstacle) return inconclusive(obstacle);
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
      return { verdict: 'inapplicable', reason: `No call of ${method} meets its conditions.` };
    const used = ['call', 'hashes', 'sum', ...bounds, ...(callsOut ? (['inside'] as const) : [])] as const;
    return { verdict: 'valid', assumptions: used.map((name) => assumptions[name]) };
  }

  return { prove, isBlocked: obstacle !== undefined };
}
