import { addressText } from '#functions/engines/evm/chain/call-text.ts';
import { implementsEntry } from '#functions/engines/evm/fuzzing/results.ts';
import { OUTSIDER, transactionOf, wordsIn } from '#functions/engines/evm/fuzzing/target.ts';
import { entails } from '#functions/engines/solidity/query/facts.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import { stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import { isSlot, numberOf, partsOf, same } from '#functions/engines/solidity/trace/value.ts';
import { type Behaviour, type Change, hasInput, isClearing } from './behaviour.ts';
import type { Call, Lab, Proposal } from './lab.ts';
import type { Quantity } from './layout.ts';
import { distinct, type Model } from './model.ts';
import { rules } from './rules.ts';
import { riseOf } from './storage.ts';

const nameOf = ({ run }: Behaviour) => run.entry?.name ?? '';
const takesSettings = ({ changes }: Behaviour) =>
  changes.some(({ how, amount }) => how === 'set' && (hasInput(amount) || isSender(amount)));

/** Whether a function can only succeed while a quantity is zero. */
const needsUnset = (model: Model, { run }: Behaviour, flag: Quantity) =>
  entails(
    run.facts,
    ({ operator, left, right }) => operator === '==' && model.isReadOf(flag)(left) && numberOf(right) === 0n,
  );

/** A latch is a flag that a function tests and then sets for good. Either half shows what was meant. */
function hasLatch(model: Model, behaviour: Behaviour): boolean {
  const { run, changes } = behaviour;
  const others = model.functions.filter((other) => other !== behaviour);
  const isForGood = ({ quantity, how, amount }: Change) =>
    how === 'set' &&
    quantity.depth === 0 &&
    numberOf(amount) !== 0n &&
    !quantity.type.startsWith('enum') &&
    model
      .changesTo(quantity)
      .every((other) => numberOf(other.amount) || (other.write.run === run && same(other.amount, amount))) &&
    changes.every((other) => other.quantity !== quantity || same(other.amount, amount));
  const isTestedByModifier = ({ quantity, write }: Change) => {
    const modifier = write.frames.at(-1)?.callable;
    const checks = stepsOf('check', run.steps).filter(({ frames }) => frames.at(-1)?.callable === modifier);
    return (
      modifier?.nodeType === 'ModifierDefinition' &&
      checks.some(({ required }) => required && partsOf(required).some(model.isReadOf(quantity)))
    );
  };
  const isUsedBy = (flag: Quantity) => (other: Behaviour) =>
    partsOf(...other.run.steps.flatMap(usesOf)).some(model.isReadOf(flag));

  const flags = changes.filter(isForGood);
  if (
    flags.some(
      (flag) =>
        needsUnset(model, behaviour, flag.quantity) ||
        (flag.amount.kind === 'constant' && isTestedByModifier(flag)),
    )
  )
    return true;
  const tested = partsOf(...run.facts)
    .filter(isSlot)
    .flatMap((slot) => model.layout.quantityOf(slot) ?? []);
  const isOnlyTested = (flag: Quantity) =>
    flag.type === 'bool' &&
    flag.depth === 0 &&
    needsUnset(model, behaviour, flag) &&
    model.changesTo(flag).every(isClearing) &&
    !others.some((other) => needsUnset(model, other, flag));
  // A role's fixed grant, such as a first mint. One of any amount may only be waiting for a switch to end it.
  const isFixedGrant =
    behaviour.role &&
    changes.some(({ how }) => how === 'rise') &&
    !changes.some(({ amount }) => hasInput(amount));
  const isNeverSet = (flag: Quantity) =>
    model.deployment.changes.every((change) => change.quantity !== flag || isClearing(change));
  if (isFixedGrant && tested.filter(isNeverSet).some(isOnlyTested)) return true;
  if (
    !takesSettings(behaviour) ||
    behaviour.inflows.length > 0 ||
    changes.some(
      ({ slot, how }) => how !== 'set' && slot.operands.some(isSender) && !changes.some(model.appoints),
    )
  )
    return false;
  const setsSeveral =
    distinct(
      changes
        .filter(({ how, amount }) => how === 'set' && amount.kind !== 'constant')
        .map(({ quantity }) => quantity.type),
    ).some((type) => /^(address|contract)/.test(type)) && changes.length > 2;
  const isOnlySet = ({ quantity, amount }: Change) =>
    quantity.type === 'bool' &&
    amount.kind === 'constant' &&
    model.changesTo(quantity).every(({ write }) => write.run === run) &&
    (setsSeveral || !others.some(isUsedBy(quantity)));
  return flags.some(isOnlySet) || tested.some(isOnlyTested);
}

