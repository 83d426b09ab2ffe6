import { type Origin, originsOf, valuesUsedIn } from '#functions/checks/solidity-rs/analysis/taint.ts';
import type { Detector } from '#functions/checks/solidity-rs/detector.ts';
import { type Run, stepsOf } from '#functions/checks/solidity-rs/flow/step.ts';
import {
  isGlobal,
  isOperation,
  numberOf,
  sourcesOf,
  uncast,
  type Value,
} from '#functions/checks/solidity-rs/flow/value.ts';
import type { Node } from '#functions/checks/solidity-rs/syntax/nodes.ts';

const isClock = (value: Value) => isGlobal(value, 'block.timestamp', 'block.number');
const isNoise = (value: Value) =>
  isOperation(value, 'blockhash') || isGlobal(value, 'block.difficulty', 'block.prevrandao');
const isBlockData = (value: Value) =>
  isClock(value) || isNoise(value) || isGlobal(value, 'block.coinbase', 'block.gaslimit');
const isHash = (value: Value) => isOperation(value, 'keccak256', 'sha256', 'ripemd160');

/** The remainder of a time is also taken to fit it in a type, or to find the start of a day or an epoch. */
function isTimekeeping(remainder: Value, run: Run) {
  const [time, period] = remainder.operands;
  const length = numberOf(period) ?? 1n;
  if (!time || sourcesOf(time).some((each) => isHash(each) || isNoise(each))) return false;
  const isSubtracted = stepsOf('arithmetic', run.steps).some(
    ({ operator, right }) => operator === '-' && right === remainder,
  );
  return (
    length >= 1n << 32n ||
    length % 60n === 0n ||
    isSubtracted ||
    sourcesOf(time).some((each) => isOperation(each, '-', '/'))
  );
}

/** Whether a value has the form of a random draw: a remainder, a hash read as a number, or a block's noise. */
function isDraw(value: Value, run: Run) {
  if (isOperation(value, '%')) return !isTimekeeping(value, run);
  return isNoise(value) || (isOperation(value, 'cast') && isHash(uncast(value)));
}

export const weakRandomness: Detector = {
  id: 'weak-randomness',
  severity: 'major',
  confidence: 'medium',
  category: 'volatile-code',
  swc: ['SWC-120'],
  description:
    'Block data is not random. Every contract in the same block can read it, and the block’s producer can influence it. `blockhash` is also zero for the current block and for any that is more than 256 blocks old.',
  exploit:
    'An attacker’s contract computes the same number in the same transaction, and takes part only when it will win.',
  recommendation: 'Use a verifiable source of randomness, such as a VRF, or a commit-and-reveal scheme.',

  *detect({ runs, program }, say) {
    // One finding for each function, since a draw is often built up over several statements.
    const draws = new Map<Node | undefined, { nodes: Set<Node>; seeds: Origin[] }>();
    for (const run of runs)
      for (const value of valuesUsedIn(run)) {
        const [drawnFrom = value] = isNoise(value) ? [] : value.operands;
        const seeds = isDraw(value, run)
          ? originsOf(run, drawnFrom).filter((each) => isBlockData(each.value))
          : [];
        if (seeds.length === 0) continue;
        const place = program.enclosing('FunctionDefinition', value.node);
        const draw = draws.get(place) ?? { nodes: new Set(), seeds: [] };
        draws.set(place, { nodes: draw.nodes.add(value.node), seeds: [...draw.seeds, ...seeds] });
      }

    for (const {
      nodes: [first, ...others],
      seeds,
    } of draws.values()) {
      if (!first) continue;
      const isTimeOnly = seeds.every(({ value }) => isClock(value));
      const names = seeds.map(({ value }) => (value.kind === 'global' ? `\`${value.name}\`` : '`blockhash`'));
      yield {
        swc: isTimeOnly ? ['SWC-116', 'SWC-120'] : ['SWC-120'],
        title: `Predictable randomness in ${say.place(first)}`,
        detail: `${say.place(first)} uses ${say.code(first)} as a random number, but draws it from ${say.list(names)}.`,
        at: [
          first,
          ...others,
          ...seeds.flatMap(({ value, via }) => (via ? [value.node, via.node] : value.node)),
        ],
      };
    }
  },
};
