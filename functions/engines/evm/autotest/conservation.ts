import { numberText } from '#functions/engines/evm/chain/call-text.ts';
import { same, type Value } from '#functions/engines/solidity/trace/value.ts';
import { type Behaviour, hasInput, isAmount, isAtMost, isClearing, isInput, isPayment } from './behaviour.ts';
import type { Call, Lab, Proposal } from './lab.ts';
import type { Quantity } from './layout.ts';
import { distinct, type Model } from './model.ts';
import { rules } from './rules.ts';
import { riseOf, sumOf } from './storage.ts';
import { movesUnowned, potsOf, type Total } from './totals.ts';

const sumName = ({ name, depth }: Quantity) => (depth > 0 ? `the sum of \`${name}\`` : `\`${name}\``);
const evidenceOf = (quantity: Quantity, lab: Lab, call?: Call) =>
  lab.sumEvidence(sumName(quantity).replace(/`|^the /g, ''), lab.entries(quantity, call));
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "This sum is conserved". A part of it may sit in a pot, until some call shows that the total doesn't count that pot. */
export function sumIsConserved(model: Model, total: Total): Proposal {
  const { parts, whole } = total;
  const pots = new Set(potsOf(model, total));
  const sumAtStart = (lab: Lab, quantity: Quantity) => sumOf(lab.entries(quantity), 'after');
  return {
    rule: rules.sum,
    key: `${parts.name} ${whole.name}`,
    statement: `${capitalised(sumName(whole))} equals ${sumName(parts)}.`,
    functions: model.functions.filter((each) => !movesUnowned(model, each, total)),
    reads: [parts, whole],
    // A total that starts full beside empty entries is a budget, and one that they dwarf is in other units.
    fits(lab) {
      const [sum, stated] = [sumAtStart(lab, parts), sumAtStart(lab, whole)];
      return stated === 0n || (sum > 0n && sum >> 64n < stated);
    },
    inspect(lab) {
      const [sum, stated] = [sumAtStart(lab, parts), sumAtStart(lab, whole)];
      // Less may mean only that the rest is held back.
      if (sum <= stated) return false;
      const evidence = [parts, whole].map((quantity) => ({
        ...evidenceOf(quantity, lab),
        before: undefined,
      }));
      return {
        detail: `From the start, ${sumName(parts)} is more than ${sumName(whole)}.`,
        evidence,
        condition: 'after0 <= after1',
      };
    },
    judge(call, lab) {
      if (call.changed.size === 0) return false;
      const rise = (quantity: Quantity) => riseOf(lab.entries(quantity, call));
      const [ofParts, ofWhole] = [rise(parts), rise(whole)];
      for (const pot of pots) if (ofParts + rise(pot) !== ofWhole) pots.delete(pot);
      if (ofParts === ofWhole || pots.size > 0)
        return lab.entries(parts, call).some(({ before, after }) => before !== after);
      return {
        detail: `${capitalised(sumName(parts))} changes by ${numberText(ofParts)}, but ${sumName(whole)} by ${numberText(ofWhole)}.`,
        evidence: [evidenceOf(parts, lab, call), evidenceOf(whole, lab, call)],
        condition: 'after0 + before1 == before0 + after1',
      };
    },
  };
}

/** For balances that have no total: moving them makes no more of them. */
export function transfersCreateNothing(model: Model, ledger: Quantity): Proposal {
  const moves = ({ role, inflows, changes }: Behaviour) =>
    !role &&
    inflows.length === 0 &&
    changes.some(({ quantity }) => quantity === ledger) &&
    changes.every(({ quantity, how, amount }) =>
      quantity === ledger
        ? how === 'fall' || hasInput(amount)
        : how !== 'fall' || quantity.depth > ledger.depth,
    );
  return {
    rule: rules.sum,
    key: ledger.name,
    statement: `Transfers never raise ${sumName(ledger)}.`,
    functions: model.functions.filter(
      (each) =>
        moves(each) &&
        (model.hasRoles ||
          each.run.facts.some((fact) => fact.operands.some(model.isReadOf(ledger))) ||
          each.changes.some(({ how }) => how === 'fall')),
    ),
    judge(call, lab) {
      const rise = riseOf(lab.entries(ledger, call));
      if (rise <= 0n) return call.receipt.ok;
      return {
        detail: `${capitalised(sumName(ledger))} rises by ${numberText(rise)}.`,
        evidence: [evidenceOf(ledger, lab, call)],
        condition: 'after0 <= before0',
      };
    },
  };
}

/** The mappings that record deposits: somewhere they rise by what comes in, or fall by what goes out. */
export function depositsOf(model: Model): Quantity[] {
  const mirrors = ({ changes, inflows, outflows }: Behaviour) =>
    changes.filter((change) => {
      const { quantity, how, amount, slot } = change;
      const debit = isClearing(change) ? slot : how === 'fall' ? amount : undefined;
      if (quantity.depth === 0 || !isAmount(quantity)) return false;
      return debit
        ? outflows.some((flow) => same(flow.amount, debit))
        : inflows.some((flow) => same(flow, amount));
    });
  const all = model.functions.flatMap(mirrors);
  const isTwoWay = (quantity: Quantity) =>
    model.changesTo(quantity).some((change) => change.how === 'fall' || isClearing(change));
  const isPaidIn = (quantity: Quantity) =>
    all.some((change) => change.quantity === quantity && change.how !== 'fall' && !isClearing(change));
  const isCreditedOnRequest = (quantity: Quantity) =>
    model.changesTo(quantity).some(({ how, amount }) => how === 'rise' && isInput(amount));
  const mirrored = distinct(all.map(({ quantity }) => quantity));
  const found = mirrored.filter(mirrored.some(isPaidIn) ? isPaidIn : isCreditedOnRequest);
  // Beside a real record of deposits, one that never falls is a statistic.
  return found.some(isTwoWay) ? found.filter(isTwoWay) : found;
}

/** Rewards, shares and loans are worked out, not copied, so the functions that deal in them are left out. */
export function depositsAreBacked(model: Model, ledger: Quantity): Proposal {
  const isPlain = (amount: Value) =>
    isAtMost(amount, (value) => isInput(value) || isPayment(value) || model.isReadOf(ledger)(value));
  function isExact({ role, changes, inflows, outflows }: Behaviour): boolean {
    const own = changes.filter(({ quantity }) => quantity === ledger);
    const flows = [...inflows, ...outflows.map(({ amount }) => amount)];
    const isElsewhere = changes.some(
      ({ quantity, amount, how }) =>
        quantity !== ledger &&
        quantity.depth > 0 &&
        (own.some((mine) => mine.how === 'rise')
          ? how === 'fall' && quantity.depth <= ledger.depth
          : own.length === 0 && (quantity.type === 'bool' || flows.some((flow) => same(flow, amount)))),
    );
    const isCredited = ({ how, amount }: Behaviour['changes'][number]) => how === 'fall' || isPlain(amount);
    return (
      !role && !isElsewhere && flows.length + own.length > 0 && flows.every(isPlain) && own.every(isCredited)
    );
  }
  return {
    rule: rules.backing,
    key: ledger.name,
    statement: `What the contract holds keeps pace with ${sumName(ledger)}.`,
    functions: model.functions.filter(isExact),
    judge(call, lab) {
      const { address } = lab.target;
      const credited = riseOf(lab.entries(ledger, call));
      const received = lab.gains(call, address).reduce((sum, gain) => sum + gain, 0n);
      if (received >= credited) return received !== 0n || credited !== 0n;
      return {
        detail: `The contract's holdings change by ${numberText(received)}, but ${sumName(ledger)} by ${numberText(credited)}.`,
        evidence: [
          lab.wealthEvidence("the contract's holdings", call, address),
          evidenceOf(ledger, lab, call),
        ],
        condition: 'after0 + before1 >= before0 + after1',
      };
    },
  };
}
