import type { Observation } from '#functions/engines/evm/erc20/observation.ts';
import {
  all,
  any,
  constant,
  differs,
  equal,
  less,
  MAX_WORD,
  not,
} from '#functions/engines/evm/symbolic/term.ts';
import * as flaws from './flaws.ts';
import { goesThrough, kept, type Limits, logged, loggedAmount, type Property } from './property.ts';

/** A token may give a spender such as Permit2 an unlimited allowance that can't be changed. */
const isLimited = ({ to, before }: Observation, { unlimited }: Limits) =>
  all(to, less(before.allowance, unlimited));

/** Either party can take part in a first approval, so neither is blocked. */
const isDownToAllowance = ({ butFor, other }: Observation) =>
  butFor({ to: other }).succeeded.min && butFor({ caller: other }).succeeded.min;

export const approveProperties: Property[] = [
  {
    id: 'succeeds',
    statement: 'A spender that has no allowance can be given any positive amount.',
    isLiveness: true,
    given: ({ to, amount, before }) => all(to, amount, not(before.allowance)),
    holds: goesThrough,
    flaw: flaws.refusal,
  },
  {
    id: 'overwrites',
    statement: 'A limited allowance can be replaced by a positive amount, without being reset first.',
    needs: ['allowance'],
    isLiveness: true,
    given: (seen, limits) => all(isLimited(seen, limits), seen.amount, seen.before.allowance),
    holds: goesThrough,
    flaw: (seen) => (isDownToAllowance(seen) ? flaws.approvalRace : flaws.refusal),
  },
  {
    id: 'zero-amount',
    statement: 'A limited allowance can be set to zero.',
    isLiveness: true,
    given: (seen, limits) => all(isLimited(seen, limits), not(seen.amount)),
    holds: goesThrough,
    flaw: (seen) =>
      seen.butFor({ amount: constant(1) }).succeeded.min || isDownToAllowance(seen)
        ? flaws.zeroApprovalRefused
        : flaws.refusal,
  },
  {
    id: 'zero-address',
    statement: 'An approval of the zero address is refused, or recorded like any other.',
    needs: ['allowance'],
    given: ({ to, amount }) => all(not(to), differs(amount, constant(MAX_WORD))),
    holds: ({ succeeded, amount, after }) => any(not(succeeded), equal(after.allowance, amount)),
    flaw: flaws.allowanceNotSet,
    quirk: {
      shows: ({ to, succeeded, butFor, other }) =>
        all(not(to), not(succeeded), butFor({ to: other }).succeeded),
      note: 'It refuses the zero address.',
      flaw: flaws.zeroSpender,
    },
  },
  {
    id: 'sets-allowance',
    statement: 'The allowance becomes exactly the amount, whatever it was.',
    needs: ['allowance'],
    given: ({ succeeded, amount }) => all(succeeded, differs(amount, constant(MAX_WORD))),
    holds: ({ amount, after }) => equal(after.allowance, amount),
    flaw: flaws.allowanceNotSet,
  },
  {
    id: 'largest-amount',
    statement: 'An approval of 2^256 − 1 is stored as given too.',
    needs: ['allowance'],
    given: ({ succeeded, amount }) => all(succeeded, equal(amount, constant(MAX_WORD))),
    holds: ({ amount, after }) => equal(after.allowance, amount),
    flaw: (seen) => (kept(seen, 'allowance').min ? flaws.allowanceNotSet : flaws.cappedApproval),
  },
  {
    id: 'keeps-balances',
    statement: 'It changes no balance.',
    needs: ['balanceOf'],
    given: ({ returned }) => returned,
    holds: (seen) => kept(seen, 'from', 'to', 'other'),
    flaw: flaws.bystanderLoses,
  },
  {
    id: 'keeps-supply',
    statement: 'It leaves the total supply as it was.',
    needs: ['totalSupply'],
    given: ({ returned }) => returned,
    holds: (seen) => kept(seen, 'supply'),
    flaw: flaws.supplyChanges,
  },
  {
    id: 'emits-event',
    statement: 'Every successful approval emits Approval from the owner to the spender.',
    given: ({ succeeded }) => succeeded,
    holds: (seen) => logged(seen, 'Approval'),
    flaw: flaws.missingApprovalEvent,
  },
  {
    id: 'event-amount',
    statement: 'The Approval event gives the amount, or the allowance that results.',
    given: (seen) => all(seen.succeeded, logged(seen, 'Approval')),
    holds: (seen) =>
      any(
        equal(loggedAmount(seen, 'Approval'), seen.amount),
        equal(loggedAmount(seen, 'Approval'), seen.after.allowance),
      ),
    flaw: flaws.missingApprovalEvent,
  },
];
