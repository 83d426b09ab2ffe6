import type { Rule } from './rule.ts';

/** Arithmetic, conditions and data. */
export const logicRules: Record<string, Rule> = {
  'divide-before-multiply': {
    title: 'Division Before Multiplication',
    severity: 'medium',
    category: 'math-operations',
    weakness: 'rounding',
    description:
      '{subject} multiplies the result of a division. Integer division drops the remainder, and the multiplication magnifies that loss.',
    recommendation: 'Multiply first where that cannot overflow, or use a full-precision `mulDiv`.',
  },
  'incorrect-exp': {
    title: 'XOR Where a Power May Be Meant',
    severity: 'major',
    category: 'math-operations',
    weakness: 'wrong-operand',
    swc: [129],
    description: '{subject} uses `^` with a number. In Solidity this is bitwise XOR, not exponentiation.',
    recommendation: 'Use `**` if a power is meant.',
  },
  'incorrect-shift': {
    title: 'Shift Operands May Be Swapped',
    severity: 'major',
    category: 'math-operations',
    weakness: 'wrong-operand',
    description:
      "{subject} shifts a constant by a variable amount in assembly. There the amount comes first and the value second, the reverse of Solidity's operators.",
    recommendation: 'Check the order of the operands.',
  },
  'incorrect-unary': {
    title: 'Assignment Looks Like a Mistyped Operator',
    severity: 'minor',
    category: 'math-operations',
    weakness: 'wrong-operand',
    swc: [129],
    description: 'The code has `=+`, which assigns the value instead of adding it.',
    recommendation: 'Use `+=` if an addition is meant.',
  },
  'incorrect-equality': {
    title: 'Strict Equality on a Value That Others Can Move',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'griefing',
    swc: [132],
    description:
      '{subject} tests for exact equality on a value that derives from a balance or from block data. A small unsolicited transfer, or a block that is skipped, can make the test fail for good.',
    recommendation: "Compare with `>=` or `<=`, or keep the amount in the contract's own records.",
  },
  tautology: {
    title: 'Condition Is Decided by Its Type',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    description:
      '{subject} has a comparison that the range of its type makes always true or always false, so it checks nothing.',
    recommendation: 'Correct the comparison or the type, or remove it.',
  },
  'tautological-compare': {
    title: 'Value Compared With Itself',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    description: '{subject} compares a value with itself, so the result is always the same.',
    recommendation: 'Compare it with the value that was intended.',
  },
  'boolean-cst': {
    title: 'Constant in a Condition',
    severity: 'medium',
    category: 'logical-issue',
    weakness: 'wrong-operand',
    description:
      '{subject} uses `true` or `false` in a way that fixes the outcome of a condition. This is often left over from debugging.',
    recommendation: 'Restore the intended condition, or remove the branch that cannot run.',
  },
  'write-after-write': {
    title: 'Value Overwritten Before It Is Read',
    severity: 'medium',
    category: 'data-flow',
    weakness: 'stale-state',
    swc: [135],
    description:
      '{subject} is assigned twice with no read in between, so the first assignment has no effect.',
    recommendation: 'Remove the first assignment, or correct the variable that one of them names.',
  },
  'encode-packed-collision': {
    title: 'Ambiguous Packed Encoding',
    severity: 'major',
    category: 'data-flow',
    weakness: 'signature',
    swc: [133],
    description:
      '{subject} passes several values of variable length to `abi.encodePacked`. Different inputs can give the same bytes, and so the same hash or signature.',
    recommendation: 'Use `abi.encode` wherever the result is hashed or must be unique.',
  },
  'mapping-deletion': {
    title: 'Deletion Leaves a Mapping Behind',
    severity: 'medium',
    category: 'data-flow',
    weakness: 'stale-state',
    description:
      "{subject} deletes {others}, which contains a mapping. The mapping's entries survive, and reappear if the same place is used again.",
    recommendation: 'Clear the entries explicitly, or mark the record as retired and never reuse it.',
  },
  'array-by-reference': {
    title: 'Storage Array Passed as a Copy',
    severity: 'major',
    category: 'data-flow',
    weakness: 'stale-state',
    at: 'subject',
    description:
      '{subject} passes a storage array to a function that takes it in memory, so changes to it are lost. This concerns {others}.',
    recommendation: 'Declare the parameter as `storage` if the changes should last.',
  },
  'uninitialized-state': {
    title: 'State Variable Is Never Set',
    severity: 'major',
    category: 'data-flow',
    weakness: 'dead-function',
    at: 'subject',
    description: '{subject} is read but never assigned, so it always has its default value.',
    recommendation: 'Assign it at its declaration or during construction, or remove it.',
  },
  'uninitialized-storage': {
    title: 'Uninitialized Storage Pointer',
    severity: 'major',
    category: 'data-flow',
    weakness: 'wrong-operand',
    swc: [109, 124],
    at: 'subject',
    description:
      '{subject} in {scope} is a storage pointer that is never pointed anywhere. It refers to the first storage slots, so writing through it overwrites other variables.',
    recommendation: 'Point it at the intended storage, or declare it as `memory`.',
  },
  'uninitialized-local': {
    title: 'Local Variable May Be Read Before It Is Set',
    severity: 'medium',
    category: 'data-flow',
    weakness: 'wrong-operand',
    at: 'subject',
    description: '{subject} in {scope} can be read before anything has been assigned to it.',
    recommendation: 'Assign it on every path, with an explicit zero if that is what is meant.',
  },
  'variable-scope': {
    title: 'Variable Used Before Its Declaration',
    severity: 'minor',
    category: 'data-flow',
    weakness: 'wrong-operand',
    description:
      '{subject} is used where its declaration may not have run yet, so it has its default value there.',
    recommendation: 'Declare the variable before its first use, in a block that covers every use.',
  },
  'function-init-state': {
    title: 'State Initialized From Other State',
    severity: 'info',
    category: 'data-flow',
    weakness: 'upgradeability',
    at: 'subject',
    description:
      'The initial value of {subject} comes from a function or variable that is not constant, so it depends on the order of the declarations.',
    recommendation: 'Assign the value in the constructor.',
  },
  'assert-state-change': {
    title: 'Side Effect Inside assert',
    severity: 'info',
    category: 'control-flow',
    weakness: 'stale-state',
    swc: [110],
    description:
      '{subject} changes state inside an `assert`, which is meant for conditions that can never fail.',
    recommendation: 'Make the change in a statement of its own, and check its result with `require`.',
  },
  'incorrect-return': {
    title: 'Assembly Return Ends the Whole Call',
    severity: 'major',
    category: 'control-flow',
    weakness: 'wrong-operand',
    description:
      '{subject} calls an internal function that uses `return` in assembly. That ends the whole external call, so the rest of the caller never runs.',
    recommendation:
      'Assign the result and let the function end normally, unless ending the call is intended.',
  },
  'return-leave': {
    title: 'Assembly Return Where leave May Be Meant',
    severity: 'major',
    category: 'control-flow',
    weakness: 'wrong-operand',
    description:
      '{subject} uses `return` in assembly. That ends the whole external call instead of handing the declared results to its caller.',
    recommendation: 'Assign the results, and use `leave` or let the block end.',
  },
};
