import { returnsBool } from '#functions/engines/evm/erc20/observation.ts';
import { all, any, equal, implies, not } from '#functions/engines/evm/symbolic/term.ts';
import * as flaws from './flaws.ts';
import { goesThrough, kept, type Property } from './property.ts';

/** Of all three functions that change state. */
export const commonProperties: Property[] = [
  {
    id: 'returns-bool',
    statement: 'Unless it reverts, it returns true or false.',
    given: ({ returned }) => returned,
    holds: returnsBool,
    flaw: flaws.missingReturn,
  },
  {
    id: 'false-changes-nothing',
    statement: 'If it returns false, no balance or allowance has changed, and no event says otherwise.',
    holds: (seen) =>
      implies(
        all(seen.returned, not(seen.succeeded)),
        all(
          kept(seen, 'from', 'to', 'other', 'supply', 'allowance', 'otherAllowance'),
          ...seen.events.map(({ when }) => not(when)),
        ),
      ),
    flaw: flaws.falseSuccess,
  },
  {
    id: 'reverts-on-failure',
    statement: 'It fails by reverting, and not by returning false.',
    holds: (seen) => any(not(seen.returned), goesThrough(seen)),
    flaw: flaws.silentFailure,
  },
  {
    id: 'keeps-other-allowances',
    statement: 'It changes no allowance but the one that it names.',
    needs: ['allowance'],
    given: ({ method, returned, other, otherSpender, from, spender }) =>
      method === 'transfer'
        ? returned
        : all(returned, not(all(equal(other, from), equal(otherSpender, spender)))),
    holds: (seen) => kept(seen, 'otherAllowance'),
    flaw: flaws.strayAllowance,
  },
  {
    id: 'keeps-variables',
    statement: 'Outside its mappings and arrays, it changes no state but the total supply.',
    given: ({ returned }) => returned,
    holds: ({ changesVariable }) => not(changesVariable),
    flaw: flaws.hiddenState,
  },
];
