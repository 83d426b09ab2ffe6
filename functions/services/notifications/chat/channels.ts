import type { Host } from '#functions/integrations/host.ts';
import { findAbout } from '#functions/services/notifications/audience.ts';
import { channels } from '#functions/store/chat.ts';
import type { Write } from '#functions/store/commit.ts';
import { type Lane, owe, type Parcel } from '#functions/store/deliveries.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { type ChatStep, stepLabels } from '#shared/domain/notifications/chat.ts';
import { type About, aboutOf } from '#shared/domain/notifications/delivery.ts';
import { type Engagement, idOf, isQuote } from '#shared/domain/projects/engagement.ts';

/** Whose an item's channel is by now: a converted quote has passed its own to its project. */
export async function heirOf(host: Host, about: About): Promise<Engagement | undefined> {
  const item = await findAbout(host, about);
  return item && isQuote(item) && item.convertedTo
    ? findAbout(host, { type: 'project', id: item.convertedTo })
    : item;
}

/** The item that decides who may reach a channel. */
export async function ownerOfChannel(host: Host, channelId: string): Promise<Engagement> {
  const channel = await channels.get(host, { channelId });
  const item = channel && (await heirOf(host, channel.about));
  if (item?.channelId !== channelId) throw notFound('No project or quote has this channel');
  return item;
}

/** A channel's lane, or until there is a channel, its item's. */
export const laneOf = (item: Engagement): Lane => ({
  kind: 'chat',
  lane: item.channelId ?? `new-${idOf(item)}`,
});

export const chatParcel = (steps: ChatStep[], recipient: string): Parcel<ChatStep[]> => ({
  summary: steps.map((step) => stepLabels[step.do]).join(', '),
  recipient,
  payload: steps,
});

/** The write that owes an item's channel these steps. */
export const chatWrites = (item: Engagement, ...steps: ChatStep[]): Write[] =>
  steps.length > 0 ? [owe({ ...laneOf(item), about: aboutOf(item), ...chatParcel(steps, item.name) })] : [];

/** The write that a new item's `slack` flag asks for. */
export const channelSetUp = (item: Engagement, slack = false) =>
  slack ? chatWrites(item, { do: 'create' }) : [];
