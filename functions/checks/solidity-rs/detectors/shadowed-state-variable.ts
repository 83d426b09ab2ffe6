import type { Detector } from '#functions/engines/solidity/detector.ts';
import { findAll } from '#functions/engines/solidity/syntax/nodes.ts';

export const shadowedStateVariable: Detector = {
  id: 'shadowed-state-variable',
  severity: 'medium',
  confidence: 'high',
  category: 'language-specific',
  weakness: 'wrong-operand',
  swc: ['SWC-119'],
  description:
    'Before Solidity 0.6 a contract may declare a state variable with the name of an inherited one. They are two variables, and each contract’s code uses its own.',
  exploit:
    'The derived contract sets its variable, while an inherited modifier or function goes on reading the other, which keeps its old value.',
  recommendation: 'Remove the second declaration, and assign to the inherited variable.',

  *detect({ contracts, program }, say) {
    for (const { variables } of contracts)
      for (const [index, variable] of variables.entries()) {
        const hidden = variables
          .slice(0, index)
          .find(({ name, visibility }) => name === variable.name && visibility !== 'private');
        const base = hidden && program.enclosing('ContractDefinition', hidden);
        // An interface in the old style declares a variable only to have its getter.
        if (!base || !findAll('Identifier', base).some((name) => name.referencedDeclaration === hidden.id))
          continue;
        yield {
          title: `${say.code(variable)} in ${say.place(variable)} hides an inherited variable`,
          detail: `${say.place(variable)} declares ${say.code(variable)} again, while the code of ${say.code(base)} uses its own.`,
          at: [variable, hidden],
        };
      }
  },
};
