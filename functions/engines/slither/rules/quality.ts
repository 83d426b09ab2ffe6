import type { Rule } from './rule.ts';

/** Readability and gas. */
export const qualityRules: Record<string, Rule> = {
  assembly: {
    title: 'Inline Assembly',
    severity: 'info',
    category: 'language-specific',
    description: "{subject} uses inline assembly, which bypasses the compiler's type and memory checks.",
    recommendation: 'Use assembly only where it is needed, and document and test what it assumes.',
  },
  'boolean-equal': {
    title: 'Comparison With a Boolean Constant',
    severity: 'info',
    category: 'coding-style',
    description: '{subject} compares a boolean with `true` or `false`, which adds nothing.',
    recommendation: 'Use the value itself, or its negation.',
  },
  'cyclomatic-complexity': {
    title: 'Function Has Many Branches',
    severity: 'info',
    category: 'coding-style',
    at: 'subject',
    description: '{subject} has so many paths that it is hard to review and to test in full.',
    recommendation: 'Split it into smaller functions.',
  },
  'dead-code': {
    title: 'Function Is Never Used',
    severity: 'info',
    category: 'coding-style',
    swc: [135],
    at: 'subject',
    description: 'Nothing calls {subject}.',
    recommendation: 'Remove it, or add the call that is missing.',
  },
  'unused-state': {
    title: 'State Variable Is Never Used',
    severity: 'info',
    category: 'coding-style',
    swc: [131],
    at: 'subject',
    description: '{subject} is never used in {others}.',
    recommendation: "Remove it, unless it holds a place in an upgradeable contract's storage layout.",
  },
  'redundant-statements': {
    title: 'Statement Has No Effect',
    severity: 'info',
    category: 'coding-style',
    swc: [135],
    description: '{scope} has a statement that does nothing.',
    recommendation: 'Remove the statement, or complete it.',
  },
  'naming-convention': {
    title: 'Name Departs From the Style Guide',
    severity: 'info',
    category: 'coding-style',
    at: 'subject',
    description: 'The name {subject} does not follow the Solidity style guide.',
    recommendation:
      'Use CapWords for contracts, structs, enums and events, UPPER_CASE for constants, and mixedCase for the rest. Avoid `l`, `O` and `I` as names.',
  },
  'too-many-digits': {
    title: 'Number Is Hard to Read',
    severity: 'info',
    category: 'magic-numbers',
    description: 'A literal has so many digits that a missing or extra one would be easy to overlook.',
    recommendation: 'Use scientific notation, a unit such as `ether`, underscores or a named constant.',
  },
  'unindexed-event-address': {
    title: 'Event Indexes None of Its Addresses',
    severity: 'info',
    category: 'coding-style',
    at: 'subject',
    description:
      '{subject} has address parameters but no indexed one, so its logs cannot be filtered by account.',
    recommendation: 'Mark the addresses that people will search by as `indexed`.',
  },
  'costly-loop': {
    title: 'Storage Written in a Loop',
    severity: 'optimization',
    category: 'gas-optimization',
    swc: [128],
    description:
      "{subject} writes a state variable in every iteration of a loop, its own or a caller's. This wastes gas, and a long loop may not fit in a block.",
    recommendation: 'Accumulate in a local variable, and write the result once.',
  },
  'cache-array-length': {
    title: 'Array Length Read in Every Iteration',
    severity: 'optimization',
    category: 'gas-optimization',
    description:
      'A loop in {scope} reads the length of a storage array each time round, although it does not change.',
    recommendation: 'Read the length into a local variable before the loop.',
  },
  'constable-states': {
    title: 'Variable Could Be Constant',
    severity: 'optimization',
    category: 'gas-optimization',
    at: 'subject',
    description: '{subject} never changes and is known when compiling, yet every read loads it from storage.',
    recommendation: 'Declare it `constant`.',
  },
  'immutable-states': {
    title: 'Variable Could Be Immutable',
    severity: 'optimization',
    category: 'gas-optimization',
    at: 'subject',
    description: '{subject} is only set during construction, yet every read loads it from storage.',
    recommendation: 'Declare it `immutable`.',
  },
  'external-function': {
    title: 'Function Could Be External',
    severity: 'optimization',
    category: 'gas-optimization',
    at: 'subject',
    description:
      '{subject} is public but never called from inside the contract, so its arguments are copied to memory needlessly.',
    recommendation: 'Declare it `external`, with `calldata` parameters.',
  },
  'var-read-using-this': {
    title: 'Own Variable Read Through an External Call',
    severity: 'optimization',
    category: 'gas-optimization',
    description:
      "{subject} reads one of the contract's own variables through `this`, which costs an external call.",
    recommendation: 'Read the variable directly.',
  },
};
