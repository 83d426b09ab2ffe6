import type { Detector } from '#functions/engines/solidity/detector.ts';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { findAll, type Node, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';

const COMPARISON = /^([=!<>]=|[<>]|&&|\|\|)$/;

/** Whether an expression only asks a question: it compares, or calls a view that answers yes or no. */
function isQuestion(program: Program, node: Node) {
  if (node.nodeType === 'BinaryOperation')
    return (
      COMPARISON.test(node.operator) &&
      findAll('FunctionCall', node).every(
        (call) => isView(program, call.expression) || call.kind === 'typeConversion',
      )
    );
  if (node.nodeType !== 'FunctionCall' || typeOf(node) !== 'bool' || !isView(program, node.expression))
    return false;
  // Some views revert instead of answering no.
  const callee = program.declarationOf(node.expression);
  return !callee || !/\b(require|revert|assert)\b/.test(program.code(callee));
}

function isView(program: Program, name: Node) {
  const callee = program.declarationOf(name);
  return callee?.nodeType === 'FunctionDefinition'
    ? /^(view|pure)$/.test(callee.stateMutability)
    : callee?.nodeType === 'VariableDeclaration';
}

export const ineffectiveCheck: Detector = {
  id: 'ineffective-check',
  severity: 'major',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'missing-check',
  swc: ['SWC-135'],
  description:
    'A condition that stands alone as a statement is worked out and thrown away. Nothing reverts when it is false.',
  exploit: 'Anyone passes the check, and calls the functions that it was meant to protect.',
  recommendation: 'Put the condition in a `require`.',

  *detect({ program }, say) {
    for (const { expression } of program.contracts.flatMap((each) => findAll('ExpressionStatement', each))) {
      if (!isQuestion(program, expression)) continue;
      const isOfCaller = /\bmsg\.sender\b|\b_msgSender\b/.test(program.code(expression));
      yield {
        ...(isOfCaller ? { weakness: 'access-control' } : { severity: 'medium' }),
        title: `A check in ${say.place(expression)} never reverts`,
        detail: `${say.place(expression)} works out ${say.code(expression)} and does nothing with the answer.`,
        at: [expression],
      };
    }
  },
};
