import type { FunctionCall, FunctionDefinition } from 'solidity-ast';
import type { Box, Graph } from '#functions/engines/solidity/drawing.ts';
import { internalCall, splitOptions } from '#functions/engines/solidity/model/calls.ts';
import type { Hierarchy } from '#functions/engines/solidity/model/inheritance.ts';
import { findAll, is, isAccount, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { closure } from '#functions/engines/solidity/trace/value.ts';

export const callLegend = {
  blue: 'entry point',
  green: 'read-only entry point',
  white: 'internal',
  grey: 'in a dependency',
  amber: 'call to another contract',
  red: 'low-level call or payment',
};

const LOW_LEVEL = /^(call|callcode|delegatecall|staticcall|send|transfer)$/;

/** What a call reaches: code that runs in this contract, or a box that stands for something outside it. */
type Callee = FunctionDefinition | Pick<Box, 'label' | 'tone'>;

const isReadOnly = (callable: FunctionDefinition) => ['view', 'pure'].includes(callable.stateMutability);

function calleeOf(contract: Hierarchy, call: FunctionCall): Callee | undefined {
  const { program } = contract;
  const internal = internalCall(contract, call);
  if (internal) return internal.callee;
  const { name } = splitOptions(call.expression);
  if (name.nodeType === 'NewExpression')
    return name.typeName.nodeType === 'UserDefinedTypeName'
      ? { label: program.code(name), tone: 'amber' }
      : undefined;
  if (name.nodeType === 'Identifier' && /^(selfdestruct|suicide)$/.test(name.name))
    return { label: 'selfdestruct', tone: 'red' };
  if (name.nodeType !== 'MemberAccess' || !isAccount(name.expression)) return undefined;
  if (program.declarationOf(name))
    return { label: `${typeOf(name.expression).replace('contract ', '')}.${name.memberName}`, tone: 'amber' };
  return LOW_LEVEL.test(name.memberName) ? { label: `address.${name.memberName}`, tone: 'red' } : undefined;
}

/**
 * A contract's functions, as deployed, and what each calls. To keep it readable, modifiers are named on their
 * functions and not drawn, libraries' arithmetic is left out, and a dependency is entered only where it calls back.
 */
export function callGraphOf(contract: Hierarchy): { graph: Graph; roots: string[] } {
  const { program, definition } = contract;
  const isOwn = (callable: FunctionDefinition) => program.fileOf(callable).isTarget;
  const homeOf = (callable: FunctionDefinition) => program.enclosing('ContractDefinition', callable);
  const isArithmetic = (callee: Callee) =>
    'nodeType' in callee &&
    callee.stateMutability === 'pure' &&
    homeOf(callee) !== definition &&
    homeOf(callee)?.contractKind === 'library';

  const calls = new Map<FunctionDefinition, Callee[]>();
  const entries: FunctionDefinition[] =
    definition.contractKind === 'library'
      ? definition.nodes.filter(is('FunctionDefinition'))
      : [...contract.constructors, ...contract.entryPoints];
  const internalIn = (callable: FunctionDefinition) =>
    (calls.get(callable) ?? []).filter((callee) => 'nodeType' in callee);
  const reached = closure(entries, (callable) => {
    const callees = findAll('FunctionCall', callable).flatMap((call) => calleeOf(contract, call) ?? []);
    calls.set(
      callable,
      callees.filter((callee) => !isArithmetic(callee)),
    );
    return internalIn(callable);
  });
  const leadsHome = new Set(reached.filter((callable) => closure([callable], internalIn).some(isOwn)));
  const shown = closure(
    entries.filter((entry) => leadsHome.has(entry)),
    (callable) => internalIn(callable).filter((callee) => isOwn(callable) || leadsHome.has(callee)),
  );

  function toneOf(callable: FunctionDefinition) {
    if (entries.includes(callable)) return isReadOnly(callable) ? 'green' : 'blue';
    return isOwn(callable) ? 'white' : 'grey';
  }

  function notesOn(callable: FunctionDefinition) {
    const home = homeOf(callable);
    const modifiers = callable.modifiers.map(({ modifierName }) => modifierName.name);
    const isPayable = callable.stateMutability === 'payable';
    const notes = [home !== definition && home && `in ${home.name}`, isPayable && 'payable', ...modifiers];
    return [notes.filter(Boolean).join(' · ')].filter(Boolean);
  }

  const graph: Graph = new Map();
  for (const callable of shown) {
    const callees = isOwn(callable)
      ? (calls.get(callable) ?? [])
      : internalIn(callable).filter((each) => leadsHome.has(each));
    graph.set(String(callable.id), {
      label: (callable.kind !== 'constructor' && callable.name) || callable.kind,
      notes: notesOn(callable),
      tone: toneOf(callable),
      arrows: new Set(callees.map((callee) => ('nodeType' in callee ? String(callee.id) : callee.label))),
    });
    for (const callee of callees)
      if (!('nodeType' in callee)) graph.set(callee.label, { ...callee, arrows: new Set() });
  }
  return { graph, roots: entries.map(({ id }) => String(id)).filter((id) => graph.has(id)) };
}
