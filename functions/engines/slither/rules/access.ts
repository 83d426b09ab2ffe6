import type { Rule } from './rule.ts';

/** Who may move funds or change the contract. */
export const accessRules: Record<string, Rule> = {
  suicidal: {
    title: 'Anyone Can Destroy the Contract',
    severity: 'critical',
    category: 'privilege',
    weakness: 'access-control',
    swc: [106],
    at: 'subject',
    description:
      "{subject} reaches `selfdestruct` without checking who calls it. Anyone can send away the contract's Ether and, on networks that still allow it, remove its code.",
    recommendation: 'Remove the `selfdestruct`, or restrict the function to a trusted role.',
  },
  'unprotected-upgrade': {
    title: 'Implementation Can Be Initialized and Destroyed by Anyone',
    severity: 'critical',
    category: 'privilege',
    weakness: 'upgradeability',
    swc: [106, 118],
    at: 'subject',
    description:
      '{subject} is an upgradeable implementation that anyone can initialize directly. Whoever does so can then reach `selfdestruct` or `delegatecall`, and so disable every proxy that relies on it.',
    recommendation: 'Lock the implementation in its constructor, for example with `_disableInitializers()`.',
  },
  'arbitrary-send-eth': {
    title: 'Ether Sent to an Address That the Caller Controls',
    severity: 'major',
    category: 'privilege',
    weakness: 'access-control',
    swc: [105],
    description:
      '{subject} sends Ether to a destination that callers can influence, and no check on the caller was found.',
    recommendation:
      'Restrict who may call the function, or make sure that callers can only withdraw what they are owed.',
  },
  'arbitrary-send-erc20': {
    title: 'Tokens Taken From an Arbitrary Address',
    severity: 'major',
    category: 'privilege',
    weakness: 'arbitrary-call',
    swc: [105],
    description:
      '{subject} calls `transferFrom` with a source that need not be the caller. Anyone may be able to spend the allowance that another user has given this contract.',
    recommendation: 'Use `msg.sender` as the source, or verify that its owner has authorized this transfer.',
  },
  'arbitrary-send-erc20-permit': {
    title: 'Permit Trusted to Authorize a Transfer',
    severity: 'major',
    category: 'privilege',
    weakness: 'arbitrary-call',
    swc: [105],
    description:
      '{subject} calls `permit` and then takes tokens from an address that the caller chooses. A token with a fallback function and no `permit`, such as WETH, accepts any signature, so existing allowances can be stolen.',
    recommendation:
      'Take tokens only from `msg.sender`, or accept only tokens that are known to implement `permit`.',
  },
  'controlled-delegatecall': {
    title: 'Delegatecall That the Caller Controls',
    severity: 'major',
    category: 'privilege',
    weakness: 'arbitrary-call',
    swc: [112],
    description:
      "{subject} uses `delegatecall` with a target or function that callers can influence. The code that runs has full control of this contract's storage and funds.",
    recommendation: 'Delegate only to fixed or allow-listed code, and restrict who may choose it.',
  },
  'protected-vars': {
    title: 'Protected Variable Written Without Its Guard',
    severity: 'major',
    category: 'privilege',
    weakness: 'access-control',
    swc: [124],
    at: 'subject',
    description:
      '{subject} writes a variable that is annotated as write-protected, without calling the guard that the annotation names. This concerns {others}.',
    recommendation: 'Apply the guard to this function.',
  },
  'tx-origin': {
    title: 'Authorization by tx.origin',
    severity: 'medium',
    category: 'privilege',
    weakness: 'access-control',
    swc: [115],
    description:
      '{subject} bases a decision on `tx.origin`. Any contract that an authorized user is lured into calling passes this check in their name.',
    recommendation: 'Check `msg.sender` instead.',
  },
  'controlled-array-length': {
    title: 'Array Length That Callers Control',
    severity: 'major',
    category: 'data-flow',
    weakness: 'arbitrary-call',
    swc: [124],
    description:
      'In {subject}, callers can influence the length of a storage array. With this compiler, a large enough length lets an index reach any storage slot, and a long array can make loops over it run out of gas.',
    recommendation: "Do not set an array's length from input, and bound how far it can grow.",
  },
  'incorrect-modifier': {
    title: 'Modifier Can Skip the Function Silently',
    severity: 'minor',
    category: 'control-flow',
    weakness: 'access-control',
    at: 'subject',
    description:
      '{subject} has a path that neither reaches `_` nor reverts. The function then appears to succeed, and returns default values.',
    recommendation: "Revert on every path that does not run the function's body.",
  },
  'missing-zero-check': {
    title: 'Missing Zero Address Check',
    severity: 'minor',
    category: 'volatile-code',
    weakness: 'missing-check',
    at: 'subject',
    description:
      '{subject} is stored or used in {scope} without being compared with the zero address. A mistaken call could lose funds or leave a role without a holder.',
    recommendation: 'Revert when the address is zero.',
  },
  'events-access': {
    title: 'Role Changed Without an Event',
    severity: 'minor',
    category: 'privilege',
    weakness: 'standard',
    description:
      '{subject} changes a variable that controls access, and emits no event. Users and monitors cannot easily notice the change.',
    recommendation: 'Emit an event with the old and the new value.',
  },
  'events-maths': {
    title: 'Parameter Changed Without an Event',
    severity: 'minor',
    category: 'coding-style',
    weakness: 'standard',
    description:
      '{subject} lets a privileged account change a value that calculations depend on, and emits no event.',
    recommendation: 'Emit an event with the old and the new value.',
  },
  'locked-ether': {
    title: 'Ether Can Be Locked in the Contract',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'stuck-funds',
    at: 'subject',
    description: '{subject} accepts Ether through {others}, but no way to send it out again was found.',
    recommendation: 'Remove `payable` where Ether is not expected, or add a way to withdraw it.',
  },
};