/** The functions that are meant to run once, and those of them that set the contract up. */
export function oneOffsOf(model: Model) {
  const isOwnerless = !model.deployment.changes.some(model.appoints);
  const isOpen = ({ run }: Behaviour) => !partsOf(...run.facts).some(isSender);
  // With no role yet, an open function that appoints one and sets other things too can only be the initializer.
  const founds = (each: Behaviour) =>
    isOwnerless &&
    isOpen(each) &&
    each.inflows.length === 0 &&
    each.changes.some((change) => model.appoints(change) && !isClearing(change));
  const latched = model.functions.filter((each) => hasLatch(model, each));
  const founder = latched.some((each) => isOpen(each) && takesSettings(each))
    ? undefined
    : model.functions.filter(founds).toSorted((a, b) => b.changes.length - a.changes.length)[0];
  const all = model.functions.filter((each) => latched.includes(each) || each === founder);
  return {
    all,
    initializers: all.filter(takesSettings).toSorted((a, b) => Number(!!a.role) - Number(!!b.role)),
  };
}

export const runsOnce = (behaviour: Behaviour): Proposal => ({
  rule: rules.initialisation,
  key: nameOf(behaviour),
  statement: `\`${nameOf(behaviour)}\` runs only once.`,
  functions: [behaviour],
  judge(call, { target }) {
    const { step, history, changed, receipt } = call;
    // A variable that is its own latch stays open when it is set to zero.
    const earlier = [
      ...target.setUp,
      ...history.map(({ step }) => ({ entry: step.move.entry, args: step.args })),
    ].filter(
      ({ entry, args }) =>
        behaviour.run.entry && implementsEntry(behaviour.run.entry, entry) && !wordsIn(args).includes(0n),
    );
    if (earlier.length === 0) return false;
    if (!receipt.ok || changed.size === 0) return true;
    const caller = addressText(step.from, target.world.names);
    return {
      detail: `${caller} calls \`${nameOf(behaviour)}\` after it has run, and changes the contract's state.`,
      evidence: [],
      condition: '!ok',
    };
  },
});

/** For the functions that pay their caller on the strength of a record. */
export function paysOnce(model: Model, ledgers: Quantity[]): Proposal[] {
  function isClaim({ run, role, outflows, changes, inflows }: Behaviour): boolean {
    const credits = changes.filter(
      ({ quantity, how, amount, slot }) =>
        ledgers.includes(quantity) && how === 'rise' && !hasInput(amount) && slot.operands.some(isSender),
    );
    const records = partsOf(...run.steps.flatMap(usesOf))
      .filter(isSlot)
      .filter((slot) => slot.operands.some(isSender));
    const hasRecord =
      records.some((slot) => !credits.some((credit) => same(credit.slot, slot))) ||
      changes.some(({ slot, how }) => how === 'set' && slot.operands.some(isSender));
    return (
      !role &&
      inflows.length === 0 &&
      hasRecord &&
      (credits.length > 0 || outflows.some(({ to }) => isSender(to) || hasInput(to)))
    );
  }

  /** What shows that the caller gained, and gave nothing for it. */
  function windfall(call: Call, lab: Lab) {
    const { from } = call.step;
    const held = ledgers.map((ledger) => lab.entries(ledger, call).filter(({ keys }) => keys.includes(from)));
    const gains = [...lab.gains(call, from), ...held.map(riseOf)];
    if (!gains.some((gain) => gain > 0n) || gains.some((gain) => gain < 0n)) return undefined;
    const credited = held.find((entries) => riseOf(entries) > 0n);
    const name = `${addressText(from, lab.target.world.names)}'s balance`;
    return {
      slots: held.flat().map(({ slot }) => slot),
      evidence: credited ? lab.sumEvidence(name, credited) : lab.wealthEvidence(name, call, from),
    };
  }

  return model.functions.filter(isClaim).map((behaviour) => ({
    rule: rules.payout,
    key: nameOf(behaviour),
    statement: `\`${nameOf(behaviour)}\` pays each claim only once.`,
    functions: [behaviour],
    judge(call, lab) {
      const { step, history, changed } = call;
      const paid = step.from !== OUTSIDER && windfall(call, lab);
      if (!paid) return false;
      const last = history.at(-1)?.step;
      const isRepeat =
        last?.move === step.move &&
        last.from === step.from &&
        step.wait === 0n &&
        transactionOf(last).data.equals(transactionOf(step).data);
      const totals = behaviour.changes
        .filter(({ quantity }) => quantity.depth === 0)
        .flatMap(({ quantity }) => lab.entries(quantity));
      const isRecorded = [...changed.keys()].some(
        (slot) => !paid.slots.includes(slot) && !totals.some((entry) => entry.slot === slot),
      );
      if (!isRepeat || isRecorded || lab.target.siblings.length > 0) return true;
      return {
        detail:
          'The same call pays a second time in the same block, and nothing is recorded against the caller.',
        evidence: [paid.evidence],
        condition: 'after0 <= before0',
      };
    },
  }));
}
