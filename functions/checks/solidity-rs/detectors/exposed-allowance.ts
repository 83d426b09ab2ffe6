import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { entails, lastingFacts } from '#functions/engines/solidity/query/facts.ts';
import { guardOf, isPublic, isSender, isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { memoised } from '#functions/engines/solidity/query/memoised.ts';
import {
  determinantsOf,
  isArgument,
  runsOnce,
  valuesUsedIn,
} from '#functions/engines/solidity/query/taint.ts';
import { pullsIn, tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type Call, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isOperation,
  isSlot,
  numberOf,
  partsOf,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

/** A call with which a contract spends its users' allowances. */
const pullFromUsers = memoised((contract: Contract) =>
  transactionsOf(contract)
    .flatMap(({ steps }) => tokenTransfersIn(steps))
    .find(({ from, call }) => from && isSender(from) && isPublic(call)),
);

/** Whether anything that a run requires looks a caller's address up, or pins it down. */
const isVetted = (step: Step, address: Value) =>
  determinantsOf(...lastingFacts(step)).some(
    (each) =>
      (isSlot(each) || (each.kind === 'result' && each.isView) || isOperation(each, 'keccak256')) &&
      partsOf(...each.operands.slice(each.kind === 'result' ? 1 : 0)).some((part) => same(part, address)),
  ) || entails(lastingFacts(step), ({ operator, left }) => operator === '==' && same(left, address));

function exposureBy(call: Call, say: Wording): Omit<Issue, 'at'> | undefined {
  const { how, name, target, args, run } = call;
  const [first] = args;
  if (!first) return undefined;
  const pull = pullFromUsers(run.contract);
  if (
    pull &&
    how === 'call' &&
    !name &&
    isArgument(target) &&
    isArgument(first) &&
    guardOf(call) &&
    !isVetted(call, target) &&
    !isSender(target)
  )
    return {
      severity: 'minor',
      title: `${say.entry(run)} lets a role spend the allowances of users`,
      detail: `Users approve the contract for ${say.code(siteOf(pull.call))}. ${say.path(call)} makes any call, so it can call \`transferFrom\` on their tokens.`,
    };
  if (
    name === 'approve' &&
    isArgument(first) &&
    numberOf(args[1]) !== 0n &&
    isUnguarded(call) &&
    !runsOnce(call) &&
    !isVetted(call, first) &&
    !pullsIn(run).some(({ amount }) => same(amount, args[1]))
  )
    return {
      title: `${say.entry(run)} approves any spender`,
      detail: `${say.path(call)} runs ${say.code(siteOf(call))}. The caller names ${say.code(first)}, and the allowance is not limited to what they have just paid in.`,
    };
  // Permit2 moves whichever token the permit names.
  const isTokenRead = [...valuesUsedIn(run)].some((each) => isOperation(each, '.token'));
  const isSupplied = sourcesOf(first).some((each) => isArgument(each)) && first.kind !== 'record';
  if (/^permit(Witness)?TransferFrom$/.test(name) && isSupplied && !isTokenRead && isPublic(call))
    return {
      severity: 'major',
      title: `${say.entry(run)} accepts a permit for any token`,
      detail: `${say.path(call)} passes the caller’s permit to \`${name}\` and never looks at which token it names, so a worthless one counts as payment.`,
      group: run.contract.definition,
    };
  return undefined;
}

export const exposedAllowance: Detector = {
  id: 'exposed-allowance',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'arbitrary-call',
  swc: ['SWC-105'],
  description: 'An allowance is as safe as the code that decides where it goes and which token it is for.',
  exploit:
    'Whoever picks the address uses it to take tokens that the contract holds or that its users have approved, or pays with a token of their own making.',
  recommendation:
    'Check the address against a list or against the expected token, and keep arbitrary calls out of contracts that users approve.',

  *detect({ deployed }, say) {
    for (const call of deployed.flatMap(transactionsOf).flatMap(({ steps }) => stepsOf('call', steps))) {
      const exposure = exposureBy(call, say);
      if (exposure) yield { ...exposure, at: [siteOf(call)] };
    }
  },
};
