import { signatureOf } from '#functions/engines/evm/chain/abi.ts';
import { bitsOf } from '#functions/engines/evm/chain/guesses.ts';
import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import { shiftedLeft } from '#functions/engines/evm/symbolic/bits.ts';
import { execute } from '#functions/engines/evm/symbolic/execute.ts';
import type { Environment } from '#functions/engines/evm/symbolic/machine.ts';
import { type Storage, sameValue } from '#functions/engines/evm/symbolic/slots.ts';
import { isNonlinear } from '#functions/engines/evm/symbolic/smt.ts';
import {
  all,
  any,
  atMost,
  constant,
  equal,
  implies,
  isFalse,
  not,
  subterms,
  type Term,
  unknown,
} from '#functions/engines/evm/symbolic/term.ts';
import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';
import { anyParties, canSign, currentEnvironment, heldBy, looseStorage } from './model.ts';
import { ledgerOf, observe, spenderOf } from './observation.ts';
import type { MethodProperty } from './properties/property.ts';
import { givenOf } from './refute.ts';
import type { Step } from './sandbox.ts';
import { people, type Scene } from './scenes.ts';
import { adminsOf, extraEntries } from './settings.ts';
import type { Method } from './standard.ts';
import type { Subject } from './subject.ts';
import { callData, SymbolicWorld, storageAfter } from './symbolic-world.ts';
import { mapParties, type Trial } from './trial.ts';

const SEARCH_MS = 1000;
/** A refusal that takes more tokens than this to provoke is no refusal in practice. */
const PLAUSIBLE_SUPPLY = 1n << 128n;

const anyAdmin = () => unknown('admin', 160);

/** An argument that fits one word. */
function anyArgument({ type }: AbiEntry['inputs'][number], index: number): Term | undefined {
  const name = `argument ${index}`;
  if (type === 'address' || type === 'bool') return unknown(name, type === 'bool' ? 1 : 160);
  if (/^u?int\d+$/.test(type)) return unknown(name, bitsOf(type));
  const bits = 8 * Number(/^bytes(\d+)$/.exec(type)?.[1] ?? 0);
  return bits > 0 ? shiftedLeft(unknown(name, bits), 256 - bits) : undefined;
}

interface Prelude {
  storage: Storage;
  holds: Term;
  terms: Term[];
  steps(read: (term: Term) => bigint): Step[];
}

/** No call first, and then one call with any arguments to each function that writes what `method` reads. */
function* preludesOf(
  subject: Subject,
  admins: { accounts: bigint[]; environment: Environment },
  storage: Storage,
  reads: Set<Term>,
): Generator<Prelude> {
  yield { storage, holds: constant(true), terms: [], steps: () => [] };
  const admin = anyAdmin();
  const isAdmin = any(...admins.accounts.map((address) => equal(admin, constant(address))));
  for (const entry of extraEntries(subject.sandbox)) {
    const args = entry.inputs.flatMap((input, index) => anyArgument(input, index) ?? []);
    if (entry.type !== 'function' || args.length < entry.inputs.length || subject.isLate()) continue;
    const paths = execute(admins.environment, storage, admin, callData(signatureOf(entry), args)).filter(
      ({ end, writes }) =>
        end === 'returned' &&
        writes.some(({ slot }) => [...reads].some((read) => !isFalse(sameValue(slot, read)))),
    );
    if (paths.length === 0) continue;
    yield {
      storage: storageAfter(storage, paths),
      holds: all(isAdmin, any(...paths.map(({ condition }) => condition))),
      terms: [admin, ...args],
      steps: (read) => [{ kind: 'call', from: read(admin), entry, args: args.map(read) }],
    };
  }
}

/** A solution that also meets as many of the wishes as it can, in their order. */
async function bestSolution(subject: Subject, required: Term[], wishes: Term[], terms: Term[]) {
  const wanted = [...terms, ...wishes];
  const ask = (holds: Term[]) => subject.solve({ holds, wanted, exact: true }, SEARCH_MS);
  const isHopeless =
    subterms(required).some(isNonlinear) &&
    (await subject.solve({ holds: required })).status === 'impossible';
  if (isHopeless) return undefined;
  const first = await ask(required);
  if (first.status !== 'possible') return undefined;
  let { values } = first;
  const holds = [...required];
  for (const [index, wish] of wishes.entries()) {
    const answer = values[terms.length + index]
      ? { status: 'possible', values }
      : await ask([...holds, wish]);
    if (answer.status === 'unknown') break;
    if (!('values' in answer)) continue;
    values = answer.values;
    holds.push(wish);
  }
  return (term: Term) => values[wanted.indexOf(term)] ?? 0n;
}

