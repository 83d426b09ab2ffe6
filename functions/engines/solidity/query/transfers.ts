import { type Call, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  componentOf,
  isGlobal,
  isOperation,
  numberOf,
  optionsOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { isNonZero, requiredAfter } from './facts.ts';

/** Ether or tokens changing hands. */
export interface Transfer {
  call: Call;
  asset: 'ether' | 'tokens';
  /** None when it is the contract that pays. */
  from?: Value;
  to: Value;
  amount: Value;
}

export const isThis = (value: Value | undefined) =>
  !!value && optionsOf(value).every((each) => isGlobal(each, 'this'));

export const paymentsIn = (steps: Step[]): Transfer[] =>
  stepsOf('call', steps).flatMap((call) =>
    call.ether && numberOf(call.ether) !== 0n
      ? { call, asset: 'ether', to: call.target, amount: call.ether }
      : [],
  );

/** Payments that are only that, and not calls that happen to carry ether. */
export const plainPaymentsIn = (steps: Step[]) =>
  paymentsIn(steps).filter(({ call }) => !call.name && call.args.every(({ kind }) => kind === 'constant'));

/** ERC-20 and ERC-721 transfers, however they are called. For the latter, `amount` is the token's id. */
export const tokenTransfersIn = (steps: Step[]): Transfer[] =>
  stepsOf('call', steps).flatMap((call) => {
    const isPull = call.name === 'transferFrom' || call.name === 'safeTransferFrom';
    const [from, to, amount] = isPull ? call.args : call.name === 'transfer' ? [undefined, ...call.args] : [];
    return to && amount ? { call, asset: 'tokens', from: isThis(from) ? undefined : from, to, amount } : [];
  });

/** What the contract pays out of its own funds. */
export const payoutsIn = (steps: Step[]) => [
  ...paymentsIn(steps),
  ...tokenTransfersIn(steps).filter(({ from }) => !from),
];

const isOwnEther = (value: Value) => isOperation(value, 'balance') && isThis(value.operands[0]);

/** The contract's balance of ether or of a token, which anyone can raise by sending it some. */
export const isOwnBalance = (value: Value) =>
  isOwnEther(value) || (value.kind === 'result' && value.name === 'balanceOf' && isThis(value.operands[1]));

/** Whether the transaction reverts when a call fails. */
export function mustSucceed(call: Call) {
  if (call.bubbles) return true;
  const required = requiredAfter(call);
  const success = componentOf(call.node, call.result, 0);
  return isNonZero(call.result, required) || isNonZero(success, required);
}
