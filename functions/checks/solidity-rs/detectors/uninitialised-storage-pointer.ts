import type { Detector } from '#functions/engines/solidity/detector.ts';
import { findAll, isInStorage, rootsOf } from '#functions/engines/solidity/syntax/nodes.ts';

export const uninitialisedStoragePointer: Detector = {
  id: 'uninitialised-storage-pointer',
  severity: 'major',
  confidence: 'high',
  category: 'language-specific',
  weakness: 'wrong-operand',
  swc: ['SWC-109'],
  description:
    'Before Solidity 0.5, a local struct or array is a pointer to storage unless it is declared `memory`. Without an initial value it points at slot 0, where the first state variables are.',
  exploit:
    'A caller passes values that the function writes through the pointer. They land on the contract’s first variables, such as its owner.',
  recommendation: 'Declare the variable `memory`, or point it at the intended storage when it is declared.',

  *detect({ program }, say) {
    for (const contract of program.contracts)
      for (const statement of findAll('VariableDeclarationStatement', contract)) {
        const [pointer] = statement.declarations;
        const body = program.enclosing('FunctionDefinition', statement);
        if (
          !pointer ||
          !body ||
          statement.initialValue ||
          !isInStorage(pointer) ||
          !program.isBefore('0.5.0')
        )
          continue;
        const uses = findAll('Identifier', body).filter((name) => name.referencedDeclaration === pointer.id);
        const assignments = findAll('Assignment', body).filter(({ leftHandSide }) =>
          rootsOf(leftHandSide).includes(pointer.id),
        );
        if (
          uses.length === 0 ||
          assignments.some(({ leftHandSide }) => leftHandSide.nodeType === 'Identifier')
        )
          continue;
        yield {
          title: `${say.code(pointer)} in ${say.code(body)} points at the start of storage`,
          detail: `${say.code(pointer)} is declared without a value or a location, so using it reads and overwrites the first state variables of ${say.code(contract)}.`,
          at: [statement, ...assignments],
        };
      }
  },
};
