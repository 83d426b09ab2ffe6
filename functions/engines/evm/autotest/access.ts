import { addressText, numberText } from '#functions/engines/evm/chain/call-text.ts';
import { OUTSIDER } from '#functions/engines/evm/fuzzing/target.ts';
import { guardOf, isSender } from '#functions/engines/solidity/query/guards.ts';
import { stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isSlot,
  optionsOf,
  partsOf,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { type Behaviour, type Change, hasInput, isAtMost, isHoldings, isInput, isTime } from './behaviour.ts';
import type { Lab, Proposal } from './lab.ts';
import type { Quantity } from './layout.ts';
import { distinct, type Model } from './model.ts';
import { rules } from './rules.ts';
import type { Entry } from './storage.ts';

const isCallers = ({ slot, amount }: Change) => slot.operands.some(isSender) || isSender(amount);

/** The name of one entry, such as `balances[alice]`. */
function entryName({ name }: Quantity, { keys }: Entry, { target: { world } }: Lab): string {
  const texts = keys.map((key) => world.names.get(key) ?? (key === 0n ? '0' : numberText(key)));
  return name.replace(/\*/g, () => texts.shift() ?? '*');
}

/** The writes of an open function that are a role's kind of work. */
function administrativeChanges(model: Model, behaviour: Behaviour, ledgers: Quantity[]): Change[] {
  const { run, changes, inflows, outflows } = behaviour;
  const isChosen = (value: Value) =>
    optionsOf(value).every((each) => each.kind !== 'result' && !(isSlot(each) && each.operands.length > 0));
  const appointments = changes.filter(
    (change) => model.appoints(change) && isChosen(change.amount) && inflows.length === 0,
  );
  const isOwnersBusiness = changes.some(({ write }) => guardOf(write)?.isRole === false);
  if (!model.hasRoles || outflows.length > 0 || isOwnersBusiness) return appointments;
  const debits = changes.filter(({ how, quantity }) => how === 'fall' && quantity.depth > 0);
  const mints = changes.filter(
    ({ how, quantity, amount }) =>
      how === 'rise' &&
      ledgers.includes(quantity) &&
      hasInput(amount) &&
      debits.length + inflows.length === 0,
  );
  if (changes.some(isCallers)) return [...appointments, ...mints];

  const conditions = partsOf(...stepsOf('check', run.steps).flatMap(({ required }) => required ?? []));
  function isSwitch({ quantity, amount, how }: Change): boolean {
    const isOwn = (value: Value) =>
      model.isReadOf(quantity)(value) || value.kind === 'constant' || value.kind === 'operation';
    // A lock is set and then cleared again.
    const isSettled = changes.every((other) => other.quantity !== quantity || same(other.amount, amount));
    const isReserved =
      model.functions.some(
        ({ role, changes }) => role && changes.some((other) => other.quantity === quantity),
      ) &&
      model.functions.every(
        (other) =>
          other === behaviour || other.role || other.changes.every((each) => each.quantity !== quantity),
      );
    const isFree = !conditions.some(
      (value) =>
        isTime(value) ||
        isHoldings(value) ||
        (isSlot(value) && !changes.some((own) => model.isReadOf(own.quantity)(value))),
    );
    const isFlag = how === 'set' && /^(bool|enum |address)/.test(quantity.type);
    return (
      sourcesOf(amount).every(isOwn) &&
      isSettled &&
      ((isFlag && isFree) || (isReserved && !behaviour.isTimed))
    );
  }
  const isMove = debits.some(({ quantity }) => ledgers.includes(quantity));
  return isMove
    ? appointments
    : [...appointments, ...changes.filter((change) => hasInput(change.amount) || isSwitch(change))];
}

/** "Only a role may change this", for what guarded functions write, and what open ones write as if they were guarded. */
export function roleChangesState(model: Model, ledgers: Quantity[], initializers: Behaviour[]): Proposal[] {
  const writers = new Map<Quantity, Behaviour[]>();
  const isPublic = (quantity: Quantity) =>
    model.functions.some(({ role, changes }) => !role && changes.some((each) => each.quantity === quantity));
  for (const behaviour of model.functions.filter((each) => !initializers.includes(each))) {
    const guarded = () =>
      behaviour.changes.filter(
        ({ quantity, amount }) =>
          hasInput(amount) ||
          !isPublic(quantity) ||
          model.functions.every(
            (other) =>
              other.role ||
              initializers.includes(other) ||
              other.changes.every((each) => each.quantity !== quantity),
          ),
      );
    const changes = behaviour.role ? guarded() : administrativeChanges(model, behaviour, ledgers);
    for (const quantity of distinct(changes.map((change) => change.quantity)))
      writers.set(quantity, [...(writers.get(quantity) ?? []), behaviour]);
  }
  return [...writers].map(([quantity, functions]) => {
    const isAlone = model.functions.every(
      (each) =>
        functions.includes(each) ||
        initializers.includes(each) ||
        each.changes.every((change) => change.quantity !== quantity),
    );
    const through = isAlone
      ? ''
      : ` through ${distinct(functions.map(({ run }) => `\`${run.entry?.name}\``)).join(' or ')}`;
    return {
      rule: rules.setting,
      key: quantity.name,
      statement: `Only ${model.roleOf(functions)} may change \`${quantity.name}\`${through}.`,
      functions,
      reads: [quantity],
      judge(call, lab) {
        if (call.step.from !== OUTSIDER) return false;
        const entry =
          call.changed.size > 0 && lab.entries(quantity, call).find(({ before, after }) => before !== after);
        if (!entry) return true;
        const name = entryName(quantity, entry, lab);
        const evidence = {
          ...lab.sumEvidence(name, [entry]),
          isAddress: /^(address|contract)/.test(quantity.type),
        };
        return {
          detail: `An account with no role changes \`${name}\`.`,
          evidence: [evidence],
          condition: 'after0 == before0',
        };
      },
    };
  });
}

