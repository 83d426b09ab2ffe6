import { holderConsents, roleChangesState, roleMovesFunds } from './access.ts';
import { depositsAreBacked, depositsOf, sumIsConserved, transfersCreateNothing } from './conservation.ts';
import type { Proposal } from './lab.ts';
import { distinct, type Model } from './model.ts';
import { oneOffsOf, paysOnce, runsOnce } from './once.ts';
import { totalsOf } from './totals.ts';

/** The properties that a contract's code suggests, those that name a fault best coming first. */
export function propose(model: Model) {
  const { all: oneOffs, initializers } = oneOffsOf(model);
  const totals = totalsOf(model, initializers);
  const [deposits, { transferable }] = [depositsOf(model), model];
  const summed = totals.map(({ parts }) => parts);
  const ledgers = distinct([...summed, ...deposits, ...transferable]);
  const proposals: Proposal[] = [
    ...oneOffs.map(runsOnce),
    ...totals.map((total) => sumIsConserved(model, total)),
    ...roleChangesState(model, ledgers, initializers),
    ...roleMovesFunds(model),
    ...holderConsents(model, ledgers),
    ...transferable
      .filter((ledger) => !summed.includes(ledger))
      .map((ledger) => transfersCreateNothing(model, ledger)),
    ...deposits.map((ledger) => depositsAreBacked(model, ledger)),
    ...paysOnce(model, transferable),
  ];
  // Overloads share a name, and so would share a request.
  const isFirst = ({ rule, key }: Proposal, index: number) =>
    proposals.findIndex((other) => other.rule === rule && other.key === key) === index;
  const merged = proposals.filter(isFirst).map((first) => ({
    ...first,
    functions: proposals
      .filter(({ rule, key }) => rule === first.rule && key === first.key)
      .flatMap(({ functions }) => functions),
  }));
  return { proposals: merged.filter(({ functions }) => functions.length > 0), initializers };
}
