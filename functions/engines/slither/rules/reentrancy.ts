import type { Rule } from './rule.ts';

/** State that an external call can catch half updated. */
export const reentrancyRules: Record<string, Rule> = {
  'reentrancy-eth': {
    title: 'Reentrancy in a Function That Sends Ether',
    severity: 'major',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107],
    description:
      '{subject} makes an external call, and sends Ether, before it has finished updating its state. The callee can call back in while the old values still stand, and may be paid more than once.',
    recommendation:
      'Update all state before any external call (checks, effects, interactions), or put a reentrancy guard on every function that shares this state.',
  },
  'reentrancy-no-eth': {
    title: 'State Written After an External Call',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107],
    description:
      "{subject} reads state, calls another contract, and only then writes that state. A callee that calls back in, for example from a token's transfer hook, acts on outdated values.",
    recommendation:
      'Move the writes ahead of the call, or put a reentrancy guard on every function that shares this state.',
  },
  'reentrancy-balance': {
    title: 'Balance Check Spans an External Call',
    severity: 'major',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107],
    description:
      '{subject} reads a balance, calls another contract, and then relies on the earlier reading. If the callee can call back in, one payment may satisfy the check of several nested calls.',
    recommendation:
      'Put a reentrancy guard on this function and on every other that changes the balance, or pull the exact amount with `transferFrom`.',
  },
  'reentrancy-benign': {
    title: 'Bookkeeping After an External Call',
    severity: 'minor',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107],
    description:
      '{subject} writes state after an external call. It does not read that state beforehand, so calling back in has much the same effect as calling twice, but other contracts can observe the unfinished update.',
    recommendation: 'Write the state before making the call.',
  },
  'reentrancy-events': {
    title: 'Event Emitted After an External Call',
    severity: 'minor',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107],
    description:
      '{subject} emits an event after an external call. If the callee calls back in, events are logged out of order, which can mislead systems that rebuild state from them.',
    recommendation: 'Emit the event before making the call.',
  },
  'reentrancy-unlimited-gas': {
    title: 'Reentrancy Prevented Only by the Gas Stipend',
    severity: 'info',
    category: 'logical-issue',
    weakness: 'reentrancy',
    swc: [107, 134],
    description:
      '{subject} changes state or emits an event after `send` or `transfer`. Only their allowance of 2,300 gas keeps the recipient from calling back in, and gas costs change between network upgrades.',
    recommendation: 'Finish all effects first, and send Ether last.',
  },
};
