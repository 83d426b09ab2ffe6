import type { Detector } from '#functions/engines/solidity/detector.ts';
import { deepPartsOf } from '#functions/engines/solidity/query/callees.ts';
import {
  isPublicRun,
  movesOf,
  requirementsOf,
  transactionsOf,
} from '#functions/engines/solidity/query/habits.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { type Call, type Run, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isSlot, numberOf, same, type Value } from '#functions/engines/solidity/trace/value.ts';

/** The calls that a run makes to contracts which its caller names. */
const callsToArgumentsIn = ({ steps }: Run) =>
  stepsOf('call', steps).filter(({ how, target }) => how === 'function' && isArgument(target));

/** The check by which a run requires an address to be on a list, its own or another contract's. */
const listingOf = (run: Run, address: Value) =>
  requirementsOf(run).find(({ operator, left, right }) => {
    const keys = isSlot(left)
      ? left.operands
      : left.kind === 'result' && left.isView
        ? left.operands.slice(1)
        : [];
    return operator === '!=' && numberOf(right) === 0n && keys.some((key) => same(key, address));
  });

export const unvettedAddress: Detector = {
  id: 'unvetted-address',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'arbitrary-call',
  swc: [],
  description:
    'A contract that the caller names can answer anything and do anything, unless it is checked against the list of known ones.',
  exploit:
    'An attacker passes a contract of their own, which reports the balances or prices that suit them, or calls back.',
  recommendation: 'Check the address against the same list here.',

  *detect({ deployed, program }, say) {
    const typeCalledBy = ({ declaration }: Call) =>
      declaration && program.enclosing('ContractDefinition', declaration);
    for (const contract of deployed) {
      const calls = transactionsOf(contract).filter(isPublicRun).flatMap(callsToArgumentsIn);
      for (const call of calls) {
        const { run, target } = call;
        // An entry that is kept for the address, such as a balance, is only there if a listed function made it.
        const isLookedUp = deepPartsOf(...stepsOf('check', run.steps).map(({ condition }) => condition)).some(
          (each) =>
            (isSlot(each) ? each.operands : each.kind === 'result' ? each.operands.slice(1) : []).some(
              (key) => same(key, target),
            ),
        );
        const isSpent = movesOf(run).some(
          ({ slot, direction }) => direction === 'down' && slot.operands.some((key) => same(key, target)),
        );
        if (isLookedUp || isSpent) continue;
        const listings = calls
          .filter((other) => typeCalledBy(call) && typeCalledBy(other) === typeCalledBy(call))
          .flatMap((other) => listingOf(other.run, other.target) ?? []);
        const [listing] = listings;
        if (!listing) continue;
        yield {
          title: `${say.entry(run)} trusts any contract as ${say.code(target)}`,
          detail: `Before calling such an address, ${say.entries(listings.map(({ check }) => check.run))} require${new Set(listings.map(({ check }) => check.run)).size > 1 ? '' : 's'} ${say.code(listing.check.node)}. ${say.path(call)} runs ${say.code(siteOf(call))} without that.`,
          group: run.entry,
          at: [siteOf(call), siteOf(listing.check)],
        };
      }
    }
  },
};
