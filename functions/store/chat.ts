import { OUTBOX } from '#shared/contracts/resources.ts';
import type { About } from '#shared/domain/notifications/delivery.ts';
import { entity } from './entity.ts';

/** A channel that Assay made. No other channel can be reached through Assay. */
export interface ChannelRecord {
  channelId: string;
  /** What it was made for. */
  about: About;
  /** The item's people when its members were last brought in line. */
  members: string[];
}

export const channels = entity<ChannelRecord, 'channelId'>({
  table: OUTBOX,
  key: ({ channelId }) => ({ pk: `channel#${channelId}`, sk: 'channel' }),
});

/** Slack limits each method for the whole workspace, so every handler waits out a 429 that one has met. */
export const slackPauses = entity<{ method: string; until: number }, 'method'>({
  table: OUTBOX,
  key: ({ method }) => ({ pk: 'slack-pauses', sk: method }),
});
