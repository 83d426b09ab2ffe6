import { z } from 'zod';
import { keysOf, oneOf } from '#shared/domain/common/fields.ts';
import { changeSince, type Revisable } from '#shared/domain/common/merge.ts';
import { isAmong, type Principal } from '#shared/domain/people/people.ts';

export const subscriptionLevels = {
  none: { label: 'None', rank: 0 },
  brief: { label: 'Brief (Status Update Only)', rank: 1 },
  standard: { label: 'Standard (Project & Report Update)', rank: 2 },
  all: { label: 'All (incl. Finding Update)', rank: 3 },
} as const;
export type SubscriptionLevel = keyof typeof subscriptionLevels;

/** A level, by its name or its rank. */
export const SubscriptionLevel = z.preprocess(
  (value) => keysOf(subscriptionLevels).find((level) => subscriptionLevels[level].rank === value) ?? value,
  oneOf(keysOf(subscriptionLevels)),
);

interface Subscribers {
  assignees: string[];
  reviewer: string[];
  bd: string[];
  creator: string;
  creatorRemoved?: boolean;
  subscriptions: Record<string, SubscriptionLevel>;
}

const roleLevels = ({ bd, reviewer, assignees }: Subscribers) =>
  new Map<string, SubscriptionLevel>([
    ...[...bd, ...reviewer].map((member) => [member, 'brief'] as const),
    ...assignees.map((member) => [member, 'standard'] as const),
  ]);

/** Someone who still has their old role's level never chose it, and so takes their new role's. */
export function withRoleLevels<T extends Subscribers>(before: Subscribers | undefined, after: T): T {
  if (!before) return after;
  const given = roleLevels(before);
  const chosen = Object.entries(after.subscriptions).filter(
    ([member, level]) => level !== given.get(member) || level !== before.subscriptions[member],
  );
  return {
    ...after,
    subscriptions: subscriptionsOf({ ...after, subscriptions: Object.fromEntries(chosen) }),
  };
}

/** Gives each new member their role's level, and forgets people who have left. */
export function subscriptionsOf(project: Subscribers): Record<string, SubscriptionLevel> {
  const defaults = roleLevels(project);
  const chosen = Object.entries(project.subscriptions).filter(
    ([member]) => defaults.has(member) || (member === project.creator && !project.creatorRemoved),
  );
  return Object.fromEntries([...defaults, ...chosen]);
}

export const subscribersAt = (subscriptions: Record<string, SubscriptionLevel>, needed: SubscriptionLevel) =>
  Object.entries(subscriptions)
    .filter(([, level]) => subscriptionLevels[level].rank >= subscriptionLevels[needed].rank)
    .map(([member]) => member);

type Levels = Pick<Subscribers, 'subscriptions'>;

/** Levels merge person by person, so they never conflict. From a stale record, only the sender's own counts. */
export function subscriptionsAfter(
  record: Levels & Revisable,
  { subscriptions = {}, rev = record.rev }: Partial<Levels & Revisable>,
  user: Principal,
) {
  const isStale = changeSince(record, 'subscriptions', rev);
  const chosen = Object.entries(subscriptions).filter(([member]) => !isStale || isAmong(user, [member]));
  return { ...record.subscriptions, ...Object.fromEntries(chosen) };
}
