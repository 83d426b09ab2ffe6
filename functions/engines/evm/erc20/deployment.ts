import { addressText, numberText } from '#functions/engines/evm/chain/call-text.ts';
import { DEPLOYER } from '#functions/engines/evm/chain/world.ts';
import { constant, differs, unknown } from '#functions/engines/evm/symbolic/term.ts';
import { attemptOf, historyOf } from './counterexample.ts';
import type { Judgement } from './judgement.ts';
import { currentEnvironment, currentStorage } from './model.ts';
import { argumentsOf, ask, OBSERVER } from './observation.ts';
import { missingFunction, supplyUnderstated, supplyUnowned } from './properties/flaws.ts';
import { assumptions } from './prove.ts';
import { callStep } from './sandbox.ts';
import { people } from './scenes.ts';
import { type Method, signatures } from './standard.ts';
import type { Subject } from './subject.ts';
import { SymbolicWorld } from './symbolic-world.ts';

const MAX_HOLDERS = 60;

export const existence = (method: Method) => ({
  method,
  name: `${method}-exists`,
  statement: `The contract has the function ${signatures[method]}.`,
});

export const supplyAtDeployment = {
  method: 'totalSupply',
  name: 'totalSupply-matches-balances',
  statement: 'At deployment, the total supply is the sum of all balances.',
} as const;

export function judgeExistence({ sandbox, has }: Subject, method: Method): Judgement {
  if (has.includes(method)) return { verdict: 'valid', assumptions: [] };
  const { alice, bob, carol } = people;
  const args = argumentsOf(method, {
    caller: carol,
    from: alice,
    to: bob,
    other: alice,
    otherSpender: bob,
    amount: 0n,
  });
  const steps = [...historyOf(sandbox), attemptOf(sandbox, callStep(DEPLOYER, method, ...args)).line];
  return { verdict: 'invalid', flaw: missingFunction, counterexample: { steps, values: [], replayed: true } };
}

/** The accounts that have tokens at deployment. The list is complete once Z3 finds that there is no other. */
export async function holdersOf(subject: Subject) {
  const world = new SymbolicWorld(currentEnvironment(subject, constant(OBSERVER)), currentStorage(subject));
  const account = unknown('holder', 160);
  const balance = ask(world, 'balanceOf', account);
  const holders = [DEPLOYER];
  while (holders.length < MAX_HOLDERS && subject.has.includes('balanceOf')) {
    const holds = [balance, ...holders.map((holder) => differs(account, constant(holder)))];
    const answer = await subject.solve({ holds, wanted: [account], exact: true });
    const [holder = 0n] = answer.status === 'possible' ? answer.values : [];
    if (answer.status !== 'possible' || !subject.sandbox.read('balanceOf', holder))
      return { holders, isComplete: answer.status === 'impossible' };
    holders.push(holder);
  }
  return { holders, isComplete: false };
}

export function judgeSupply(
  subject: Subject,
  { holders, isComplete }: Awaited<ReturnType<typeof holdersOf>>,
): Judgement {
  const { sandbox, has } = subject;
  if (!has.includes('totalSupply') || !has.includes('balanceOf'))
    return { verdict: 'inapplicable', reason: 'It needs both totalSupply and balanceOf.' };
  const supply = sandbox.read('totalSupply');
  const balances = holders.map((holder) => ({ holder, balance: sandbox.read('balanceOf', holder) ?? 0n }));
  const total = balances.reduce((sum, { balance }) => sum + balance, 0n);
  if (
    supply === undefined ||
    (!isComplete && total <= supply) ||
    (sandbox.deployment.mocks.length > 0 && total !== supply)
  )
    return { verdict: 'inconclusive', reason: 'The holders at deployment could not all be listed.' };
  if (total === supply) {
    const guessed = sandbox.deployment.setUp.some(({ args }) => args.length > 0);
    const setUp = historyOf(sandbox)
      .map(({ action }) => action)
      .join(', then ');
    return {
      verdict: 'valid',
      assumptions: [assumptions.hashes, ...(guessed ? [`It is deployed as ${setUp}.`.slice(0, 2000)] : [])],
    };
  }
  const { names } = sandbox.deployment.world;
  const values = [
    { name: 'totalSupply()', after: numberText(supply) },
    ...balances.map(({ holder, balance }) => ({
      name: `balanceOf(${addressText(holder, names)})`,
      after: numberText(balance),
    })),
  ];
  const flaw = total > supply ? supplyUnderstated : supplyUnowned;
  return { verdict: 'invalid', flaw, counterexample: { steps: historyOf(sandbox), values, replayed: true } };
}
