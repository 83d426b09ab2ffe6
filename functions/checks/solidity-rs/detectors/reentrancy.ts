import { openingsIn } from '#functions/checks/solidity-rs/reentrancy-openings.ts';
import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { shareAny } from '#functions/engines/solidity/query/amounts.ts';
import {
  allStepsOf,
  chainOf,
  deepPartsOf,
  isFollowed,
  outermostOf,
  stepsThrough,
} from '#functions/engines/solidity/query/callees.ts';
import { requiredAfter, stepsAfter } from '#functions/engines/solidity/query/facts.ts';
import { isPublic, isSender } from '#functions/engines/solidity/query/guards.ts';
import { placeOf, placesTestedIn } from '#functions/engines/solidity/query/habits.ts';
import { bypassOf, lockOn } from '#functions/engines/solidity/query/locks.ts';
import { recipientOf } from '#functions/engines/solidity/query/parties.ts';
import { chooserOf, determinantsOf, isSupplied } from '#functions/engines/solidity/query/taint.ts';
import {
  isOwnBalance,
  isSelf,
  isThis,
  tokenTransfersIn,
} from '#functions/engines/solidity/query/transfers.ts';
import { partingOf, siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import {
  type Call,
  isAdjustment,
  stepsOf,
  usesOf,
  type Write,
} from '#functions/engines/solidity/trace/step.ts';
import {
  coincides,
  isOperation,
  isSlot,
  numberOf,
  optionsOf,
  overlaps,
  type Slot,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

/** Too little gas to write to storage. */
const STIPEND = 2300n;

/** Like `coincides`, where a key may also depend on the path taken. */
const mayCoincide = (a: Slot, b: Slot) =>
  coincides(a, b) ||
  (overlaps(a, b) &&
    a.instance?.contract === b.instance?.contract &&
    a.operands.length === b.operands.length &&
    a.operands.every((key, index) =>
      b.operands.slice(index, index + 1).some((other) => shareAny(optionsOf(key), optionsOf(other))),
    ));

/** What may run after a call has returned, in its own contract and in those that called it. */
const sequelOf = (call: Call) =>
  chainOf(call)
    .toReversed()
    .flatMap((link) => stepsAfter(link).flatMap(stepsThrough));

/** Writes after the call to state that was relied on before it, and that is not checked afresh. */
function lateWritesOf(call: Call) {
  const order = new Map(allStepsOf(outermostOf(call).run).map((step, index) => [step, index]));
  const relied = deepPartsOf(...call.facts, ...usesOf(call)).filter(isSlot);
  const isReadBefore = (read: Slot, write: Write) =>
    write.run === call.run ? read.time <= call.index : relied.includes(read);
  const rechecked = determinantsOf(...requiredAfter(call))
    .filter(isSlot)
    .filter(({ time }) => time > call.index);
  const early = stepsOf('write', [...order.keys()].slice(0, order.get(call))).filter(isAdjustment);
  const late = stepsOf('write', sequelOf(call)).filter((write) => {
    const { slot, value } = write;
    if (sourcesOf(value).some((read) => isSlot(read) && isReadBefore(read, write) && coincides(read, slot)))
      return !same(value, slot);
    // What was also changed before the call, as in a flash mint, is being put back.
    const isRestored = early.some(
      (other) => same(other.slot, slot) && (other.run !== call.run || stepsAfter(other).includes(call)),
    );
    const isRechecked = value.kind === 'constant' && rechecked.some((read) => same(read, slot));
    return !isRestored && !isRechecked && relied.some((read) => mayCoincide(read, slot));
  });
  // A loop that starts from a stored position, and advances it turn by turn, has yet to record the turns to come.
  const advancing = early.filter(({ loops, slot }) =>
    loops.some(
      (loop) =>
        chainOf(call).some((link) => link.loops.includes(loop)) &&
        sourcesOf(loop.condition).some(
          (each) => isOperation(each, 'varying') && sourcesOf(each).some((start) => same(start, slot)),
        ),
    ),
  );
  return [...late, ...advancing];
}

/** Who gets control during a call, and how much that matters. */
function exposureOf(
  call: Call,
  say: Wording,
): (Pick<Issue, 'severity' | 'confidence'> & { who: string }) | undefined {
  const { how, isView, run, ether } = call;
  // From 0.5 a view is called statically. Code that is in sight is judged by the calls that it makes in turn.
  if ((how !== 'call' && how !== 'function') || isThis(call.target)) return undefined;
  const gas = numberOf(call.gas);
  if ((isView && !run.contract.program.isBefore('0.5.0')) || (gas !== undefined && gas <= STIPEND))
    return undefined;
  const target = recipientOf(call) ?? call.target;
  const pays = ether !== undefined && numberOf(ether) !== 0n;
  const chooser = isThis(target) ? undefined : (chooserOf(call, target) ?? chooserOf(call, call.target));
  if (chooser && isPublic(call) && !(isFollowed(call) && target === call.target))
    return {
      severity: pays ? 'major' : isView && !isSender(target) ? 'minor' : 'medium',
      who: `The caller decides who is called, through ${say.origin(chooser)}.`,
    };
  if (pays && how === 'call' && (chooser || sourcesOf(target).some(isSupplied)))
    return {
      severity: 'minor',
      confidence: 'low',
      who: 'The call is restricted, but its recipient may be any contract.',
    };
  if (isPublic(call) && !run.caller && !isFollowed(call) && tokenTransfersIn([call]).length > 0)
    return {
      severity: 'minor',
      confidence: 'low',
      who: 'A token with transfer hooks, such as an ERC-777 or ERC-721, passes control to its holders.',
    };
  return undefined;
}

/** A view that sets one of the late writes against a balance that the call has already changed, and heeds no lock. */
function misleadingViewOf(call: Call, writes: Write[], lock: Write) {
  const isPaidFrom = (value: Value) =>
    isOwnBalance(value) && isOperation(value, 'balance') === Boolean(call.ether);
  return call.run.contract.runs.find(
    (run) =>
      run.entry?.stateMutability === 'view' &&
      !placesTestedIn(run).has(placeOf(lock.slot)) &&
      stepsOf('arithmetic', run.steps).some(({ operator, result }) => {
        const parts = operator === '/' ? sourcesOf(result) : [];
        return (
          parts.some(isPaidFrom) &&
          parts.some((each) => isSlot(each) && writes.some(({ slot }) => overlaps(slot, each)))
        );
      }),
  );
}

export const reentrancy: Detector = {
  id: 'reentrancy',
  severity: 'major',
  confidence: 'high',
  category: 'volatile-code',
  weakness: 'reentrancy',
  swc: ['SWC-107'],
  description:
    'An external call hands control to another contract, which can call back before the first invocation has finished. State that is updated only after the call is out of date for every such nested call.',
  exploit:
    'An attacker calls the function from a contract that calls it again whenever it gets control. Each nested call passes the same checks against the same state, so one entitlement is used many times.',
  recommendation:
    'Update state before making external calls (checks, effects, interactions). Where that is not possible, put a reentrancy lock on every function that uses this state.',

  *detect({ runs }, say) {
    for (const run of runs.filter(({ isExposed }) => isExposed)) {
      for (const call of stepsOf('call', allStepsOf(run))) {
        const exposure = exposureOf(call, say);
        if (!exposure) continue;
        const { who, ...rating } = exposure;
        const writes = lateWritesOf(call);
        const [write] = writes;
        // Taking a deposit in a known token before crediting it is the right order.
        const isDeposit =
          tokenTransfersIn([call]).some(({ to }) => isSelf(call.run, to)) && !chooserOf(call, call.target);
        if (!write || (isDeposit && writes.every(({ value }) => isOperation(value, '+')))) continue;

        const [lock] = stepsOf('call', chainOf(call)).flatMap((link) => lockOn(link) ?? []);
        const mayLeak = lock?.run === call.run && rating.severity !== 'minor';
        const bypass = mayLeak
          ? bypassOf(
              lock,
              call,
              writes.filter((each) => each.run === call.run),
            )
          : undefined;
        const view = mayLeak && !bypass ? misleadingViewOf(call, writes, lock) : undefined;
        if (lock && !bypass && !view) continue;
        const stale = say.list(writes.map(({ slot }) => say.variable(slot)));
        const door =
          (bypass &&
            ` The lock on ${say.entry(call.run)} does not cover ${say.entry(bypass.run)}, which changes ${say.variable(bypass.slot)} too.`) ||
          (view &&
            ` The lock does not cover ${say.entry(view)}, which meanwhile gives a false rate to any contract that asks.`) ||
          '';
        // The fault lies with the contract that calls out first and records afterwards, wherever control then goes.
        const link =
          chainOf(call).findLast((each) => chainOf(write).some((other) => other.run === each.run)) ?? call;
        const shown = chainOf(write).find((each) => each.run === link.run) ?? write;
        yield {
          ...rating,
          ...(view && { severity: 'medium' }),
          title: `${view ? 'Read-only reentrancy' : 'Reentrancy'} in ${say.entry(run)} before ${say.variable(write.slot)} is updated`,
          detail: `${say.path(call)} calls out with ${say.code(siteOf(call))}. State that it has already relied on (${stale}) is updated only afterwards, starting with ${say.code(siteOf(write))}. ${who}${door}`,
          group: partingOf(shown, link),
          // A token's hook is called in one place for every function that mints or transfers.
          cause: /^onERC\d+/.test(call.name) ? partingOf(shown, link) : undefined,
          at: [siteOf(link), partingOf(link, shown), ...writes.map(siteOf), siteOf(call)],
        };
      }
      yield* openingsIn(run, say);
    }
  },
};
