import { requiredAfter, stepsAfter, stepsBefore } from '#functions/checks/solidity-rs/analysis/facts.ts';
import { isPublic } from '#functions/checks/solidity-rs/analysis/guards.ts';
import { chooserOf, determinantsOf, isSupplied } from '#functions/checks/solidity-rs/analysis/taint.ts';
import { isThis, tokenTransfersIn } from '#functions/checks/solidity-rs/analysis/transfers.ts';
import { siteOf, type Wording } from '#functions/checks/solidity-rs/analysis/wording.ts';
import type { Detector, Issue } from '#functions/checks/solidity-rs/detector.ts';
import { type Call, stepsOf, usesOf, type Write } from '#functions/checks/solidity-rs/flow/step.ts';
import {
  isOperation,
  isSlot,
  numberOf,
  overlaps,
  partsOf,
  same,
  sourcesOf,
} from '#functions/checks/solidity-rs/flow/value.ts';

/** A flag that is tested and then set before the call stops a second entry, whatever it is called. */
function isLocked(call: Call) {
  const tested = partsOf(...call.facts).filter(isSlot);
  const retested = partsOf(...requiredAfter(call)).filter(isSlot);
  return stepsOf('write', stepsBefore(call)).some(({ slot, value, index }) =>
    value.kind === 'constant'
      ? tested.some((read) => read.time <= index && same(read, slot))
      : // The older kind of lock counts entries, and compares the count afterwards.
        isOperation(value, '+') &&
        numberOf(value.operands[1]) === 1n &&
        retested.some((read) => same(read, slot)),
  );
}

/** Writes after the call to state that was relied on before it. */
function lateWritesOf(call: Call) {
  const relied = determinantsOf(...call.facts, ...usesOf(call)).filter(isSlot);
  return stepsOf('write', stepsAfter(call)).filter((write) => {
    const cached = sourcesOf(write.value).filter((each) => isSlot(each) && each.time <= call.index);
    return [...relied, ...cached.filter(isSlot)].some((read) => overlaps(read, write.slot));
  });
}

/** Who gets control during a call, and how much that matters. */
function exposureOf(
  call: Call,
  say: Wording,
): (Pick<Issue, 'severity' | 'confidence'> & { who: string }) | undefined {
  const { how, isView, run, target, ether } = call;
  // `send` and `transfer` leave too little gas, and from 0.5 a view is called statically.
  if ((how !== 'call' && how !== 'function') || isThis(target)) return undefined;
  if ((isView && !run.contract.program.isBefore('0.5.0')) || (numberOf(call.gas) ?? 2301n) <= 2300n)
    return undefined;
  const pays = ether !== undefined && numberOf(ether) !== 0n;
  const chooser = chooserOf(call, target);
  if (chooser && isPublic(call))
    return {
      severity: pays ? 'major' : 'medium',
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

/** The statement that leads to the call, in the innermost function that goes on to write. */
function statementBefore(call: Call, write: Write) {
  const parting = call.frames.find((frame, depth) => frame !== write.frames[depth]);
  return parting?.site ?? call.node;
}

export const reentrancy: Detector = {
  id: 'reentrancy',
  severity: 'major',
  confidence: 'high',
  category: 'volatile-code',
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
      const writes = exposure && !isLocked(call) ? lateWritesOf(call) : [];
      const [write] = writes;
      if (!exposure || !write) continue;
      const { who, ...rating } = exposure;
      const statement = statementBefore(call, write);
      const stale = say.list(writes.map(({ slot }) => say.variable(slot)));
      yield {
        ...rating,
        title: `Reentrancy in ${say.entry(call.run)} before ${say.variable(write.slot)} is updated`,
        detail: `${say.path(call)} calls out with ${say.code(siteOf(call))}. It relies on ${stale} before that call, but updates it only afterwards, in ${say.code(siteOf(write))}. ${who}`,
        at: [siteOf(call), statement, ...writes.map(siteOf)],
      };
    }
  },
};
