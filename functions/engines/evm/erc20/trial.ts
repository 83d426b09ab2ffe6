import { MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import { constant, type Term } from '#functions/engines/evm/symbolic/term.ts';
import { type Observation, observe, type Parties } from './observation.ts';
import { callStep, type Step } from './sandbox.ts';
import type { Scene } from './scenes.ts';
import { type Getter, getters, type Method } from './standard.ts';
import type { Subject } from './subject.ts';

/** One call to try on the EVM, and the state to try it from. */
export interface Trial {
  scene: Scene;
  method: Method;
  parties: Parties<bigint>;
  balances: [account: bigint, amount: bigint][];
  allowances: [owner: bigint, spender: bigint, amount: bigint][];
  /** Taken after those are in place. */
  settings: Step[];
  /** The balances must be just these, even if a fee or a lock means writing them into storage. */
  isExact?: boolean;
}

/** Takes what a holder has too much of. */
const SINK = 0x51c00n;
const STRUCT_SLOTS = [0n, 1n, 2n];
const SHIFTS = Array.from({ length: 32 }, (_, byte) => BigInt(8 * byte));

/** Makes a getter give a value, by writing to the slot that it reads. */
function write({ sandbox, supplySlots }: Subject, getter: Getter, args: bigint[], gives: bigint): boolean {
  const slots = getter === 'totalSupply' ? supplySlots.map(({ min }) => min) : [];
  const hashed = (_: Uint8Array, hash: bigint) => slots.push(...STRUCT_SLOTS.map((offset) => hash + offset));
  const current = sandbox.tracing({ hashed }, () => sandbox.read(getter, ...args));
  if (current === undefined || current === gives) return current === gives;
  return SHIFTS.some((shift) =>
    slots.some((slot) => {
      const value = (sandbox.storage.get(slot) ?? 0n) + ((gives - current) << shift);
      if (value < 0n || value > MAX_WORD) return false;
      const step = { kind: 'write', getter, args, gives, slot, value } as const;
      return sandbox.keepingIf(() => sandbox.take(step).ok && sandbox.read(getter, ...args) === gives);
    }),
  );
}

/** By a transfer if that works. If not, by writing, with the books kept straight. */
function setBalance(
  subject: Subject,
  { scene: { holder }, isExact }: Trial,
  account: bigint,
  wanted: bigint,
) {
  const { sandbox } = subject;
  const balanceOf = (owner: bigint) => sandbox.read('balanceOf', owner) ?? 0n;
  const current = balanceOf(account);
  const lack = wanted - current;
  if (lack === 0n || (lack < 0n && !isExact)) return true;
  const payer = lack < 0n ? account : holder === account ? SINK : holder;
  const transfer = payer && callStep(payer, 'transfer', lack < 0n ? SINK : account, lack < 0n ? -lack : lack);
  const arrived = () => (isExact ? balanceOf(account) === wanted : balanceOf(account) > current);
  if (transfer && sandbox.isPerson(payer) && sandbox.keepingIf(() => sandbox.take(transfer).ok && arrived()))
    return true;
  if (account === 0n) return false;
  const source = holder !== undefined && holder !== account && balanceOf(holder) >= lack ? holder : undefined;
  const supply = (sandbox.read('totalSupply') ?? 0n) + lack;
  if (source !== undefined && !write(subject, 'balanceOf', [source], balanceOf(source) - lack)) return false;
  if (!write(subject, 'balanceOf', [account], wanted)) return false;
  return (
    source !== undefined || subject.supplySlots.length === 0 || write(subject, 'totalSupply', [], supply)
  );
}

function setAllowance(subject: Subject, owner: bigint, spender: bigint, wanted: bigint): boolean {
  const { sandbox } = subject;
  const isSet = () => sandbox.read('allowance', owner, spender) === wanted;
  if (isSet() || !subject.has.includes('allowance')) return true;
  const approves = (amount: bigint) =>
    sandbox.keepingIf(() => sandbox.take(callStep(owner, 'approve', spender, amount)).ok && isSet());
  if (!sandbox.isPerson(owner)) return false;
  return approves(wanted) || approves(MAX_WORD) || write(subject, 'allowance', [owner, spender], wanted);
}

export const mapParties = <A, B>(parties: Parties<A>, map: (value: A) => B): Parties<B> => ({
  caller: map(parties.caller),
  from: map(parties.from),
  to: map(parties.to),
  other: map(parties.other),
  otherSpender: map(parties.otherSpender),
  amount: map(parties.amount),
});

/**
 * Sets a trial up on the EVM, makes its call, and lets `judge` see the result, from the state before the call.
 * Gives nothing if the state can't be reached, or if the outcome rests on a contract that had to be made up.
 */
export function runTrial<T>(subject: Subject, trial: Trial, judge: (seen: Observation) => T): T | undefined {
  const { sandbox } = subject;
  return sandbox.trying(() => {
    const isArranged =
      sandbox.takeAll(trial.scene.steps) &&
      trial.balances.every(([account, amount]) => setBalance(subject, trial, account, amount)) &&
      trial.allowances.every((allowance) => setAllowance(subject, ...allowance)) &&
      sandbox.takeAll(trial.settings);
    if (!isArranged) return undefined;
    let isMadeUp = false;
    const tracer = {
      called({ codeAddress }: { codeAddress: bigint }) {
        isMadeUp ||= sandbox.deployment.mocks.includes(codeAddress);
      },
      missed() {
        isMadeUp ||= getters.some((getter) => getter === trial.method);
      },
    };
    const parties = mapParties<bigint, Term>(trial.parties, constant);
    const verdict = sandbox.tracing(tracer, () => judge(observe(sandbox, subject, trial.method, parties)));
    return isMadeUp ? undefined : verdict;
  });
}
