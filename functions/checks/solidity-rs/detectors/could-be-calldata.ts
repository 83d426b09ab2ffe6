import type { Detector } from '#functions/engines/solidity/detector.ts';
import { assignedIn, findAll, is } from '#functions/engines/solidity/syntax/nodes.ts';

export const couldBeCalldata: Detector = {
  id: 'could-be-calldata',
  severity: 'optimization',
  confidence: 'high',
  category: 'gas-optimization',
  swc: [],
  description:
    'A `memory` parameter of an external function is copied from calldata before the function starts.',
  exploit: 'Every call pays for a copy, in proportion to the size of the argument.',
  recommendation: 'Declare the parameter `calldata`.',
  needsAllCode: true,

  *detect({ program }, say) {
    for (const definition of program.contracts.flatMap(({ nodes }) =>
      nodes.filter(is('FunctionDefinition')),
    )) {
      if (definition.visibility !== 'external' || !definition.body) continue;
      const assigned = assignedIn(definition);
      // One that is passed on may be changed by the callee, or be copied for it anyway.
      const passed = findAll('FunctionCall', definition).flatMap((call) =>
        call.arguments.filter(is('Identifier')),
      );
      const copied = definition.parameters.parameters.filter(
        ({ id, storageLocation }) =>
          storageLocation === 'memory' &&
          !assigned.has(id) &&
          !passed.some((name) => name.referencedDeclaration === id),
      );
      const [first, ...others] = copied;
      if (first)
        yield {
          title: `${say.code(definition)} copies arguments that it only reads`,
          detail: `${say.code(definition)} takes ${say.list(copied.map((each) => say.code(each)))} in \`memory\`, and only reads from there.`,
          at: [first, ...others],
        };
    }
  },
};
