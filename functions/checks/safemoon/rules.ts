import type { Rule } from '#functions/engines/evm/fuzzing/property.ts';

export const rules = {
  thirdParty: {
    id: 'third-party-balance',
    weakness: 'stale-state',
    kind: 'token',
    title: (culprit) => `${culprit} takes tokens from holders who have no part in the call`,
    severity: 'major',
    category: 'logical-issue',
    swc: [],
    impact: 'Holders lose tokens without having sent or approved anything.',
    recommendation:
      'Change only the balances of those who send or have approved. In a reflection token, an account that rejoins the rewards must have its reflected balance set from its token balance at the current rate, and the reflected total adjusted by the difference.',
  },
  supply: {
    id: 'supply-conserved',
    weakness: 'stale-state',
    kind: 'token',
    title: (culprit) => `${culprit} puts the balances out of step with the total supply`,
    severity: 'major',
    category: 'math-operations',
    swc: [],
    impact:
      'Tokens appear or vanish unrecorded, so prices, votes and rewards that rest on the supply are wrong.',
    recommendation:
      'Credit exactly what is debited, fees included, and change the supply with every mint and burn. Mind the case in which sender and recipient are the same.',
  },
  sale: {
    id: 'holders-can-sell',
    weakness: 'dead-function',
    kind: 'token',
    title: (culprit) => `${culprit} lets the token be bought but not sold`,
    severity: 'major',
    category: 'logical-issue',
    swc: [],
    impact: 'Buyers pay into the pool and cannot get out again.',
    recommendation:
      'Treat sales as purchases are treated, bound every fee well below 100%, and keep a failed swap of fees from reverting the transfer.',
  },
} satisfies Record<string, Rule>;
