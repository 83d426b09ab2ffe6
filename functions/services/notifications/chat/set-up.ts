import type { Host } from '#functions/integrations/host.ts';
import { ignoring, SlackRefusal } from '#functions/integrations/slack.ts';
import { channels } from '#functions/store/chat.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { projects } from '#functions/store/projects.ts';
import { quotes } from '#functions/store/quotes.ts';
import { type ChatStep, channelNames } from '#shared/domain/notifications/chat.ts';
import { isChannelClosed } from '#shared/domain/notifications/chat-sync.ts';
import { aboutOf } from '#shared/domain/notifications/delivery.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';
import { chatWrites, heirOf } from './channels.ts';
import type { Slack } from './client.ts';

/** Tries `use` with each name until it gives a result. `wanted` goes before the item's own names. */
export async function withFreeName<T>(
  item: Engagement,
  wanted: string | undefined,
  use: (name: string) => Promise<T | undefined>,
): Promise<T> {
  for (const name of new Set([wanted ?? [], channelNames(aboutOf(item), item.name)].flat())) {
    const result = await use(name);
    if (result) return result;
  }
  throw new SlackRefusal('every name for the channel', 'name_taken');
}

/** Stores Slack's ids on the item as it stands. That is no change to log or to tell anyone of. */
export const link = (
  host: Host,
  item: Engagement,
  ids: Pick<Engagement, 'channelId' | 'threadTs'>,
  alongside: (linked: Engagement) => Write[] = () => [],
) =>
  retrying(async () => {
    const current = await heirOf(host, aboutOf(item));
    if (!current) return;
    const linked = { ...current, ...ids, rev: current.rev + 1 };
    await commit(host, [isQuote(linked) ? quotes.save(linked) : projects.save(linked), ...alongside(linked)]);
  });

/** A channel that an earlier attempt made, but did not live to record. */
async function orphanNamed(host: Host, slack: Slack, name: string): Promise<string | undefined> {
  const { user_id: bot } = await slack.auth.test();
  let cursor: string | undefined;
  do {
    const page = await slack.conversations.list({
      types: 'private_channel',
      exclude_archived: true,
      limit: 999,
      cursor,
    });
    const channelId = page.channels?.find((channel) => channel.name === name && channel.creator === bot)?.id;
    if (channelId) return (await channels.get(host, { channelId })) ? undefined : channelId;
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
  return undefined;
}

/** Makes an item's private channel, and owes that channel the rest of its set-up. */
export async function createChannel(
  host: Host,
  slack: Slack,
  item: Engagement,
  { name: wanted, topic, emails = [] }: Extract<ChatStep, { do: 'create' }>,
): Promise<void> {
  if (item.channelId) return;
  const channelId = await withFreeName(item, wanted, async (name) => {
    const made = await slack.conversations.create({ name, is_private: true }).catch(ignoring('name_taken'));
    return made?.channel?.id ?? orphanNamed(host, slack, name);
  });
  await link(host, item, { channelId }, (linked) => {
    const steps: ChatStep[] = [{ do: 'topic', topic }, { do: 'open' }, { do: 'members' }];
    if (linked.name !== item.name) steps.push({ do: 'rename' });
    if (emails.length > 0) steps.push({ do: 'invite', emails });
    if (isChannelClosed(linked)) steps.push({ do: 'archive' });
    return [
      channels.put({ channelId, about: aboutOf(linked), members: [] }),
      ...chatWrites(linked, ...steps),
    ];
  });
}
