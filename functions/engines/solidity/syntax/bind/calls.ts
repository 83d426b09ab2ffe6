import type { Expression, FunctionCall, Identifier, MemberAccess } from 'solidity-ast';
import { is, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { named } from './declarations.ts';
import { looksLikeType, lookUp, type Scope } from './scope.ts';
import {
  ADDRESS,
  annotate,
  BOOL,
  BYTES,
  builtins,
  elementary,
  isAccountType,
  type Type,
  tupleOf,
  typeDeclaredBy,
  typeNamed,
  UINT,
  UNKNOWN,
} from './types.ts';

/** A call whose arguments have been typed. */
interface Site {
  node: FunctionCall;
  scope: Scope;
  args: Type[];
  isUsed: boolean;
}

const addressCalls = new Map<string, Type>([
  ...['call', 'callcode', 'delegatecall', 'staticcall'].map(
    (name) => [name, tupleOf([BOOL, BYTES])] as const,
  ),
  ['send', BOOL],
  ['transfer', tupleOf([])],
]);

/** With no declaration to go by, a call whose result is used is taken for a view, unless it starts with one of these. */
const ACTION =
  /^(transfer|approve|mint|burn|swap|add|remove|deposit|withdraw|redeem|claim|exec|create|send)/i;

/** The overload that takes these arguments, and of several, the one that agrees on the most types. */
function overload(candidates: Node[], args: Type[], { all }: Scope) {
  const [best] = candidates
    .filter(is('FunctionDefinition'))
    .filter(({ parameters }) => parameters.parameters.length === args.length)
    .map((callee) => {
      const types = callee.parameters.parameters.map((each) => all.typeOf(each));
      return { callee, fit: types.filter(({ name }, index) => name === args[index]?.name).length };
    })
    .sort((a, b) => b.fit - a.fit);
  return best?.callee;
}

const standInFor = (name: string, args: Type[], scope: Scope) =>
  overload(
    named(scope.all.standIns.nodes, name).filter((each) => 'body' in each && each.body),
    args,
    scope,
  );

function call(name: Identifier | MemberAccess, callee: Node, { node, scope }: Site): Type {
  name.referencedDeclaration = callee.id;
  annotate(name, { name: 'function ()' });
  switch (callee.nodeType) {
    case 'FunctionDefinition':
      return tupleOf(callee.returnParameters.parameters.map((each) => scope.all.typeOf(each)));
    case 'VariableDeclaration':
      return node.arguments.reduce((type) => type.element ?? UNKNOWN, scope.all.typeOf(callee));
    case 'EventDefinition':
    case 'ErrorDefinition':
      return tupleOf([]);
    default:
      node.kind = callee.nodeType === 'StructDefinition' ? 'structConstructorCall' : 'typeConversion';
      return { ...typeDeclaredBy(callee, 'name' in callee ? String(callee.name) : ''), location: 'memory' };
  }
}

function callNamed(callee: Identifier, site: Site): Type {
  const { node, scope, args, isUsed } = site;
  const { name } = callee;
  const candidates = lookUp(name, scope);
  const found =
    overload(candidates, args, scope) ?? candidates.find((each) => !is('FunctionDefinition')(each));
  if (found) return call(callee, found, site);
  const [first] = node.arguments;
  if (name === 'type' && first?.nodeType === 'ElementaryTypeNameExpression')
    return { name: `type(${elementary(first.typeName.name ?? '').name})` };
  const builtin = builtins.get(name);
  if (builtin) return builtin;
  if (isUsed && args.length === 1 && looksLikeType(name)) {
    node.kind = 'typeConversion';
    return typeDeclaredBy(undefined, name);
  }
  // An event returns nothing, but unlike a missing hook it can't be a guard.
  const shape = { arity: args.length, isUsed: isUsed || looksLikeType(name), isView: false };
  return call(callee, standInFor(name, args, scope) ?? scope.all.missingFunction(name, shape), site);
}

function callMember(access: MemberAccess, site: Site): Type {
  const { scope, args, isUsed } = site;
  const { all } = scope;
  const { expression, memberName: name } = access;
  const owner = scope.type(expression);
  if (['abi', 'block', 'msg'].includes(owner.name)) return name.startsWith('encode') ? BYTES : UNKNOWN;
  const members = all.membersNamed(owner.declaration, name, owner.isSuper);
  const own = overload(members, args, scope) ?? members.find((each) => !is('FunctionDefinition')(each));
  if (own) return call(access, own, site);
  const missing = (arity: number, isView = false) => all.missingFunction(name, { arity, isUsed, isView });
  if (owner.name.startsWith('type('))
    return call(access, standInFor(name, args, scope) ?? missing(args.length), site);

  const ofAddress = addressCalls.get(name);
  if (ofAddress && (!/^(send|transfer)$/.test(name) || args.length === 1)) {
    annotate(access, { name: 'function ()' });
    if (!isAccountType(owner)) annotate(expression, ADDRESS);
    return ofAddress;
  }
  if (/^(push|pop)$/.test(name) && (owner.element || !owner.name)) {
    annotate(expression, { ...owner, name: owner.name || 'uint256[]' });
    return owner.element ?? UINT;
  }
  const bound = [owner, ...args];
  const attached = overload(all.attachedIn(scope, name), bound, scope) ?? standInFor(name, bound, scope);
  if (attached) return call(access, attached, site);
  if (owner.name && !owner.name.startsWith('contract ')) return call(access, missing(bound.length), site);
  if (!owner.name) annotate(expression, typeDeclaredBy(undefined, 'Missing'));
  return call(access, missing(args.length, scope.isView || (isUsed && !ACTION.test(name))), site);
}

/** Looks through `f{value: v}` and the older `f.value(v)`. */
function withoutOptions(node: Expression, scope: Scope): Expression {
  if (node.nodeType === 'FunctionCallOptions') {
    for (const option of node.options) scope.type(option, UINT);
    return withoutOptions(node.expression, scope);
  }
  if (node.nodeType !== 'FunctionCall' || node.expression.nodeType !== 'MemberAccess') return node;
  if (!/^(value|gas)$/.test(node.expression.memberName)) return node;
  for (const option of node.arguments) scope.type(option, UINT);
  annotate(node, { name: 'function ()' });
  return withoutOptions(node.expression.expression, scope);
}

export function typeCall(node: FunctionCall, scope: Scope, isUsed: boolean): Type {
  node.kind = 'type_conversion' in node && node.type_conversion ? 'typeConversion' : 'functionCall';
  if (!isUsed && withoutOptions(node, scope) !== node) return { name: 'function ()' };
  const callee = withoutOptions(node.expression, scope);
  const isCheck = callee.nodeType === 'Identifier' && /^(require|assert)$/.test(callee.name);
  const args = node.arguments.map((each) => scope.type(each, isCheck ? BOOL : undefined));
  const site = { node, scope, args, isUsed };
  switch (callee.nodeType) {
    case 'Identifier':
      return callNamed(callee, site);
    case 'MemberAccess':
      return callMember(callee, site);
    case 'ElementaryTypeNameExpression':
      node.kind = 'typeConversion';
      return elementary(callee.typeName.name ?? '');
    case 'NewExpression':
      return { ...typeNamed(callee.typeName, (path) => scope.all.atPath(path, scope)), location: 'memory' };
    default:
      scope.type(callee);
      return UNKNOWN;
  }
}