/**
 * Asks Z3 for trials that break the properties still `open`: from a scene, with any balances and allowances,
 * at any later time, and after at most one more call.
 */
export async function* search(
  subject: Subject,
  scene: Scene,
  method: Method,
  mayGrow: boolean,
  open: () => MethodProperty[],
): AsyncGenerator<Trial> {
  const parties = anyParties(method);
  const { caller, from, to, other, otherSpender } = parties;
  const wait = unknown('wait', 32);
  const { sandbox } = subject;
  const { environment, loose, admins } = sandbox.trying(() => {
    sandbox.takeAll(scene.steps);
    return {
      environment: currentEnvironment(subject, caller, wait),
      loose: looseStorage(subject, method, parties, mayGrow),
      admins: { accounts: adminsOf(sandbox), environment: currentEnvironment(subject, anyAdmin()) },
    };
  });
  const start = ledgerOf(new SymbolicWorld(environment, loose), subject, method, parties);
  const held = heldBy(parties, start);
  const isReachable = all(
    canSign(subject, caller),
    atMost(held, subject.has.includes('totalSupply') ? start.supply : constant(start.from.max)),
    implies(start.allowance, canSign(subject, from)),
    implies(start.otherAllowance, canSign(subject, other)),
  );
  const is = (term: Term, value: bigint) => equal(term, constant(value));
  const wishes = [
    is(from, people.alice),
    is(to, people.bob),
    is(caller, people.carol),
    is(other, people.dave),
    is(otherSpender, people.erin),
    ...[wait, start.other, start.otherAllowance, start.to, start.allowance, start.from].map(not),
    is(start.from, scene.funds),
    atMost(held, constant(scene.funds)),
    atMost(start.allowance, constant(scene.funds)),
    is(anyAdmin(), DEPLOYER),
  ];
  const reads = new Set<Term>();
  const noting: Storage = (slot) => {
    reads.add(slot);
    return loose(slot);
  };
  observe(new SymbolicWorld(environment, noting), subject, method, parties);

  for (const prelude of preludesOf(subject, admins, loose, reads)) {
    if (open().length === 0) return;
    const world = new SymbolicWorld(environment, prelude.storage);
    const seen = observe(world, subject, method, parties);
    // One trial often breaks several properties, and an ordinary recipient makes the better example.
    for (const property of open().sort((a, b) => Number(Boolean(a.quirk)) - Number(Boolean(b.quirk)))) {
      if (subject.isLate()) return;
      if (!open().includes(property)) continue;
      const breaks = all(givenOf(property, seen, subject), not(property.holds(seen, subject)));
      const required = [
        breaks,
        isReachable,
        prelude.holds,
        atMost(
          heldBy(parties, seen.before),
          constant(property.isLiveness ? PLAUSIBLE_SUPPLY : start.from.max),
        ),
        ...world.gaps.map(({ when }) => not(when)),
      ];
      const terms = [...Object.values(parties), ...Object.values(start), wait, ...prelude.terms];
      const read = await bestSolution(subject, required, wishes, terms);
      if (!read) continue;
      const balances: [Term, Term][] = [
        [to, start.to],
        [other, start.other],
        [from, start.from],
      ];
      yield {
        scene,
        method,
        parties: mapParties(parties, read),
        balances: balances.map(([account, balance]) => [read(account), read(balance)]),
        allowances: [
          [read(from), read(spenderOf(method, parties)), read(start.allowance)],
          [read(other), read(otherSpender), read(start.otherAllowance)],
        ],
        settings: [
          ...prelude.steps(read),
          ...(read(wait) ? [{ kind: 'wait', seconds: read(wait) } as const] : []),
        ],
        isExact: true,
      };
    }
  }
}
