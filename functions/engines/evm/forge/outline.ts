import { everyDeclaration, parseUnit } from '#functions/engines/solidity/syntax/declarations.ts';
import type { CodeSymbol } from '#shared/contracts/workbench.ts';

export interface ContractOutline {
  file: string;
  name: string;
  line: number;
  isInterface: boolean;
  /** The names of its bases, the most derived first. */
  bases: string[];
  /** Its functions, and its variables, which may have getters. */
  members: CodeSymbol[];
}

/** The contracts of a file, which need not compile. */
export function contractsOf(file: string, text: string): ContractOutline[] {
  const symbols: CodeSymbol[] = everyDeclaration(parseUnit(file, text).declarations);
  return symbols
    .filter(({ kind }) => ['contract', 'library', 'interface'].includes(kind))
    .map(({ name, line, kind, signature }) => {
      const listed = /\bis\b(.*)/.exec(signature.replace(/\(.*?\)/g, ''))?.[1] ?? '';
      return {
        file,
        name,
        line,
        isInterface: kind === 'interface',
        bases: (listed.match(/[\w$]+(?=\s*(,|$))/g) ?? []).reverse(),
        members: symbols.filter(
          (one) => one.container === name && ['function', 'variable'].includes(one.kind),
        ),
      };
    });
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
  const lineage = new Set([start]);
  for (const contract of lineage) {
    const member = contract.members.find((one) => one.name === name);
    if (member && !contract.isInterface) return { contract, member };
    for (const base of contract.bases) lineage.add(contracts.find((one) => one.name === base) ?? start);
  }
  return undefined;
}
