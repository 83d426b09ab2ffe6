import type { ContractDefinition, FunctionCall, MemberAccess } from 'solidity-ast';
import { findAll, is, type Node, typeOf } from './nodes.ts';

const named = (scope: Node[], name: string) => scope.filter((node) => 'name' in node && node.name === name);

/** Overloads are told apart by their number of parameters, which is all but always enough. */
const overload = (candidates: Node[], arity: number | undefined) =>
  candidates
    .filter(is('FunctionDefinition'))
    .find(({ parameters }) => parameters.parameters.length === arity) ?? candidates[0];

/** Links each name in a legacy AST to its declaration, as later compilers do. */
export function bindNames(contracts: ContractDefinition[]) {
  const isConstructorOf = (contract: ContractDefinition, node: Node) =>
    node.nodeType === 'FunctionDefinition' && node.name === contract.name;
  const membersOf = (contract: ContractDefinition | undefined): Node[] =>
    (contract?.linearizedBaseContracts ?? [])
      .flatMap((id) => contracts.filter((base) => base.id === id))
      .flatMap((base) => base.nodes.filter((node) => !isConstructorOf(base, node)));
  const membersByName = (name: string | undefined) => membersOf(contracts.find((each) => each.name === name));

  for (const contract of contracts) {
    const members = membersOf(contract);
    const attached = members
      .filter(is('UsingForDirective'))
      .flatMap(({ libraryName }) => membersByName(libraryName?.name));

    const bindMember = (access: MemberAccess, call: FunctionCall | undefined) => {
      const owner = /^(?:type\()?(?:contract|library) (?:super )?(\w+)\)?$/.exec(
        typeOf(access.expression),
      )?.[1];
      const arity = call?.arguments.length;
      const own = overload(named(membersByName(owner), access.memberName), arity);
      return own ?? (call && overload(named(attached, access.memberName), call.arguments.length + 1));
    };

    for (const member of contract.nodes) {
      // Before 0.5 a local variable is visible throughout its function.
      const scope = [...findAll('VariableDeclaration', member), ...members, ...contracts];
      const calls = new Map<Node, FunctionCall>(
        findAll('FunctionCall', member).map((call) => [call.expression, call]),
      );
      for (const node of findAll('Identifier', member))
        node.referencedDeclaration = overload(named(scope, node.name), calls.get(node)?.arguments.length)?.id;
      for (const node of findAll('MemberAccess', member))
        node.referencedDeclaration = bindMember(node, calls.get(node))?.id;
    }
  }
}
