import type { BinaryOperation, Expression, Identifier, Literal, MemberAccess } from 'solidity-ast';
import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { typeCall } from './calls.ts';
import { looksLikeType, lookUp, type Scope } from './scope.ts';
import {
  ADDRESS,
  annotate,
  BOOL,
  builtinMembers,
  builtins,
  isAccountType,
  type Type,
  tupleOf,
  typeDeclaredBy,
  UINT,
  UNKNOWN,
} from './types.ts';

const units: Record<string, bigint> = {
  gwei: 10n ** 9n,
  szabo: 10n ** 12n,
  finney: 10n ** 15n,
  ether: 10n ** 18n,
  minutes: 60n,
  hours: 3600n,
  days: 86_400n,
  weeks: 604_800n,
  years: 31_536_000n,
};

function typeLiteral({ kind, value, subdenomination }: Literal): Type {
  if (kind !== 'number') return kind === 'bool' ? BOOL : { name: 'literal_string' };
  if (/^0x[\da-f]{40}$/i.test(value ?? '')) return ADDRESS;
  const unit = units[subdenomination ?? ''];
  return unit && /^\d+$/.test(value ?? '') ? { name: `int_const ${BigInt(value ?? 0) * unit}` } : UINT;
}

/** Links a name to its declaration, and gives the type that it has as an expression. */
function refer(node: Identifier | MemberAccess, declaration: Node, { all }: Scope): Type {
  node.referencedDeclaration = declaration.id;
  if (declaration.nodeType === 'VariableDeclaration') return all.typeOf(declaration);
  if (declaration.nodeType === 'FunctionDefinition') return { name: 'function ()' };
  const name = 'name' in declaration ? String(declaration.name) : '';
  return { name: `type(${typeDeclaredBy(declaration, name).name})`, declaration };
}

function typeIdentifier(node: Identifier, scope: Scope): Type {
  const { name } = node;
  const { contract, all } = scope;
  if (name === 'this') return typeDeclaredBy(contract, name);
  if (name === 'super')
    return { name: `type(contract super ${contract?.name})`, declaration: contract, isSuper: true };
  const [declaration] = lookUp(name, scope);
  if (declaration) return refer(node, declaration, scope);
  if (looksLikeType(name)) return { name: `type(library ${name})` };
  return builtins.get(name) ?? refer(node, all.missingVariable(name), scope);
}

function typeMember(node: MemberAccess, scope: Scope): Type {
  const { expression, memberName } = node;
  const owner = typeExpression(expression, scope);
  const [member] = scope.all.membersNamed(owner.declaration, memberName, owner.isSuper);
  if (member) return { ...refer(node, member, scope), location: owner.location };
  if (owner.name.startsWith('type(')) {
    const inner = owner.name.slice('type('.length, -1);
    return /^(u?int\d|enum )/.test(inner)
      ? { name: inner }
      : { name: looksLikeType(memberName) ? owner.name : '' };
  }
  if (memberName === 'length' || memberName === 'balance') return UINT;
  if (owner.isGuess) annotate(expression, { ...owner, name: owner.name.replace('contract', 'struct') });
  if (owner.isGuess || !owner.name) return { ...UNKNOWN, location: owner.location };
  return builtinMembers.get(memberName) ?? (isAccountType(owner) ? UNKNOWN : UINT);
}

function typeBinary({ operator, leftExpression, rightExpression }: BinaryOperation, scope: Scope): Type {
  const hint = /^(&&|\|\|)$/.test(operator) ? BOOL : /^[=!]=$/.test(operator) ? UNKNOWN : UINT;
  const left = typeExpression(leftExpression, scope, hint);
  const right = typeExpression(rightExpression, scope, left);
  if (!left.name) annotate(leftExpression, right);
  if (/^(&&|\|\||[=!<>]=|[<>])$/.test(operator)) return BOOL;
  const type = leftExpression.nodeType === 'Literal' ? right : left;
  return type.name.startsWith('int_const') ? UINT : type;
}

function infer(node: Expression, scope: Scope, expected: Type | undefined): Type {
  const type = (each: Expression | null | undefined, hint?: Type) =>
    each ? typeExpression(each, scope, hint) : UNKNOWN;
  switch (node.nodeType) {
    case 'Literal':
      return typeLiteral(node);
    case 'Identifier':
      return typeIdentifier(node, scope);
    case 'MemberAccess':
      return typeMember(node, scope);
    case 'IndexAccess': {
      const { element = UNKNOWN, location } = type(node.baseExpression);
      type(node.indexExpression);
      return { ...element, location };
    }
    case 'IndexRangeAccess':
      type(node.startExpression);
      type(node.endExpression);
      return type(node.baseExpression);
    case 'TupleExpression':
      return tupleOf(node.components.map((each) => type(each)));
    case 'UnaryOperation':
      return type(node.subExpression, node.operator === '!' ? BOOL : UINT);
    case 'BinaryOperation':
      return typeBinary(node, scope);
    case 'Conditional':
      type(node.condition, BOOL);
      return type(node.falseExpression, type(node.trueExpression, expected));
    case 'Assignment':
      return type(node.leftHandSide, type(node.rightHandSide, node.operator === '=' ? undefined : UINT));
    case 'FunctionCall':
      return typeCall(node, scope, expected?.name !== 'tuple()');
    default:
      return UNKNOWN;
  }
}

/** Binds the names in an expression and types its parts. What can't be told is taken to be as `expected`. */
export function typeExpression(node: Expression, scope: Scope, expected?: Type): Type {
  const type = infer(node, scope, expected);
  const isPlain = expected && !expected.name.startsWith('int_const');
  return annotate(node, type.name || !isPlain ? type : { ...expected, location: type.location });
}
