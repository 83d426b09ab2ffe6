import type { StorageLayout } from '#functions/engines/solidity/compile/artifact.ts';
import { isSender } from '#functions/engines/solidity/query/guards.ts';
import { authoritiesOf } from '#functions/engines/solidity/query/takeovers.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isSlot,
  optionsOf,
  overlaps,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { type Behaviour, behaviourOf, type Change, isAmount, isHoldings, isInput } from './behaviour.ts';
import { Layout, type Quantity } from './layout.ts';

export const distinct = <Item>(items: Item[]) => [...new Set(items)];

/** What a contract's code says about the rules that it means to keep. */
export class Model {
  readonly layout: Layout;
  readonly deployment: Behaviour;
  /** The entry points that may change something. */
  readonly functions: Behaviour[];

  constructor(
    readonly contract: Contract,
    storageLayout?: StorageLayout,
  ) {
    this.layout = new Layout(contract, storageLayout);
    const [deployment, ...rest] = contract.runs.map((run) => behaviourOf(this.layout, run));
    if (!deployment) throw new Error('The contract has no deployment to trace');
    this.deployment = deployment;
    this.functions = rest.filter(({ run }) => run.entry?.stateMutability.endsWith('payable'));
  }

  changesTo(quantity: Quantity): Change[] {
    return this.functions.flatMap(({ changes }) => changes.filter((change) => change.quantity === quantity));
  }

  isReadOf = (quantity: Quantity) => (value: Value) =>
    isSlot(value) && this.layout.quantityOf(value) === quantity;

  /** Whether a write decides who holds a role. */
  appoints = ({ slot }: Change) =>
    authoritiesOf(this.contract).some((authority) => overlaps(authority.slot, slot));

  /** Whether anybody is meant to be in charge, even if no function checks. */
  get hasRoles(): boolean {
    const namesSomebody = ({ quantity, amount }: Change) =>
      /^address/.test(quantity.type) && quantity.depth === 0 && (isSender(amount) || isInput(amount));
    return (
      authoritiesOf(this.contract).length > 0 ||
      this.functions.some(({ role }) => role) ||
      this.deployment.changes.some(namesSomebody)
    );
  }

  /** What the roles of these functions are called. */
  roleOf(functions: Behaviour[]): string {
    const nameOf = (role: Value) => {
      const slot = optionsOf(role).find(isSlot);
      if (!slot) return 'a role';
      const name = this.layout.quantityOf(slot)?.name.replace(/\[.*/, '') ?? slot.variable.name;
      return slot.operands.length > 0 ? `a member of \`${name}\`` : `\`${name}\``;
    };
    const namesIn = (among: Behaviour[]) => distinct(among.flatMap(({ role }) => (role ? nameOf(role) : [])));
    const [own, all] = [namesIn(functions), namesIn(this.functions)];
    return own.join(' or ') || (all.length === 1 && all[0]) || 'a role';
  }

  /** Whether it prices shares by what it holds, so that a gift would make every deposit worthless. */
  get pricesShares(): boolean {
    const divisions = this.functions.flatMap(({ run }) => stepsOf('arithmetic', run.steps));
    return divisions.some(({ operator, right }) => operator === '/' && sourcesOf(right).some(isHoldings));
  }

  /** The mappings whose entries are moved from one key to another, as balances are. */
  get transferable(): Quantity[] {
    const moves = ({ changes }: Behaviour) =>
      changes.filter(
        ({ quantity, how, amount }) =>
          how === 'fall' &&
          quantity.depth > 0 &&
          isAmount(quantity) &&
          changes.some(
            (other) =>
              other.quantity === quantity &&
              other.how === 'rise' &&
              (same(other.amount, amount) || same(other.amount.operands[0], amount)),
          ),
      );
    return distinct(this.functions.flatMap(moves).map(({ quantity }) => quantity));
  }
}
