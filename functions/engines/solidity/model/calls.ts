import type { Expression, FunctionCall, FunctionDefinition, VariableDeclaration } from 'solidity-ast';
import { isAccount, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Hierarchy } from './inheritance.ts';

/** Looks through `f{value: v}` and the older `f.value(v)`. The options are in the order in which they are written. */
export function splitOptions(node: Expression): { name: Expression; options: [string, Expression][] } {
  const around = (inner: Expression, names: string[], values: Expression[]) => {
    const { name, options } = splitOptions(inner);
    options.push(...values.map((value, at): [string, Expression] => [names[at] ?? '', value]));
    return { name, options };
  };
  if (node.nodeType === 'FunctionCallOptions') return around(node.expression, node.names, node.options);
  if (node.nodeType === 'FunctionCall' && node.expression.nodeType === 'MemberAccess') {
    const { expression, memberName } = node.expression;
    if (typeOf(expression).startsWith('function ')) return around(expression, [memberName], node.arguments);
  }
  return { name: node, options: [] };
}

export interface InternalCall {
  /** What runs, overrides considered. */
  callee: FunctionDefinition;
  /** Those that the call's own arguments are for. An override may name them otherwise. */
  parameters: VariableDeclaration[];
  /** The `x` of `x.f()`, when `f` is attached to its type and takes it first. */
  receiver?: Expression;
}

/**
 * The function that a call runs as part of `contract`: `f()`, `super.f()`, `Base.f()`, `Library.f()` or an
 * attached `x.f()`. There is none for a built-in, an event, a function in a variable or a call to an account.
 */
export function internalCall(contract: Hierarchy, call: FunctionCall): InternalCall | undefined {
  const { program } = contract;
  const { name } = splitOptions(call.expression);
  const callee = program.declarationOf(name);
  if (callee?.nodeType !== 'FunctionDefinition') return undefined;
  const { parameters } = callee.parameters;
  if (name.nodeType !== 'MemberAccess') return { callee: contract.dispatch(callee), parameters };
  if (typeOf(name.expression).includes('contract super '))
    return {
      callee: contract.dispatchAbove(callee, program.enclosing('ContractDefinition', call)),
      parameters,
    };
  if (parameters.length > call.arguments.length)
    return { callee, parameters: parameters.slice(1), receiver: name.expression };
  return isAccount(name.expression) ? undefined : { callee, parameters };
}