/** "Only a role may move funds", for the payments that no record of the recipient's stands behind. */
export function roleMovesFunds(model: Model): Proposal[] {
  function isDiscretionary({ run, role, changes, inflows, outflows, isTimed }: Behaviour): boolean {
    if (role) return outflows.length > 0;
    if (stepsOf('builtin', run.steps).some(({ name }) => name === 'selfdestruct')) return !isTimed;
    if (
      inflows.some((value) => value.kind !== 'global') ||
      changes.some(({ slot }) => slot.operands.some(isSender))
    )
      return false;
    const isPot = (value: Value) => isHoldings(value) || (isSlot(value) && value.operands.length === 0);
    const isRole = (to: Value) =>
      optionsOf(to).some((each) => model.functions.some((other) => same(other.role, each)));
    return outflows.some(({ to, amount }) => {
      const isOwed = changes.some(({ slot }) => slot.operands.some((key) => same(key, to)));
      const isPicked = hasInput(to) || isSender(to) || (!isTimed && (hasInput(amount) || isRole(to)));
      return !isOwed && isPicked && isAtMost(amount, (value) => isInput(value) || isPot(value));
    });
  }
  // A pool that takes payment by comparing its balance with its books gives any surplus away by design.
  const countsSurplus = ({ role, run }: Behaviour) =>
    !role &&
    stepsOf('arithmetic', run.steps).some(
      ({ operator, left, right }) => operator === '-' && isHoldings(left) && sourcesOf(right).some(isSlot),
    );
  const isPool = model.functions.filter(countsSurplus).length > 1;
  const functions = model.functions.filter(
    (each) => isDiscretionary(each) && !(isPool && countsSurplus(each)),
  );
  return functions.map((behaviour) => ({
    rule: rules.funds,
    key: behaviour.run.entry?.name ?? '',
    statement: `Only ${model.roleOf([behaviour])} may move funds out through \`${behaviour.run.entry?.name}\`.`,
    functions: [behaviour],
    judge(call, lab) {
      const { address } = lab.target;
      if (call.step.from !== OUTSIDER) return false;
      if (lab.gains(call, address).every((gain) => gain >= 0n)) return true;
      const evidence = [lab.wealthEvidence("the contract's holdings", call, address)];
      return {
        detail: 'An account with no role and no deposit moves funds out of the contract.',
        evidence,
        condition: 'after0 >= before0',
      };
    },
  }));
}

/** "Only its holder may lower a balance", for the functions that take the holder as an argument. */
export function holderConsents(model: Model, ledgers: Quantity[]): Proposal[] {
  return ledgers.flatMap((ledger) => {
    const takes = ({ quantity, how, slot }: Change) =>
      quantity === ledger && how !== 'rise' && slot.operands.some(hasInput) && !slot.operands.some(isSender);
    const functions = model.functions.filter(({ changes, isTimed }) => !isTimed && changes.some(takes));
    const permits = distinct(
      partsOf(...functions.flatMap(({ run }) => run.steps.flatMap(usesOf)))
        .filter(isSlot)
        .filter(
          ({ operands: [holder, spender] }) => holder && spender && hasInput(holder) && isSender(spender),
        )
        .flatMap((slot) => model.layout.quantityOf(slot) ?? []),
    );
    const judge: Proposal['judge'] = (call, lab) => {
      const { from } = call.step;
      const entry = lab
        .entries(ledger, call)
        .find(({ keys, before, after }) => after < before && !keys.includes(from));
      const holder = entry?.keys.find((key) => call.before.has(key) && key !== lab.target.address);
      if (!entry || holder === undefined || lab.gains(call, holder).some((gain) => gain > 0n))
        return from === OUTSIDER;
      const name = entryName(ledger, entry, lab);
      const caller = addressText(from, lab.target.world.names);
      if (from === OUTSIDER)
        return {
          detail: `An account with no role and no allowance lowers \`${name}\`.`,
          evidence: [lab.sumEvidence(name, [entry])],
          condition: 'after0 >= before0',
        };
      const [permit, ...others] = permits;
      const allowance =
        permit && lab.entries(permit, call).find(({ keys }) => keys[0] === holder && keys[1] === from);
      const spends = functions.some(
        ({ role, run }) => !role && run.entry?.name === call.step.move.entry.name,
      );
      // The largest allowances stand for "no limit".
      const isLimited =
        allowance && allowance.before > 1n && allowance.before < 2n ** 96n - 1n && others.length === 0;
      if (!permit || !spends || !isLimited || allowance.after < allowance.before) return true;
      return {
        detail: `${caller} spends from \`${name}\`, and the allowance stays as it was.`,
        evidence: [lab.sumEvidence(entryName(permit, allowance, lab), [allowance])],
        condition: '!ok || after0 < before0',
      };
    };
    const statement = `An entry of \`${ledger.name}\` is lowered only by its holder, by a role, or out of an allowance.`;
    return functions.length > 0
      ? { rule: rules.holder, key: ledger.name, statement, functions, reads: [ledger], judge }
      : [];
  });
}
