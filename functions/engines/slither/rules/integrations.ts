import type { Rule } from './rule.ts';

/** Randomness, time, oracles and particular networks. */
export const integrationRules: Record<string, Rule> = {
  'weak-prng': {
    title: 'Predictable Randomness',
    severity: 'major',
    category: 'volatile-code',
    weakness: 'randomness',
    swc: [120],
    description:
      '{subject} takes a remainder of block data, which is the usual way to draw a random number. Block data can be foreseen by other contracts and influenced by block producers.',
    recommendation:
      'If the value is meant to be unpredictable, use a verifiable random function or a commit-and-reveal scheme.',
  },
  timestamp: {
    title: 'Comparison Depends on the Block Timestamp',
    severity: 'minor',
    category: 'volatile-code',
    weakness: 'randomness',
    swc: [116],
    description:
      '{subject} compares a value that derives from `block.timestamp`. Block producers have some influence over when a transaction runs, and on some networks over the timestamp itself.',
    recommendation: 'Make sure that a shift of a few seconds cannot change an outcome of value.',
  },
  'gelato-unprotected-randomness': {
    title: 'Anyone Can Request Gelato Randomness',
    severity: 'medium',
    category: 'privilege',
    weakness: 'randomness',
    description:
      '{subject} requests randomness from Gelato without checking who calls it. Anyone can run up the fees, or ask again until a result suits them.',
    recommendation: 'Restrict who may make the request, and how often.',
  },
  'chronicle-unchecked-price': {
    title: 'Chronicle Price Is Not Validated',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'oracle-validation',
    description: '{scope} uses a Chronicle price without checking that it is valid.',
    recommendation: 'Use `tryRead` or `tryReadWithAge`, and check the validity flag and the age.',
  },
  'pyth-deprecated-functions': {
    title: 'Deprecated Pyth Function',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'oracle-validation',
    description: '{scope} calls a function that Pyth has deprecated, and that may stop working.',
    recommendation: 'Use a current function, such as `getPriceNoOlderThan`.',
  },
  'pyth-unchecked-confidence': {
    title: 'Pyth Confidence Interval Is Ignored',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'oracle-validation',
    description:
      '{scope} uses a Pyth price without looking at its confidence interval, which widens when the price is uncertain.',
    recommendation: 'Reject a price whose `conf` is too large a share of it.',
  },
  'pyth-unchecked-publishtime': {
    title: 'Pyth Price May Be Stale',
    severity: 'medium',
    category: 'volatile-code',
    weakness: 'oracle-validation',
    description:
      '{scope} reads a Pyth price that can be of any age, and does not look at when it was published.',
    recommendation: 'Check `publishTime`, or use `getPriceNoOlderThan`.',
  },
  'chainlink-feed-registry': {
    title: 'Chainlink Feed Registry Is Not on Every Network',
    severity: 'minor',
    category: 'volatile-code',
    weakness: 'dead-function',
    description: "The code calls Chainlink's Feed Registry, which exists only on Ethereum's main network.",
    recommendation: 'For other networks, call each price feed directly.',
  },
  'optimism-deprecation': {
    title: 'Deprecated Optimism Predeploy',
    severity: 'minor',
    category: 'volatile-code',
    weakness: 'dead-function',
    swc: [111],
    description:
      'The code calls a predeployed contract or function that Optimism has deprecated. The call may revert.',
    recommendation: 'Use the replacement that Optimism documents.',
  },
  'out-of-order-retryable': {
    title: 'Retryable Tickets May Run Out of Order',
    severity: 'medium',
    category: 'control-flow',
    weakness: 'missing-check',
    swc: [114],
    description:
      '{scope} creates several Arbitrum retryable tickets. They may be redeemed in any order, and some may never be.',
    recommendation: 'Make the tickets independent of each other, or combine them into one.',
  },
};
