import { groupBy } from '#shared/domain/common/figures.ts';
import type { Paired } from './structure.ts';

export function join<T extends Paired<T>>(before: T, after: T): void {
  for (const one of [before, after]) if (one.partner) one.partner.partner = undefined;
  [before.partner, after.partner] = [after, before];
  before.rivals = undefined;
}

export const isFree = <T>({ partner }: Paired<T>) => !partner;

interface Rule<T> {
  /** Two are weighed only if they share one of these. */
  keysOf: (item: T) => Iterable<string | number>;
  /** How well two fit. Zero for not at all. */
  score: (before: T, after: T) => number;
  /** Weaker evidence, such as position. It may sort out look-alikes, but never picks among new copies. */
  hint?: (before: T, after: T) => number;
}

const TIE = 0.01;
/** A key that this many share says nothing, and would make the search quadratic. */
const COMMON = 200;
const CANDIDATES = 30;

function candidatePairs<T>(before: T[], after: T[], { keysOf, score }: Rule<T>) {
  const holders = new Map<string | number, T[]>();
  for (const item of after)
    for (const key of keysOf(item)) holders.get(key)?.push(item) ?? holders.set(key, [item]);
  return before.flatMap((old) => {
    const votes = new Map<T, number>();
    for (const key of keysOf(old)) {
      const sharing = holders.get(key) ?? [];
      if (sharing.length <= COMMON)
        for (const now of sharing) votes.set(now, (votes.get(now) ?? 0) + 1 / sharing.length);
    }
    const likeliest = [...votes].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);
    return likeliest.map(([now]) => ({ old, now, fit: score(old, now) })).filter(({ fit }) => fit > 0);
  });
}

/** Pairs those that are still free one to one, best fit first. A tie leaves `rivals`, and no partner. */
export function pairUp<T extends Paired<T>>(before: T[], after: T[], rule: Rule<T>): void {
  const open = before.filter((item) => isFree(item) && !item.rivals);
  const pairs = candidatePairs(open, after.filter(isFree), rule).sort((a, b) => b.fit - a.fit);
  const [byOld, byNew] = [groupBy(pairs, ({ old }) => old), groupBy(pairs, ({ now }) => now)];
  const { hint = () => 0 } = rule;
  for (const pair of pairs) {
    const { old, now, fit } = pair;
    if (old.partner || now.partner) continue;
    const asGood = (others: typeof pairs = []) =>
      others.filter(
        (other) => other !== pair && other.fit >= fit - TIE && isFree(other.old) && isFree(other.now),
      );
    const [copies, claimants] = [asGood(byOld.get(old)), asGood(byNew.get(now))];
    const isClear = [...copies, ...claimants].every(
      (other) => other.fit <= fit + TIE && hint(other.old, other.now) < hint(old, now) - TIE,
    );
    if (isClear && copies.length <= claimants.length) join(old, now);
    else old.rivals ??= [now, ...copies.map((copy) => copy.now)];
  }
  for (const old of open) {
    const left = old.rivals?.filter(isFree) ?? [];
    old.rivals = left.length > 0 ? left : undefined;
  }
}
