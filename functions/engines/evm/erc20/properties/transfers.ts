import type { Observation } from '#functions/engines/evm/erc20/observation.ts';
import {
  all,
  any,
  atMost,
  choice,
  constant,
  difference,
  differs,
  equal,
  less,
  not,
  sum,
} from '#functions/engines/evm/symbolic/term.ts';
import * as flaws from './flaws.ts';
import { kept, logged, loggedAmount, type Property, riseOf } from './property.ts';

const isCovered = ({ method, from, amount, before }: Observation) =>
  all(
    from,
    amount,
    atMost(amount, before.from),
    method === 'transfer' ? constant(true) : atMost(amount, before.allowance),
  );

const moved = ({ succeeded, from, to }: Observation) => all(succeeded, from, to, differs(from, to));

/** What reached the recipient, who in a transfer to oneself has also paid the amount. */
const received = ({ from, to, amount, before, after }: Observation) =>
  sum(difference(after.to, before.to), choice(equal(from, to), amount, constant(0)));

/** The token owns up to sending something elsewhere. A fee can take the whole of a small amount. */
const isDiverted = ({ events, from, to }: Observation) =>
  events.some(
    (event) => event.name === 'Transfer' && event.from === from && event.to !== to && event.amount.min > 0n,
  ) && events.length > 1;

/** A fee leaves the recipient with less than the sender paid. A sender who shares in it pays that much less. */
function imbalance(seen: Observation) {
  const [amount, paid, got] = [seen.amount.min, -riseOf(seen, 'from'), riseOf(seen, 'to')];
  if (got > paid) return flaws.inflation;
  const isFee = paid >= amount ? got > 0n && got < paid : 2n * got > amount;
  return isFee || (got >= 0n && isDiverted(seen)) ? flaws.fee : flaws.wrongBalances;
}

