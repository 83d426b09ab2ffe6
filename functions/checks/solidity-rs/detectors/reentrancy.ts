import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { requiredAfter, stepsAfter, stepsBefore } from '#functions/engines/solidity/query/facts.ts';
import { isPublic, isSender } from '#functions/engines/solidity/query/guards.ts';
import { bypassOf, lockOn } from '#functions/engines/solidity/query/locks.ts';
import { chooserOf, determinantsOf, isSupplied } from '#functions/engines/solidity/query/taint.ts';
import { isThis, tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { partingOf, siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { type Call, isAdjustment, stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import {
  coincides,
  isOperation,
  isSlot,
  numberOf,
  same,
  sourcesOf,
} from '#functions/engines/solidity/trace/value.ts';

/** Too little gas to write to storage. */
const STIPEND = 2300n;

/** Writes after the call to state that was relied on before it, and that is not checked afresh. */
function lateWritesOf(call: Call) {
  const relied = determinantsOf(...call.facts, ...usesOf(call)).filter(isSlot);
  const rechecked = determinantsOf(...requiredAfter(call))
    .filter(isSlot)
    .filter(({ time }) => time > call.index);
  const early = stepsOf('write', stepsBefore(call)).filter(isAdjustment);
  return stepsOf('write', stepsAfter(call)).filter(({ slot, value }) => {
    const cached = sourcesOf(value)
      .filter(isSlot)
      .filter(({ time }) => time <= call.index);
    if (cached.some((read) => coincides(read, slot))) return !same(value, slot);
    // What was also changed before the call, as in a flash mint, is being put back.
    const isRestored = early.some((write) => same(write.slot, slot) && stepsAfter(write).includes(call));
    const isRechecked = value.kind === 'constant' && rechecked.some((read) => same(read, slot));
    return !isRestored && !isRechecked && relied.some((read) => coincides(read, slot));
  });
}

/** Who gets control during a call, and how much that matters. */
function exposureOf(
  call: Call,
  say: Wording,
): (Pick<Issue, 'severity' | 'confidence'> & { who: string }) | undefined {
  const { how, isView, run, target, ether } = call;
  if ((how === 'send' || how === 'transfer') && isPublic(call) && chooserOf(call, target))
    return {
      severity: 'minor',
      confidence: 'low',
      who: `Only the 2,300 gas that \`${how}\` forwards keeps the recipient from calling back. That rests on today’s gas prices, and is lost if this becomes a \`call\`.`,
    };
  // From 0.5 a view is called statically.
  if ((how !== 'call' && how !== 'function') || isThis(target)) return undefined;
  const gas = numberOf(call.gas);
  if ((isView && !run.contract.program.isBefore('0.5.0')) || (gas !== undefined && gas <= STIPEND))
    return undefined;
  const pays = ether !== undefined && numberOf(ether) !== 0n;
  const chooser = chooserOf(call, target);
  if (chooser && isPublic(call))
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
  if (isPublic(call) && tokenTransfersIn([call]).length > 0)
    return {
      severity: 'minor',
      confidence: 'low',
      who: 'A token with transfer hooks, such as an ERC-777 or ERC-721, passes control to its holders.',
    };
  return undefined;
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

  *detect(analysis, say) {
    for (const call of analysis.steps('call')) {
      const exposure = call.run.isExposed && exposureOf(call, say);
      if (!exposure) continue;
      const { who, ...rating } = exposure;
      const writes = lateWritesOf(call);
      const [write] = writes;
      // Taking a deposit in a known token before crediting it is the right order.
      const isDeposit =
        tokenTransfersIn([call]).some(({ to }) => isThis(to)) && !chooserOf(call, call.target);
      if (!write || (isDeposit && writes.every(({ value }) => isOperation(value, '+')))) continue;

      const lock = lockOn(call);
      const bypass = lock && rating.severity !== 'minor' ? bypassOf(lock, call, writes) : undefined;
      if (lock && !bypass) continue;
      const stale = say.list(writes.map(({ slot }) => say.variable(slot)));
      const door = bypass
        ? ` The lock on ${say.entry(call.run)} does not cover ${say.entry(bypass.run)}, which changes ${say.variable(bypass.slot)} too.`
        : '';
      yield {
        ...rating,
        title: `Reentrancy in ${say.entry(call.run)} before ${say.variable(write.slot)} is updated`,
        detail: `${say.path(call)} calls out with ${say.code(siteOf(call))}. State that it has already relied on (${stale}) is updated only afterwards, starting with ${say.code(siteOf(write))}. ${who}${door}`,
        group: partingOf(write, call),
        at: [siteOf(call), partingOf(call, write), ...writes.map(siteOf)],
      };
    }
  },
};
