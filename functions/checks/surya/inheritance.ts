import type { ContractDefinition } from 'solidity-ast';
import type { Graph, Tone } from '#functions/engines/solidity/drawing.ts';
import type { Program } from '#functions/engines/solidity/model/program.ts';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';

export const inheritanceLegend = {
  blue: 'contract',
  white: 'abstract',
  green: 'interface',
  grey: 'in a dependency',
  red: 'missing',
};

const toneOf = ({ contractKind, abstract, fullyImplemented }: ContractDefinition): Tone => {
  if (contractKind === 'interface') return 'green';
  return abstract || !fullyImplemented ? 'white' : 'blue';
};

/** The source's contracts, each pointing to its bases. A dependency's own bases are left out. */
export function inheritanceGraphOf(programs: Program[]): { graph: Graph; roots: string[] } {
  const graph: Graph = new Map();
  for (const program of programs) {
    const idOf = (contract: ContractDefinition) => `${program.fileOf(contract).path}:${contract.name}`;
    for (const contract of program.contracts.filter(({ contractKind }) => contractKind !== 'library')) {
      const bases = contract.baseContracts.map(({ baseName }) => {
        const label = program.code(baseName);
        const base = contract.linearizedBaseContracts
          .map((id) => program.node(id))
          .filter(is('ContractDefinition'))
          .find((each) => each === program.declarationOf(baseName) || each.name === label);
        const id = base ? idOf(base) : label;
        if (!graph.has(id)) graph.set(id, { label, tone: base ? 'grey' : 'red', arrows: new Set() });
        return id;
      });
      graph.set(idOf(contract), { label: contract.name, tone: toneOf(contract), arrows: new Set(bases) });
    }
  }
  const inherited = new Set([...graph.values()].flatMap(({ arrows }) => [...arrows]));
  // An interface that stands alone only describes someone else's contract.
  const roots = [...graph].filter(
    ([id, { tone, arrows }]) => !inherited.has(id) && (tone !== 'green' || arrows.size > 0),
  );
  return { graph, roots: roots.map(([id]) => id) };
}
