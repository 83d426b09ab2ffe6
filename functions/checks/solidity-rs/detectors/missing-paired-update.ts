import type { Detector } from '#functions/engines/solidity/detector.ts';
import { shareAny } from '#functions/engines/solidity/query/amounts.ts';
import { allStepsOf } from '#functions/engines/solidity/query/callees.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import {
  type Move,
  movesOf,
  placeOf,
  placesTestedIn,
  transactionsOf,
  valuesActedOnBy,
  verbOf,
} from '#functions/engines/solidity/query/habits.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isSlot, overlaps, type Slot } from '#functions/engines/solidity/trace/value.ts';

const amountsOf = ({ direction, gains, losses }: Move) => (direction === 'up' ? gains : losses);

/** An allowance is used up along with many things, and is part of none. */
const isAllowance = ({ operands }: Slot) => operands.length === 2 && operands.slice(1).some(isSender);

/** The other numbers that a run moves by the same amount. */
const partnersOf = (move: Move) =>
  movesOf(move.write.run).filter(
    (other) =>
      !overlaps(other.slot, move.slot) &&
      other.direction === move.direction &&
      shareAny(amountsOf(move).slice(0, 1), amountsOf(other).slice(0, 1)),
  );

export const missingPairedUpdate: Detector = {
  id: 'missing-paired-update',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'stale-state',
  swc: [],
  description:
    'A total and its parts, or two records of the same amount, stay equal only if every function changes both.',
  exploit:
    'Each call leaves the two further apart. Shares, rewards and limits that rest on the stale one are wrong from then on, and a subtraction from it may revert.',
  recommendation: 'Update both here, best through one internal function that all such changes use.',

  *detect({ deployed }, say) {
    for (const contract of deployed) {
      const runs = transactionsOf(contract);
      const moves = runs.flatMap(movesOf);
      const pairs = moves.flatMap((move) => partnersOf(move).map((partner) => ({ move, partner })));
      const relied = new Set(valuesActedOnBy(contract).filter(isSlot).map(placeOf));
      for (const run of runs)
        for (const move of movesOf(run)) {
          const place = placeOf(move.slot);
          // A transfer between holders leaves their total as it is.
          if (
            move.slot.operands.length === 0 ||
            isAllowance(move.slot) ||
            movesOf(run).some((other) => placeOf(other.slot) === place && other.direction !== move.direction)
          )
            continue;
          const alike = pairs.filter((pair) => placeOf(pair.move.slot) === place);
          for (const { partner } of alike) {
            const total = partner.slot;
            if (
              total.operands.length >= move.slot.operands.length ||
              stepsOf('write', allStepsOf(run)).some(({ slot }) => overlaps(slot, total))
            )
              continue;
            const careful = [
              ...new Set(
                alike.filter((pair) => overlaps(pair.partner.slot, total)).map((pair) => pair.move.write.run),
              ),
            ];
            // A sum that only ever rises is a statistic, unless this very kind of change keeps it elsewhere.
            const isKept = moves.some(
              (other) => overlaps(other.slot, total) && other.direction === move.direction,
            );
            const isMirrored =
              move.direction === 'down' && amountsOf(move).length > 0 && careful.length === 1;
            const careless = new Set(
              moves
                .filter((other) => placeOf(other.slot) === place && !careful.includes(other.write.run))
                .map(({ write }) => write.run),
            );
            if (
              !(isKept && relied.has(placeOf(total)) && careless.size <= careful.length) &&
              !(isMirrored && isLimit(contract, total))
            )
              continue;
            yield {
              title: `${say.entry(run)} ${verbOf(move)}s ${say.variable(move.slot)} but not ${say.variable(total)}`,
              detail: `${say.entries(careful)} change${careful.length > 1 ? '' : 's'} ${say.variable(move.slot)} and ${say.variable(total)} by the same amount. ${say.path(move.write)} runs ${say.code(siteOf(move.write))} and leaves ${say.variable(total)} as it was.`,
              group: run.entry,
              at: [siteOf(move.write), siteOf(partner.write)],
            };
          }
        }
    }
  },
};

/** Whether a number is held against a limit, where a stale one would block the contract. */
function isLimit(contract: Contract, total: Slot) {
  return transactionsOf(contract).some((run) => placesTestedIn(run).has(placeOf(total)));
}
