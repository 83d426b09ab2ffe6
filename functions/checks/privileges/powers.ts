import {
  changesOf,
  feedersOf,
  holderOf,
  isTransferable,
  supplyChangesIn,
  termsOf,
} from '#functions/engines/solidity/query/amounts.ts';
import { guardOf, isSender } from '#functions/engines/solidity/query/guards.ts';
import { memoised } from '#functions/engines/solidity/query/memoised.ts';
import { implementationSlotsOf } from '#functions/engines/solidity/query/proxies.ts';
import { determinantsOf, isArgument, isSupplied } from '#functions/engines/solidity/query/taint.ts';
import { paymentsIn, tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { isAccount, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import {
  type Call,
  hasEffect,
  type Step,
  stepsOf,
  type Write,
} from '#functions/engines/solidity/trace/step.ts';
import {
  isOperation,
  isSlot,
  optionsOf,
  overlaps,
  type Slot,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import type { Role } from './roles.ts';

/** The gravest first. Those down to `pause` reach users' funds or their use of them. */
export const powers = {
  upgrade: 'Upgrade or replace code',
  destroy: 'Destroy the contract',
  call: 'Make any call',
  mint: 'Mint tokens',
  funds: 'Move funds',
  balances: 'Burn or change balances',
  block: 'Block or allow accounts',
  pause: 'Pause or unpause',
  fees: 'Set fees',
  roles: 'Assign roles',
  addresses: 'Replace addresses it relies on',
  settings: 'Change other state',
  operate: 'Call other contracts',
} as const;
export type Power = keyof typeof powers;

const slotsIn = (values: Value[]) => values.filter(isSlot);
const isAmong = (slot: Slot, slots: Slot[]) =>
  slots.some(
    (each) =>
      each.variable.name === slot.variable.name && overlaps({ ...each, variable: slot.variable }, slot),
  );

/** What a contract's storage is used for. */
const usesIn = memoised((contract: Contract) => {
  const { runs } = contract;
  const steps = runs.flatMap((run) => run.steps);
  const calls = stepsOf('call', steps);
  const open = runs.filter(
    (run) => run.entry && run.steps.some((step) => hasEffect(step) && !guardOf(step)?.isRole),
  );
  const paid = open.flatMap((run) => [
    ...[...paymentsIn(run.steps), ...tokenTransfersIn(run.steps)].map(({ amount }) => amount),
    ...changesOf(run).flatMap(({ slot, value, gains }) => (holderOf(slot) && gains.length > 0 ? value : [])),
  ]);
  const deducted = paid
    .flatMap((amount) => [...termsOf(amount).falling])
    .filter((each) => isOperation(each, '/', 'assembly'));
  const changedByAnyone = open
    .flatMap(changesOf)
    .filter(({ write }) => !guardOf(write)?.isRole)
    .map(({ slot }) => slot);
  return {
    code: slotsIn([
      ...calls.filter(({ how }) => how === 'delegatecall').flatMap(({ target }) => determinantsOf(target)),
      ...implementationSlotsOf(contract),
    ]),
    required: slotsIn(
      open.flatMap((run) =>
        determinantsOf(...stepsOf('check', run.steps).flatMap(({ required }) => required ?? [])),
      ),
    ),
    deductions: slotsIn(deducted.flatMap(feedersOf)),
    changedByAnyone,
  };
});

function powerOfCall(call: Call): Power | undefined {
  const { how, name, args } = call;
  if (how === 'delegatecall' || /^upgrade/.test(name)) return 'upgrade';
  if (how === 'call' && !name && args.some((each) => sourcesOf(each).some(isSupplied))) return 'call';
  if (/^mint/.test(name)) return 'mint';
  if (paymentsIn([call]).length > 0 || name === 'approve') return 'funds';
  const [transfer] = tokenTransfersIn([call]);
  // To pay one's own tokens in is no privilege.
  if (transfer) return transfer.from && isSender(transfer.from) ? 'operate' : 'funds';
  if (/^(un)?pause/.test(name)) return 'pause';
  return /^(transferOwnership|(grant|revoke)Role)$/.test(name) ? 'roles' : 'operate';
}

/** A reentrancy lock, which every caller sets and clears. */
const isLock = ({ slot, run }: Write) =>
  slot.operands.length === 0 &&
  isAmong(slot, usesIn(run.contract).changedByAnyone) &&
  stepsOf('write', run.steps).filter((each) => overlaps(each.slot, slot) && each.value.kind === 'constant')
    .length > 1;

/** A flag without which users' transactions revert. */
function isSwitch({ slot, run }: Write) {
  const { required, changedByAnyone } = usesIn(run.contract);
  return (
    /^(bool|enum .+)$/.test(typeOf(slot.node)) && isAmong(slot, required) && !isAmong(slot, changedByAnyone)
  );
}

/** A rate at which something is taken off what users get, or one that is called a fee. */
function isFee({ slot, run }: Write) {
  const name = [slot.variable.name, ...slot.path.filter((key) => typeof key === 'string')].join();
  return (
    /(fee|tax)(?!d)/i.test(name) ||
    (slot.operands.length === 0 && isAmong(slot, usesIn(run.contract).deductions))
  );
}

function powerOfWrite(write: Write, roles: Role[]): Power | undefined {
  const { slot, run, value } = write;
  if (isLock(write)) return undefined;
  if (isAmong(slot, usesIn(run.contract).code)) return 'upgrade';
  if (
    isAmong(
      slot,
      roles.flatMap((role) => role.slot ?? []),
    )
  )
    return 'roles';
  if (holderOf(slot) && isTransferable(run, slot))
    return supplyChangesIn(run, 'gains').some(({ step }) => step === write) ? 'mint' : 'balances';
  if (isSwitch(write) && holderOf(slot)) return 'block';
  if (isSwitch(write) && slot.operands.length === 0) return 'pause';
  if (!optionsOf(value).some(isArgument) || typeOf(slot.node) === 'bool') return 'settings';
  if (isAccount(slot.node)) return 'addresses';
  return isFee(write) ? 'fees' : 'settings';
}

function powerOf(step: Step, roles: Role[]): Power | undefined {
  if (step.kind === 'call') return powerOfCall(step);
  if (step.kind === 'write') return powerOfWrite(step, roles);
  if (step.kind === 'builtin') return 'destroy';
  return step.kind === 'assembly' && step.opcodes.has('call') ? 'call' : 'settings';
}

/** What one function lets a role do, and the steps by which it does so. */
export function powersIn(steps: Step[], roles: Role[]): Map<Power, Step[]> {
  const found = new Map<Power, Step[]>();
  for (const step of steps) {
    const power = powerOf(step, roles);
    if (power) found.set(power, [...(found.get(power) ?? []), step]);
  }
  if (found.has('upgrade')) found.delete('addresses');
  if (found.has('mint')) found.delete('balances');
  // Beside anything else, these two are only its bookkeeping.
  for (const minor of ['operate', 'settings'] as const) if (found.size > 1) found.delete(minor);
  return found;
}
