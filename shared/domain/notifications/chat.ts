import { z } from 'zod';
import type { About } from './delivery.ts';

export const NOT_CONNECTED =
  "Slack isn't connected. An admin installs Assay's Slack app and sets its token as the secret SLACK_BOT_TOKEN";

export const MAX_CHANNEL_NAME = 79;

const slug = (text: string) => text.toLowerCase().replace(/\W/g, '-');

export const asChannelName = (text: string) => slug(text).slice(0, MAX_CHANNEL_NAME);

/**
 * The names to try for an item's channel, in order. The specified one may lose its id to the length limit,
 * so the next keeps the id and cuts the name. The rest are numbered, for a name that is taken even so.
 */
export function channelNames({ type, id }: About, name: string): string[] {
  const ending = (tail: string) => {
    const kept = slug(`-${id.slice(-50)}${tail}`);
    return slug(`assay-${type}-${name}`).slice(0, MAX_CHANNEL_NAME - kept.length) + kept;
  };
  return [...new Set([asChannelName(`assay-${type}-${name}-${id}`), ...['', '-2', '-3'].map(ending)])];
}

/** With these three escaped, Slack finds no mention, ping or link markup in a text. */
export const escapeForSlack = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Keeps someone's text from passing for a further line of Assay's own, such as a bullet of a summary. */
export const onOneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

export const unescapeSlack = (text: string) =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

export const mentionedIn = (text: string) => text.match(/(?<=<@)\w+/g) ?? [];

/** A Slack message as plain text, with its mentions and links spelt out. */
export const readableText = (text: string, nameOf: (userId: string) => string) =>
  unescapeSlack(
    text.replace(
      /<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>/g,
      (_, sigil: string, target: string, label?: string) => {
        if (sigil === '@') return `@${nameOf(target)}`;
        if (sigil === '#') return `#${label || target}`;
        if (sigil === '!') return label ?? `@${target}`;
        return !label || target.endsWith(label) ? (label ?? target) : `${label} (${target})`;
      },
    ),
  );

/** One thing to do to a channel. A channel's steps are done in the order in which they were owed. */
export type ChatStep =
  /** Without `name`, after the item. `emails` are invited beside its people. */
  | { do: 'create'; name?: string; topic?: string; emails?: string[] }
  /** Posts the message whose thread takes the summaries. */
  | { do: 'open' }
  /** Without `name`, after the item as it is by then. */
  | { do: 'rename'; name?: string }
  /** Without `topic`, the item's address. */
  | { do: 'topic'; topic?: string }
  /** Invites and removes whoever has joined and left the item since this was last done. */
  | { do: 'members' }
  | { do: 'invite' | 'kick'; emails: string[] }
  | { do: 'archive' | 'unarchive' }
  | { do: 'summary'; text: string }
  | { do: 'post'; text: string; threadTs?: string; broadcast?: boolean };

export const stepLabels: Record<ChatStep['do'], string> = {
  create: 'Create the channel',
  open: 'Post the first message',
  rename: 'Rename the channel',
  topic: 'Set the topic',
  members: 'Update the members',
  invite: 'Invite people',
  kick: 'Remove people',
  archive: 'Archive the channel',
  unarchive: 'Reopen the channel',
  summary: 'Post a summary of changes',
  post: 'Post a message',
};

export const Channel = z.object({
  id: z.string(),
  name: z.string(),
  topic: z.string(),
  is_archived: z.boolean(),
});

export const ChatMessage = z.object({
  /** Slack's id for it, which is also its time in seconds. */
  ts: z.string(),
  /** Its author's name. */
  author: z.string(),
  /** Plain text. */
  text: z.string(),
  thread_ts: z.string().optional(),
  reply_count: z.int().optional(),
  /** Such as `channel_join` or `thread_broadcast`. */
  subtype: z.string().optional(),
});
export type ChatMessage = z.infer<typeof ChatMessage>;

export const ChatPage = z.object({ messages: z.array(ChatMessage), next: z.string().optional() });
export type ChatPage = z.infer<typeof ChatPage>;
