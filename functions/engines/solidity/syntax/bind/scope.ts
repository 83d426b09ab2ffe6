import type { Expression } from 'solidity-ast';
import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Declarations, Place } from './declarations.ts';
import type { Type } from './types.ts';

/** Where an expression is. */
export interface Scope extends Place {
  all: Declarations;
  locals: Map<string, Node>;
  isView: boolean;
  /** Before 0.5, a local variable is visible throughout its function. */
  isHoisting: boolean;
  /** Binds and types an expression here. */
  type(node: Expression, expected?: Type): Type;
}

/** By convention, `Math` is a type, while `math` and `MATH` are variables. */
export const looksLikeType = (name: string) => /^[A-Z].*[a-z]|^I?(ERC|BEP)\d/.test(name);

export function lookUp(name: string, scope: Scope): Node[] {
  const local = scope.locals.get(name);
  return local ? [local] : scope.all.inScope(name, scope);
}
