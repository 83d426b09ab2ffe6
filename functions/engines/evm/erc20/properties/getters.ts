import { OBSERVER } from '#functions/engines/evm/erc20/observation.ts';
import { constant, equal, not } from '#functions/engines/evm/symbolic/term.ts';
import * as flaws from './flaws.ts';
import type { Property } from './property.ts';

export const getterProperties: Property[] = [
  {
    id: 'answers',
    statement: 'It returns a number for every argument, and never reverts.',
    isLiveness: true,
    holds: ({ hasWord }) => hasWord,
    flaw: flaws.brokenGetter,
  },
  {
    id: 'changes-nothing',
    statement: 'It changes no state.',
    holds: ({ changesStorage }) => not(changesStorage),
    flaw: flaws.impureGetter,
  },
  {
    id: 'ignores-caller',
    statement: 'It gives every caller the same answer.',
    holds: ({ word, butFor }) => equal(word, butFor({ caller: constant(OBSERVER) }).word),
    flaw: flaws.partialGetter,
  },
];
