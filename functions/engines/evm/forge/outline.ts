import { lineariser } from '#functions/engines/solidity/syntax/linearise.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Declared, describer } from '#functions/engines/solidity/syntax/outline.ts';
import { parseHeads } from '#functions/engines/solidity/syntax/parse.ts';

export interface ContractOutline {
  file: string;
  name: string;
  line: number;
  isInterface: boolean;
  /** The names of its bases, as they are listed. */
  bases: string[];
  /** Its functions, and its variables, which may have getters. */
  members: Declared[];
}

/** The contracts of a file, which need not compile. */
export function contractsOf(file: string, text: string): ContractOutline[] {
  const describe = describer(text);
  return parseHeads(text)
    .nodes.filter(is('ContractDefinition'))
    .map((contract) => ({
      file,
      name: contract.name,
      line: describe(contract)[0]?.line ?? 1,
      isInterface: contract.contractKind === 'interface',
      bases: contract.baseContracts.map(({ baseName }) => baseName.name?.split('.').at(-1) ?? ''),
      members: contract.nodes
        .flatMap((member) => describe(member, contract))
        .filter(({ kind }) => kind === 'function' || kind === 'variable'),
    }));
}

/** The names of a contract's own functions that forge runs as tests. */
export const testsOf = ({ members }: ContractOutline) =>
  members
    .filter(
      ({ kind, name, signature }) =>
        kind === 'function' && /^test/.test(name) && /\b(public|external)\b/.test(signature),
    )
    .map(({ name }) => name);

/** The nearest member of this name in a contract or its bases, with the contract that declares it. */
export function memberIn(contracts: ContractOutline[], start: ContractOutline, name: string) {
  const basesOf = lineariser(({ bases }: ContractOutline) =>
    bases.flatMap((base) => contracts.find((one) => one.name === base) ?? []),
  );
  for (const contract of basesOf(start)) {
    const member = contract.members.find((one) => one.name === name);
    if (member && !contract.isInterface) return { contract, member };
  }
  return undefined;
}
