import type { FunctionDefinition } from 'solidity-ast';
import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import { transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { paidBy } from '#functions/engines/solidity/query/transfers.ts';
import type { Wording } from '#functions/engines/solidity/query/wording.ts';
import { descendantsOf, findAll, isAccount } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Run, stepsOf } from '#functions/engines/solidity/trace/step.ts';

/** A loop over an array that reads one fixed element, and never the one that it has come to. */
function* fixedElements(program: Program, definition: FunctionDefinition, say: Wording): Iterable<Issue> {
  for (const { condition, body } of findAll('ForStatement', definition)) {
    const length =
      condition && findAll('MemberAccess', condition).find(({ memberName }) => memberName === 'length');
    const reads = findAll('IndexAccess', body).filter(
      ({ baseExpression }) => length && program.code(baseExpression) === program.code(length.expression),
    );
    const [first] = reads;
    if (
      first &&
      reads.every(({ indexExpression }) => indexExpression?.nodeType === 'Literal') &&
      !/\b(pop|delete)\b/.test(program.code(body))
    )
      yield {
        title: `A loop in ${say.code(definition)} always reads ${say.code(first)}`,
        detail: `The loop runs once for each element, but its body never uses the index to pick one.`,
        at: [first],
      };
  }
}

/** An address that the caller names and that the function never looks at, while it pays the caller instead. */
function* ignoredRecipients(run: Run, say: Wording): Iterable<Issue> {
  const { entry, contract } = run;
  const payout = [
    ...paidBy(run).map(({ to }) => to),
    ...stepsOf('call', run.steps).flatMap(({ args }) =>
      args.flatMap((each) => (each.kind === 'record' ? each.operands : [])),
    ),
  ].find(isSender);
  if (!entry || !payout) return;
  const fields = entry.parameters.parameters.flatMap((parameter) => {
    const struct = parameter.typeName && contract.program.declarationOf(parameter.typeName);
    return struct?.nodeType === 'StructDefinition' ? struct.members : [parameter];
  });
  const mentioned = new Set(
    [...run.reached]
      .flatMap(descendantsOf)
      .flatMap((node) => ('referencedDeclaration' in node ? node.referencedDeclaration : [])),
  );
  const ignored = fields.find(
    (field) =>
      isAccount(field) &&
      /^_?(recipient|receiver|to|beneficiary)_?$/i.test(field.name) &&
      !mentioned.has(field.id),
  );
  if (ignored)
    yield {
      weakness: 'wrong-party',
      title: `${say.code(entry)} ignores ${say.code(ignored)} and pays its caller`,
      detail: `The caller names ${say.code(ignored)}, which ${say.code(entry)} never reads. It pays \`msg.sender\`.`,
      at: [entry, payout.node],
    };
}

export const ignoredOperand: Detector = {
  id: 'ignored-operand',
  severity: 'medium',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'wrong-operand',
  swc: [],
  description:
    'Code that is given a value and uses another in its place has usually been copied or edited in haste.',
  exploit:
    'The call succeeds, but acts on another element or pays another account than the caller asked for.',
  recommendation: 'Use the value that was meant, or remove it if it is not needed.',

  detect: ({ program, deployed }, say) => [
    ...program.contracts
      .flatMap((each) => findAll('FunctionDefinition', each))
      .flatMap((each) => [...fixedElements(program, each, say)]),
    ...deployed.flatMap(transactionsOf).flatMap((run) => [...ignoredRecipients(run, say)]),
  ],
};
