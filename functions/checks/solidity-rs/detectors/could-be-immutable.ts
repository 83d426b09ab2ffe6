import type { Detector } from '#functions/engines/solidity/detector.ts';
import { assignedIn, is, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';

export const couldBeImmutable: Detector = {
  id: 'could-be-immutable',
  severity: 'optimization',
  confidence: 'high',
  category: 'gas-optimization',
  swc: [],
  description: 'A `constant` or `immutable` is part of the code, and costs no storage read.',
  exploit: 'Each transaction that reads such a variable pays up to 2,100 gas more than it needs to.',
  recommendation:
    'Declare values that are known in advance `constant`, and those that the constructor sets `immutable`.',
  needsAllCode: true,

  *detect({ program }, say) {
    const assignments = program.allContracts.flatMap(({ nodes }) =>
      nodes.map((member) => ({ member, ids: assignedIn(member) })),
    );
    for (const contract of program.contracts) {
      const fixed = contract.nodes.filter(is('VariableDeclaration')).filter((variable) => {
        if (
          variable.constant ||
          variable.mutability === 'immutable' ||
          !/^(u?int\d+|bool|address( payable)?|bytes\d+|contract \w+)$/.test(typeOf(variable))
        )
          return false;
        const writers = assignments.filter(({ ids }) => ids.has(variable.id)).map(({ member }) => member);
        if (writers.length === 0 && variable.value?.nodeType === 'Literal') return true;
        const isSetOnce = writers.every(
          (member) =>
            member.nodeType === 'FunctionDefinition' &&
            member.kind === 'constructor' &&
            program.parentOf(member) === contract,
        );
        return !program.isBefore('0.6.5') && isSetOnce && (writers.length > 0 || !!variable.value);
      });
      const [first, ...others] = fixed;
      if (first)
        yield {
          title: `${say.code(contract)} keeps values in storage that never change`,
          detail: `Nothing assigns to ${say.list(fixed.map((variable) => say.code(variable)))} after deployment.`,
          at: [first, ...others],
        };
    }
  },
};
