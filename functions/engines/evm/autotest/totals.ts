import { stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import { partsOf, same } from '#functions/engines/solidity/trace/value.ts';
import { type Behaviour, type Change, hasInput, isAmount, isClearing, isPayment } from './behaviour.ts';
import type { Quantity } from './layout.ts';
import { distinct, type Model } from './model.ts';

/** A total that the code keeps in step with the entries of a mapping, at least somewhere. */
export interface Total {
  parts: Quantity;
  whole: Quantity;
  /** The directions in which they are seen to move together. */
  together: Set<'rise' | 'fall'>;
}

const writes = ({ changes }: Behaviour, quantity: Quantity) =>
  changes.some((change) => change.quantity === quantity);
const lowers = (change: Change) => change.how === 'fall' || isClearing(change);

/** Only a constructor or an initializer, `isFounding`, sets a total outright. */
function directionOf(part: Change, whole: Change, isFounding: boolean): 'rise' | 'fall' | undefined {
  if (isClearing(part)) return whole.how === 'fall' && same(whole.amount, part.slot) ? 'fall' : undefined;
  if ((part.how === 'fall') !== (whole.how === 'fall')) return undefined;
  if (whole.how === 'set')
    return isFounding && (same(part.amount, whole.amount) || same(part.amount, whole.slot))
      ? 'rise'
      : undefined;
  // A status of 1 beside a count that rises by 1 is no sum.
  const isStatus = part.how === 'set' && part.amount.kind === 'constant';
  return !isStatus && same(part.amount, whole.amount) ? whole.how : undefined;
}

function candidatesIn(model: Model, founders: Behaviour[]): Total[] {
  const found = new Map<string, Total>();
  for (const behaviour of [model.deployment, ...model.functions]) {
    const amounts = behaviour.changes.filter(({ quantity }) => isAmount(quantity));
    for (const part of amounts)
      for (const whole of amounts.filter(({ quantity }) => quantity.depth < part.quantity.depth)) {
        const direction = directionOf(part, whole, founders.includes(behaviour));
        if (!direction) continue;
        const key = `${part.quantity.id} ${whole.quantity.id}`;
        const total = found.get(key) ?? { parts: part.quantity, whole: whole.quantity, together: new Set() };
        found.set(key, total);
        total.together.add(direction);
      }
  }
  return [...found.values()];
}

/** Whether a function moves a total alone because funds come or go that belong to no entry. */
export const movesUnowned = (model: Model, behaviour: Behaviour, { parts, whole }: Total) =>
  writes(behaviour, whole) &&
  !writes(behaviour, parts) &&
  (behaviour.role
    ? behaviour.inflows.length + behaviour.outflows.length > 0
    : behaviour.outflows.length === 0 &&
      behaviour.inflows.length > 0 &&
      model.changesTo(parts).some((change) => !lowers(change)));

/** Statistics, budgets and pools that earn a yield also move with a mapping, and are no sum of it. */
function isMeant(model: Model, total: Total, all: Total[], founders: Behaviour[]): boolean {
  const { parts, whole, together } = total;
  const later = model.functions.filter((each) => !founders.includes(each));
  const own = (quantity: Quantity) =>
    later.flatMap(({ changes }) => changes.filter((change) => change.quantity === quantity));
  // An allowance falls with a balance, but its holder sets it at will.
  const isSetAtWill = ({ role, inflows, changes }: Behaviour) =>
    !role &&
    inflows.length === 0 &&
    changes.length === 1 &&
    changes.every(({ quantity, how, amount }) => quantity === parts && how === 'set' && hasInput(amount));
  if (model.transferable.includes(whole) || (parts.depth > 1 && later.some(isSetAtWill))) return false;
  // A date that a constructor copies into a record is no amount.
  if (own(parts).every(({ how }) => how === 'set') && own(whole).every(({ how }) => how === 'set'))
    return false;
  const unowned = later.filter((each) => movesUnowned(model, each, total));
  if (
    unowned.some(({ changes }) => changes.some(({ quantity, how }) => quantity === whole && how === 'rise'))
  )
    return false;
  const isReplaced = later.some(
    (each) =>
      !unowned.includes(each) &&
      !writes(each, parts) &&
      each.changes.some(({ quantity, how }) => quantity === whole && how === 'set'),
  );
  if (isReplaced) return false;
  if (together.size === 2) return true;
  if (all.some((other) => other.together.size === 2 && (other.parts === parts || other.whole === whole)))
    return false;

  const [partsFall, wholeFalls] = [own(parts).some(lowers), own(whole).some(lowers)];
  const exits = (quantity: Quantity) =>
    later.filter(({ changes }) => changes.some((change) => change.quantity === quantity && lowers(change)));
  const notes = ({ changes }: Behaviour, quantity: Quantity, fits: (other: Change) => boolean) =>
    changes.some(
      (exit) =>
        exit.quantity === quantity &&
        changes.some(
          (other) =>
            other.quantity !== parts &&
            other.quantity !== whole &&
            fits(other) &&
            (other.quantity.type === 'bool' ||
              other.quantity.type.startsWith('enum') ||
              (other.how === 'rise' && same(other.amount, isClearing(exit) ? exit.slot : exit.amount))),
        ),
    );
  // A position may be closed by a flag, or by a second record of what has been paid.
  if (wholeFalls && !partsFall)
    return !exits(whole).some((each) => notes(each, whole, ({ quantity }) => quantity.depth === parts.depth));
  if (wholeFalls || !partsFall || model.transferable.includes(parts)) return true;

  const isUsed = model.contract.runs.some(
    (run) =>
      run.steps.some(
        (step) =>
          step.kind !== 'output' &&
          !(step.kind === 'write' && model.isReadOf(whole)(step.slot)) &&
          partsOf(...usesOf(step)).some(model.isReadOf(whole)) &&
          !(step.kind === 'check' && step.frames.length > 1),
      ) ||
      stepsOf('arithmetic', run.steps).some(
        ({ operator, right }) => operator === '/' && model.isReadOf(whole)(right),
      ),
  );
  const isPaidIn = own(parts).some(
    ({ how, amount }) => how !== 'fall' && (hasInput(amount) || partsOf(amount).some(isPayment)),
  );
  return (
    isUsed ||
    (isPaidIn &&
      !exits(parts).some((each) =>
        notes(
          each,
          parts,
          ({ quantity, how }) =>
            quantity.depth === whole.depth && how === 'rise' && !own(quantity).some(lowers),
        ),
      ))
  );
}

/** `founders` are the initializers, which may set a total outright. */
export function totalsOf(model: Model, initializers: Behaviour[]): Total[] {
  const founders = [model.deployment, ...initializers];
  const all = candidatesIn(model, founders);
  return all.filter((total) => isMeant(model, total, all, founders));
}

/** The other quantities in which a part of the total may sit: those that fill as entries fall, and empty with the total. */
export function potsOf(model: Model, { parts, whole }: Total): Quantity[] {
  function isCounted(pot: Quantity): boolean {
    const drains = model.functions.filter(({ changes }) =>
      changes.some((each) => each.quantity === pot && lowers(each)),
    );
    return drains.length > 0 && drains.every((each) => writes(each, whole) || writes(each, parts));
  }
  const filled = model.functions.filter((each) => writes(each, parts)).flatMap(({ changes }) => changes);
  return distinct(filled.filter((change) => !lowers(change)).map(({ quantity }) => quantity)).filter(
    (pot) => pot !== parts && pot !== whole && isAmount(pot) && isCounted(pot),
  );
}
