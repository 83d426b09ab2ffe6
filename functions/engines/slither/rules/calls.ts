import type { Rule } from './rule.ts';

/** Calls to other contracts, and their results. */
export const callRules: Record<string, Rule> = {
  'unchecked-transfer': {
    title: 'Token Transfer Result Is Not Checked',
    severity: 'major',
    category: 'volatile-code',
    weakness: 'unchecked-call',
    swc: [104],
    description:
      '{subject} ignores what a token transfer returns. Some tokens return `false` instead of reverting, so the contract would carry on as if it had paid or been paid.',
    recommendation: 'Use a wrapper such as `SafeERC20`, which also handles tokens that return nothing.',
  },
  'unchecked-lowlevel': {
    title: 'Low-Level Call Result Is Not Checked',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'unchecked-call',
    swc: [104],
    description:
      '{subject} ignores whether a low-level call succeeded. Such a call does not revert when it fails, so execution continues as if it had worked.',
    recommendation: 'Check the returned flag, and revert or handle the failure.',
  },
  'unchecked-send': {
    title: 'Result of send Is Not Checked',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'unchecked-call',
    swc: [104],
    description:
      '{subject} ignores the result of `send`. If the payment fails, the Ether stays in the contract while its records say that it was paid.',
    recommendation: 'Check the result, or let recipients withdraw what they are owed.',
  },
  'unused-return': {
    title: 'Return Value Is Ignored',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'unchecked-call',
    swc: [104],
    description:
      '{subject} discards some or all of what an external call returns. A failure, or an amount that differs from the one expected, could go unnoticed.',
    recommendation: 'Use or check the returned values, or document why they do not matter.',
  },
  'calls-loop': {
    title: 'External Call Inside a Loop',
    severity: 'minor',
    category: 'control-flow',
    weakness: 'blocked-payment',
    swc: [113],
    description:
      "{subject} calls another contract inside a loop, its own or a caller's. One callee that reverts or uses up the gas makes the whole operation fail.",
    recommendation: 'Let each account claim for itself, or bound the loop and tolerate single failures.',
  },
  'return-bomb': {
    title: 'Callee Can Exhaust Gas With Its Return Data',
    severity: 'minor',
    category: 'volatile-code',
    weakness: 'blocked-payment',
    swc: [113],
    description:
      "{subject} limits the gas of a call, but copies whatever the callee returns. A very large reply can use up the caller's remaining gas.",
    recommendation: 'Make the call in assembly, and copy only a bounded amount of return data.',
  },
  'delegatecall-loop': {
    title: 'Delegatecall in a Loop of a Payable Function',
    severity: 'major',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    description:
      '{subject} is payable and uses `delegatecall` in a loop. Each iteration sees the same `msg.value`, so one payment may be counted several times.',
    recommendation: 'Make sure that no function reachable this way credits `msg.value`, or remove `payable`.',
  },
  'msg-value-loop': {
    title: 'msg.value Used in a Loop',
    severity: 'major',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    description:
      '{subject} reads `msg.value` inside a loop. The Ether arrives once, but may be counted in every iteration.',
    recommendation:
      'Track the unspent amount in a local variable, or check once that the amounts add up to `msg.value`.',
  },
  'msg-value-in-nonpayable': {
    title: 'msg.value Is Always Zero Here',
    severity: 'major',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    at: 'subject',
    description:
      '{subject} reads `msg.value`, but no payable function leads to it. Logic that depends on a payment can never see one.',
    recommendation: 'Make the entry point payable, or remove the logic.',
  },
  'low-level-calls': {
    title: 'Low-Level Call',
    severity: 'info',
    category: 'language-specific',
    description:
      '{subject} makes a low-level call, which skips type checks and succeeds even when the target has no code.',
    recommendation:
      'Prefer a typed call. Otherwise check the result, and that the target is a contract where one is expected.',
  },
  'erc20-interface': {
    title: 'Function Does Not Match ERC-20',
    severity: 'medium',
    category: 'inconsistency',
    weakness: 'standard',
    at: 'others',
    description:
      'In {subject}, {others} has the name of an ERC-20 function but not its return type. Callers that decode the standard result will revert.',
    recommendation: 'Declare the function exactly as ERC-20 does.',
  },
  'erc721-interface': {
    title: 'Function Does Not Match ERC-721',
    severity: 'medium',
    category: 'inconsistency',
    weakness: 'standard',
    at: 'others',
    description:
      'In {subject}, {others} has the name of an ERC-721 function but not its return type. Callers that rely on the standard may fail.',
    recommendation: 'Declare the function exactly as ERC-721 does.',
  },
  'erc20-indexed': {
    title: 'ERC-20 Event Lacks an Indexed Parameter',
    severity: 'info',
    category: 'inconsistency',
    weakness: 'standard',
    at: 'subject',
    description:
      '{subject} does not index an address that ERC-20 says is indexed, so wallets and explorers may miss it.',
    recommendation: 'Mark both address parameters as `indexed`.',
  },
  'domain-separator-collision': {
    title: 'Selector Collides With DOMAIN_SEPARATOR()',
    severity: 'medium',
    category: 'inconsistency',
    weakness: 'signature',
    at: 'subject',
    description:
      "{subject} has the selector of ERC-2612's `DOMAIN_SEPARATOR()` without being that function, which breaks tools that build permits.",
    recommendation: "Rename it, or give it the standard's signature and return type.",
  },
};