/** Of `transfer` and `transferFrom` alike. */
export const transferProperties: Property[] = [
  {
    id: 'succeeds',
    statement:
      'A positive amount that the sender has, and that the caller may spend, can be sent to any other account.',
    needs: ['balanceOf'],
    isLiveness: true,
    given: (seen) => all(isCovered(seen), seen.to, differs(seen.from, seen.to)),
    holds: ({ succeeded, changesStorage }) => any(succeeded, changesStorage),
    flaw: flaws.refusal,
  },
  {
    id: 'self-succeeds',
    statement: 'What an account can send to another, it can send to itself.',
    isLiveness: true,
    given: (seen, { token }) => all(moved(seen), differs(seen.from, token), isCovered(seen)),
    holds: ({ butFor, from }) => butFor({ to: from }).succeeded,
    flaw: flaws.selfRefused,
  },
  {
    id: 'zero-amount',
    statement: 'Where a positive amount can be sent, so can zero.',
    isLiveness: true,
    given: ({ succeeded, amount }) => all(succeeded, amount),
    holds: ({ butFor }) => butFor({ amount: constant(0) }).succeeded,
    flaw: ({ butFor }) =>
      butFor({ amount: constant(1) }).succeeded.min ? flaws.zeroRefused : flaws.minimumAmount,
  },
  {
    id: 'zero-address',
    statement: 'Tokens sent to the zero address are refused, credited to it or burnt.',
    needs: ['balanceOf'],
    given: ({ from, to }) => all(from, not(to)),
    holds: ({ succeeded, amount, before, after }) =>
      any(
        not(succeeded),
        all(
          equal(sum(after.from, amount), before.from),
          equal(sum(difference(after.to, before.to), difference(before.supply, after.supply)), amount),
        ),
      ),
    flaw: (seen) => (riseOf(seen, 'supply') < 0n && riseOf(seen, 'to') === 0n ? flaws.fee : imbalance(seen)),
    quirk: {
      shows: ({ to, succeeded, butFor, other }) =>
        all(not(to), not(succeeded), butFor({ to: other }).succeeded),
      note: 'It refuses the zero address.',
      flaw: flaws.zeroRecipient,
    },
  },
  {
    id: 'within-balance',
    statement: "It fails if the amount exceeds the sender's balance.",
    needs: ['balanceOf'],
    given: ({ amount, before }) => less(before.from, amount),
    holds: ({ succeeded }) => not(succeeded),
    flaw: (seen) =>
      seen.from === seen.to && riseOf(seen, 'from') === 0n ? flaws.selfOverdraft : flaws.overdraft,
  },
  {
    id: 'debits-sender',
    statement: "The sender's balance falls by exactly the amount.",
    needs: ['balanceOf'],
    given: moved,
    holds: ({ amount, before, after }) => equal(sum(after.from, amount), before.from),
    flaw: imbalance,
  },
  {
    id: 'credits-recipient',
    statement: "The recipient's balance rises by exactly the amount.",
    needs: ['balanceOf'],
    given: moved,
    holds: ({ amount, before, after }) => equal(after.to, sum(before.to, amount)),
    flaw: imbalance,
  },
  {
    id: 'no-overflow',
    statement: "No balance wraps round: the sender's doesn't rise, and the recipient's doesn't fall.",
    needs: ['balanceOf'],
    given: moved,
    holds: ({ before, after }) => all(atMost(after.from, before.from), atMost(before.to, after.to)),
    flaw: (seen) => ({ ...imbalance(seen), swc: ['SWC-101'] }),
  },
  {
    id: 'creates-nothing',
    statement: 'The sender and the recipient together hold no more than before.',
    needs: ['balanceOf'],
    given: ({ succeeded }) => succeeded,
    holds: ({ before, after }) => atMost(sum(after.from, after.to), sum(before.from, before.to)),
    flaw: flaws.inflation,
  },
  {
    id: 'self-keeps-balance',
    statement: 'A transfer to oneself leaves the balance as it was.',
    needs: ['balanceOf'],
    given: ({ succeeded, from, to }) => all(succeeded, from, equal(from, to)),
    holds: (seen) => kept(seen, 'from'),
    flaw(seen) {
      const lost = -riseOf(seen, 'from');
      if (lost < 0n) return flaws.inflation;
      return lost < seen.amount.min || isDiverted(seen) ? flaws.fee : flaws.wrongBalances;
    },
  },
  {
    id: 'keeps-other-balances',
    statement: "It changes no third account's balance.",
    needs: ['balanceOf'],
    given: ({ succeeded, other, from, to }) => all(succeeded, differs(other, from), differs(other, to)),
    holds: (seen) => kept(seen, 'other'),
    flaw(seen) {
      const gained = riseOf(seen, 'other');
      const isSelf = seen.from === seen.to;
      const withheld = -riseOf(seen, 'from') - (isSelf ? 0n : riseOf(seen, 'to'));
      const isFee = gained > 0n && gained <= withheld && (isSelf || imbalance(seen) === flaws.fee);
      return isFee ? flaws.fee : flaws.bystanderLoses;
    },
  },
  {
    id: 'keeps-supply',
    statement: 'A transfer to any but the zero address leaves the total supply as it was.',
    needs: ['totalSupply'],
    given: ({ succeeded, from, to }) => all(succeeded, from, to),
    holds: (seen) => kept(seen, 'supply'),
    flaw(seen) {
      const burnt = -riseOf(seen, 'supply');
      const withheld = -riseOf(seen, 'from') - (seen.from === seen.to ? 0n : riseOf(seen, 'to'));
      return burnt > 0n && burnt <= withheld ? flaws.fee : flaws.supplyChanges;
    },
  },
  {
    id: 'emits-event',
    statement: 'Every successful transfer, even of zero, emits Transfer from the sender to the recipient.',
    given: ({ succeeded }) => succeeded,
    holds: (seen) => logged(seen, 'Transfer'),
    flaw: flaws.missingTransferEvent,
  },
  {
    id: 'event-amount',
    statement: 'The Transfer event gives the amount sent, or the amount received.',
    needs: ['balanceOf'],
    given: (seen) => all(seen.succeeded, logged(seen, 'Transfer')),
    holds: (seen) =>
      any(
        equal(loggedAmount(seen, 'Transfer'), seen.amount),
        equal(loggedAmount(seen, 'Transfer'), received(seen)),
      ),
    // Where a fee is shared among the holders, the recipient gets a little more than the event says.
    flaw: (seen) =>
      loggedAmount(seen, 'Transfer').min < received(seen).min && received(seen).min < seen.amount.min
        ? flaws.fee
        : flaws.missingTransferEvent,
  },
];

export const transferFromProperties: Property[] = [
  {
    id: 'within-allowance',
    statement: "It fails if the amount exceeds the caller's allowance from another account.",
    needs: ['allowance'],
    given: ({ caller, from, amount, before }) => all(differs(caller, from), less(before.allowance, amount)),
    holds: ({ succeeded }) => not(succeeded),
    flaw: flaws.allowanceIgnored,
  },
  {
    id: 'spends-allowance',
    statement: "The caller's allowance falls by exactly the amount. An unlimited one may stay as it is.",
    needs: ['allowance'],
    given: ({ succeeded, caller, from }) => all(succeeded, differs(caller, from)),
    holds: (seen, { unlimited }) =>
      any(
        equal(sum(seen.after.allowance, seen.amount), seen.before.allowance),
        all(equal(seen.before.allowance, unlimited), kept(seen, 'allowance')),
      ),
    flaw: flaws.allowanceMisspent,
  },
  {
    id: 'own-tokens',
    statement: "Moving one's own tokens spends the amount from one's allowance to oneself, or nothing.",
    needs: ['allowance'],
    given: ({ succeeded, caller, from }) => all(succeeded, equal(caller, from)),
    holds: (seen) =>
      any(equal(sum(seen.after.allowance, seen.amount), seen.before.allowance), kept(seen, 'allowance')),
    flaw: flaws.allowanceMisspent,
  },
];
