import type { Rule } from '#functions/engines/evm/fuzzing/property.ts';

const access = {
  kind: 'access',
  severity: 'major',
  category: 'privilege',
  weakness: 'access-control',
} as const;
const conservation = {
  kind: 'conservation',
  severity: 'major',
  category: 'math-operations',
  weakness: 'stale-state',
} as const;
const once = { kind: 'once', severity: 'major', category: 'logical-issue' } as const;

export const rules = {
  setting: {
    ...access,
    id: 'role-changes-state',
    swc: ['SWC-100'],
    title: (culprit) => `Anyone can call ${culprit}, which does a role's work`,
    impact: "An account with no role can change the contract's settings, its roles or its balances.",
    recommendation: 'Give the function the check of the caller that the other administrative functions have.',
  },
  funds: {
    ...access,
    id: 'role-moves-funds',
    swc: ['SWC-105'],
    severity: 'critical',
    title: (culprit) => `Anyone can move the contract's funds through ${culprit}`,
    impact: 'An account that has put nothing in can take funds out, or decide when and where they go.',
    recommendation: "Reserve the function for a role, or pay only what the caller's own records cover.",
  },
  holder: {
    ...access,
    id: 'holder-consents',
    swc: ['SWC-105'],
    severity: 'critical',
    title: (culprit) => `${culprit} spends others' balances without their consent`,
    impact: 'Holders lose what they have neither sent nor approved.',
    recommendation: 'Require the holder, a role or an allowance, and take what is spent off the allowance.',
  },
  sum: {
    ...conservation,
    id: 'sum-conserved',
    swc: [],
    title: (culprit) => `${culprit} breaks the sum of the balances`,
    impact:
      'Value appears or vanishes in the books, so shares, rewards and limits that rest on them are wrong.',
    recommendation:
      'Change the entries and their total by the same amount on every path, also when sender and recipient are the same.',
  },
  backing: {
    ...conservation,
    id: 'records-backed',
    swc: [],
    title: (culprit) => `${culprit} leaves the contract owing more than it holds`,
    impact: 'Early withdrawals are paid from the deposits of others, and the last ones fail.',
    recommendation: 'Credit no more than what arrives, and debit all that is paid out.',
  },
  initialisation: {
    ...once,
    id: 'runs-once',
    weakness: 'access-control',
    swc: ['SWC-118'],
    severity: 'critical',
    title: (culprit) => `${culprit} can run a second time`,
    impact:
      'What was meant to be set for good, such as the owner, can be replaced after people have come to rely on it.',
    recommendation: 'Check a flag at the start of the function, and set it there too.',
  },
  payout: {
    ...once,
    id: 'pays-once',
    weakness: 'stale-state',
    swc: [],
    severity: 'critical',
    title: (culprit) => `${culprit} pays the same claim again and again`,
    impact: 'One claim can be repeated until the contract is empty.',
    recommendation: 'Record the payment against the caller before making it, and check that record.',
  },
  own: {
    id: 'auditor-property',
    weakness: 'design',
    kind: 'custom',
    severity: 'medium',
    category: 'logical-issue',
    swc: [],
    title: (culprit) => `${culprit} breaks an auditor's property`,
    impact: 'The contract can reach a state that it was expected never to be in.',
    recommendation: 'Make every function keep the property, or reject the calls that would break it.',
  },
} satisfies Record<string, Rule>;
