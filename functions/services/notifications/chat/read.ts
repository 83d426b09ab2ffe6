import type { Host } from '#functions/integrations/host.ts';
import { SlackUnavailable } from '#functions/integrations/slack.ts';
import { RateLimited, Refusal } from '#shared/domain/common/refusal.ts';
import {
  type ChatPage,
  mentionedIn,
  NOT_CONNECTED,
  readableText,
} from '#shared/domain/notifications/chat.ts';
import { type Slack, slackAsBot } from './client.ts';

/** Asks Slack while the caller waits, who is told why if it fails. */
export async function asking<T>(host: Host, ask: (slack: Slack) => Promise<T>): Promise<T> {
  try {
    return await ask(await slackAsBot(host));
  } catch (error) {
    if (error instanceof RateLimited) throw new Refusal(429, error.message);
    if (error instanceof SlackUnavailable)
      throw new Refusal(error.message === NOT_CONNECTED ? 409 : 502, error.message);
    throw error;
  }
}

export const PAGE_SIZE = 50;

interface SlackPage {
  messages?: {
    ts?: string;
    user?: string;
    text?: string;
    thread_ts?: string;
    reply_count?: number;
    subtype?: string;
    bot_profile?: { name?: string };
    files?: { name?: string }[];
  }[];
  response_metadata?: { next_cursor?: string };
}

/** Kept while the process lives, or every refresh of a page would spend a call for each person on it. */
const names = new Map<string, string>();

/** A message is worth showing without its author's name. */
async function learnName(slack: Slack, id: string): Promise<void> {
  const { user } = await slack.users.info({ user: id }).catch(() => ({ user: undefined }));
  const name = user?.real_name || user?.name;
  if (name) names.set(id, name);
}

export async function chatPage(
  slack: Slack,
  { messages = [], response_metadata }: SlackPage,
): Promise<ChatPage> {
  const people = new Set(messages.flatMap(({ user = '', text = '' }) => [user, ...mentionedIn(text)]));
  await Promise.all([...people].filter((id) => id && !names.has(id)).map((id) => learnName(slack, id)));
  const nameOf = (id: string) => names.get(id) ?? id;
  return {
    messages: messages.map(({ ts = '', user = '', text = '', files = [], bot_profile, ...rest }) => ({
      ...rest,
      ts,
      author: bot_profile?.name ?? (nameOf(user) || 'Slack'),
      text: [readableText(text, nameOf), ...files.map(({ name }) => `[File in Slack: ${name ?? 'hidden'}]`)]
        .filter(Boolean)
        .join('\n'),
    })),
    next: response_metadata?.next_cursor || undefined,
  };
}
