import type {
  Expression,
  FunctionDefinition,
  ModifierDefinition,
  ModifierInvocation,
  VariableDeclarationStatement,
} from 'solidity-ast';
import { childrenOf, findAll, is, type Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { Declarations, named, type ParsedFile } from './declarations.ts';
import { typeExpression } from './expressions.ts';
import type { Scope } from './scope.ts';
import { annotate, BOOL, tupleOf } from './types.ts';

const EXPRESSION =
  /^(Assignment|\w+aryOperation|Conditional|FunctionCall|Identifier|Index\w*Access|Literal|MemberAccess|TupleExpression)$/;
const SCOPE = /Block$|^ForStatement$|^TryCatchClause$/;
const isExpression = (node: Node): node is Expression => EXPRESSION.test(node.nodeType);

/** A missing modifier that is named like a guard stands for one. Any other may do anything. */
function missingModifier({ modifierName, arguments: args }: ModifierInvocation, all: Declarations) {
  const name = modifierName.name ?? '';
  const [argument] = args ?? [];
  const spelt = /^(?:only_?(\w+)|auth|requiresAuth|restricted)$/.exec(name);
  if (!spelt) return all.invent<ModifierDefinition>('$modifier', name);
  const role = (spelt[1] ?? 'authority').replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
  return all.invent<ModifierDefinition>('$guard', name, (copy) => {
    for (const each of findAll('Identifier', copy))
      if (each.name === '$role')
        each.name = argument?.nodeType === 'Identifier' ? `holders of ${argument.name}` : role;
  });
}

function bindModifiers({ modifiers, kind }: FunctionDefinition, scope: Scope) {
  const { all } = scope;
  for (const site of modifiers) {
    const name = site.modifierName.name ?? '';
    const known = [
      ...all.allAtPath(name, scope),
      ...(site.arguments?.length ? [] : named(all.standIns.nodes, name)),
    ];
    // A constructor lists its bases among its modifiers.
    const modifier =
      known.find(is('ModifierDefinition')) ??
      (kind === 'constructor' ? undefined : missingModifier(site, all));
    Object.assign(site.modifierName, { referencedDeclaration: modifier?.id });
  }
}

function bindDeclarations({ declarations, initialValue }: VariableDeclarationStatement, scope: Scope) {
  const { all } = scope;
  const [first] = declarations;
  const expected = first && declarations.length === 1 ? all.typeOf(first) : undefined;
  const value = initialValue && scope.type(initialValue, expected);
  // `var` takes the smallest type that holds its value.
  const isSmall =
    initialValue?.nodeType === 'Literal' && Number(initialValue.value) < 256 && value?.name === 'uint256';
  if (first && value && expected?.name === '') all.setType(first, isSmall ? { name: 'uint8' } : value);
  for (const variable of declarations) if (variable) bind(variable, scope);
}

function bind(node: Node, scope: Scope): void {
  if (isExpression(node)) scope.type(node);
  else if (node.nodeType === 'ExpressionStatement') scope.type(node.expression, tupleOf([]));
  else if (node.nodeType === 'VariableDeclarationStatement') bindDeclarations(node, scope);
  else if (node.nodeType === 'VariableDeclaration') {
    const type = annotate(node, scope.all.typeOf(node));
    if (node.value) scope.type(node.value, type);
    scope.locals.set(node.name, node);
  } else {
    // The AST lists children by their keys, which is not the order in which they are written.
    const children = childrenOf(node).sort((a, b) => Number.parseInt(a.src, 10) - Number.parseInt(b.src, 10));
    const inScope = 'returnParameters' in node ? [node.returnParameters, ...children] : children;
    const outer = scope.locals;
    if (!scope.isHoisting && SCOPE.test(node.nodeType)) scope.locals = new Map(outer);
    for (const child of new Set(inScope))
      if ('condition' in node && child === node.condition) scope.type(child, BOOL);
      else bind(child, scope);
    scope.locals = outer;
    if (node.nodeType === 'FunctionDefinition') bindModifiers(node, scope);
  }
}

/** Binds one declaration of a contract, or of a file. */
export function bindMember(member: Node, all: Declarations, isBefore05 = false) {
  const place = all.placeOf(member);
  const callable = is('FunctionDefinition')(member) ? member : undefined;
  if (isBefore05 && callable && callable.name === place.contract?.name) callable.kind = 'constructor';
  const hoisted = isBefore05 && 'body' in member ? findAll('VariableDeclaration', member) : [];
  const scope: Scope = {
    ...place,
    all,
    locals: new Map(hoisted.map((variable) => [variable.name, variable])),
    isView: callable?.stateMutability === 'view' || callable?.stateMutability === 'pure',
    isHoisting: isBefore05,
    type: (node, expected) => typeExpression(node, scope, expected),
  };
  bind(member, scope);
}

/**
 * Does what solc's analysis would have done, for ASTs that were only parsed and for those of solc up to 0.4.11:
 * links names, orders bases and types expressions. Where a declaration is missing, it makes one up from its use.
 */
export function bindUnit(files: Map<string, ParsedFile>, isBefore05: boolean) {
  const all = new Declarations(files);
  const tops = [...files.values()].flatMap(({ root }): Node[] => root.nodes);
  // Binding the rest adds to the stand-ins, so they come last.
  for (const top of [...tops.filter((each) => each !== all.standIns), all.standIns]) {
    const contract = is('ContractDefinition')(top) ? top : undefined;
    if (contract) {
      contract.linearizedBaseContracts = all.basesOf(contract).map(({ id }) => id);
      contract.fullyImplemented ??= true;
    }
    for (const base of contract?.baseContracts ?? []) bindMember(base, all);
    for (const member of contract?.nodes ?? [top]) bindMember(member, all, isBefore05);
  }
}
