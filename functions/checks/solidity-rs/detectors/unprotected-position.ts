import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import { isPublicRun, transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { determinantsOf, isArgument } from '#functions/engines/solidity/query/taint.ts';
import { paidBy, pullsIn } from '#functions/engines/solidity/query/transfers.ts';
import { headOf, siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isOperation, optionsOf } from '#functions/engines/solidity/trace/value.ts';

/** What an approved operator can do with another's NFT, or with the Uniswap v3 position behind it. */
const operations = /^(decreaseLiquidity|collect|burn|transferFrom|safeTransferFrom)$/;

export const unprotectedPosition: Detector = {
  id: 'unprotected-position',
  severity: 'major',
  confidence: 'medium',
  category: 'privilege',
  weakness: 'access-control',
  swc: ['SWC-105'],
  description:
    'An id says which position is meant, and not who may act on it. An approval that its owner gave to the contract is open to every caller.',
  exploit:
    'An attacker passes the id of someone else’s position, and directs what comes out of it to themselves.',
  recommendation: 'Require that the caller owns the id, or has been approved by its owner.',

  *detect({ deployed }, say) {
    for (const run of deployed.flatMap(transactionsOf)) {
      const asksOfCaller = determinantsOf(
        ...stepsOf('check', run.steps).map(({ condition }) => condition),
      ).some((each) => isSender(each) || isOperation(each, 'ecrecover'));
      const payout = paidBy(run).find(
        ({ to, isNft }) => !isNft && optionsOf(to).some((each) => isArgument(each) || isSender(each)),
      );
      if (
        asksOfCaller ||
        !payout ||
        !isPublicRun(run) ||
        pullsIn(run).some(({ from }) => from && isSender(from))
      )
        continue;
      for (const call of stepsOf('call', run.steps)) {
        const [request] = call.args;
        const id = request?.kind === 'record' && request.members.get('tokenId');
        if (!operations.test(call.name) || !id || !isArgument(id)) continue;
        yield {
          title: `${say.entry(run)} acts on anybody’s position`,
          detail: `${say.path(call)} calls \`${call.name}\` for ${say.code(id)} and pays ${say.code(payout.to)}, without asking who is calling.`,
          group: run.entry,
          at: [headOf(run), siteOf(call)],
        };
      }
    }
  },
};
