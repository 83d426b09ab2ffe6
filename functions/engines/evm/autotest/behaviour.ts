import { entails } from '#functions/engines/solidity/query/facts.ts';
import { guardOf, isSender } from '#functions/engines/solidity/query/guards.ts';
import { isOwnBalance, isThis, paymentsIn } from '#functions/engines/solidity/query/transfers.ts';
import { isAccount, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { hasEffect, type Run, stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import {
  constant,
  isGlobal,
  isOperation,
  isSlot,
  numberOf,
  optionsOf,
  partsOf,
  type Slot,
  same,
  select,
  sourcesOf,
  uncast,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import type { Layout, Quantity } from './layout.ts';

/** A write to one quantity. `set` replaces what was there; the others go by `amount`. */
export interface Change {
  quantity: Quantity;
  slot: Slot;
  how: 'rise' | 'fall' | 'set';
  amount: Value;
  write: Write;
}

/** What a function does, in the terms that properties are proposed in. No name plays a part. */
export interface Behaviour {
  run: Run;
  /** What the caller must be, if all that it does is reserved for a role. */
  role?: Value;
  changes: Change[];
  /** Ether and tokens that the contract takes in, and pays out. */
  inflows: Value[];
  outflows: { to: Value; amount: Value }[];
  /** Its success depends on the time. */
  isTimed: boolean;
}

export const isInput = ({ kind }: Value) => kind === 'input';
export const hasInput = (value: Value) => sourcesOf(value).some(isInput);
export const isTime = (value: Value) => isGlobal(value, 'block.timestamp', 'block.number');
export const isPayment = (value: Value) => isGlobal(value, 'msg.value');
export const isAmount = ({ type }: Quantity) => type.startsWith('uint');
export const isClearing = ({ how, amount }: Change) => how === 'set' && numberOf(amount) === 0n;

/** Whether a value is one that `accepts` takes, or that less something, on every path. */
export function isAtMost(value: Value, accepts: (value: Value) => boolean): boolean {
  return optionsOf(value).every((each) => {
    const [whole] = each.operands;
    return (
      accepts(each) ||
      numberOf(each) === 0n ||
      (!!whole && isOperation(each, '-') && isAtMost(whole, accepts))
    );
  });
}

/** What the contract holds, also through a token whose functions have other names. */
export const isHoldings = (value: Value) =>
  isOwnBalance(value) ||
  (value.kind === 'result' && value.operands.length === 2 && isThis(value.operands[1]));

function changesIn(layout: Layout, write: Write, slot: Slot, written: Value): Change[] {
  const quantity = layout.quantityOf(slot);
  if (!quantity) return [];
  const { members } = quantity;
  if (members.length > 0)
    return members.flatMap((member) => {
      const part = (whole: Value) => select(write.node, whole, member, write.index);
      const inner = part(slot);
      return isSlot(inner)
        ? changesIn(layout, write, inner, write.how === 'delete' ? constant(write.node, 0n) : part(written))
        : [];
    });
  return optionsOf(written).map((value): Change => {
    const [left, right] = isOperation(value, '+', '-') ? value.operands : [];
    const base = { quantity, slot, write };
    if (right && same(left, slot))
      return { ...base, how: isOperation(value, '+') ? 'rise' : 'fall', amount: right };
    if (left && isOperation(value, '+') && same(right, slot)) return { ...base, how: 'rise', amount: left };
    return { ...base, how: 'set', amount: uncast(value) };
  });
}

/** A token's transfers are known by their arguments: `(to, amount)` and `(from, to, amount)`. */
function tokenFlowsIn(run: Run) {
  return stepsOf('call', run.steps).flatMap(({ args, isView, name, target }) => {
    const [amount, to, from] = args.toReversed();
    const isParty = (party: Value) =>
      isSender(party) || isThis(party) || optionsOf(party).some(({ node }) => isAccount(node));
    const fits = !isView && args.length <= 3 && !/approve|allowance|burn/i.test(name) && !isThis(target);
    return fits && amount && to && isParty(to) && typeOf(amount.node) !== 'bool' && (!from || isParty(from))
      ? { from, to, amount }
      : [];
  });
}

export function behaviourOf(layout: Layout, run: Run): Behaviour {
  const tokens = tokenFlowsIn(run);
  const guards = run.steps.filter(hasEffect).map(guardOf);
  const isPayable = run.entry?.stateMutability === 'payable';
  const payment: Value[] =
    run.entry && isPayable ? [{ kind: 'global', name: 'msg.value', node: run.entry, operands: [] }] : [];
  return {
    run,
    role: guards.every((guard) => guard?.isRole) ? guards[0]?.authority : undefined,
    changes: stepsOf('write', run.steps).flatMap((write) =>
      changesIn(layout, write, write.slot, write.value),
    ),
    inflows: [...payment, ...tokens.filter(({ from }) => from && !isThis(from)).map(({ amount }) => amount)],
    outflows: [...paymentsIn(run.steps), ...tokens.filter(({ from }) => !from || isThis(from))],
    isTimed: entails(run.facts, ({ left, right }) => partsOf(left, right).some(isTime)),
  };
}
