import type { Write } from '#functions/store/commit.ts';
import { stepsAfter, summaryOf } from '#shared/domain/notifications/chat-sync.ts';
import { type Reason, saveNotices, standingNotice } from '#shared/domain/notifications/notices.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';
import { chatWrites } from './chat/channels.ts';
import { notify } from './notify.ts';

function channelWrites(before: Engagement | undefined, after: Engagement, cause: Reason): Write[] {
  const hasPassedOn = before && isQuote(before) && before.converted;
  if (!after.channelId || hasPassedOn) return [];
  const summary = [standingNotice(after, cause)?.text, before && summaryOf(before, after)];
  return chatWrites(after, ...stepsAfter(before, after, summary.filter(Boolean).join('\n')));
}

/** What a save of a project or a quote owes by e-mail and to its Slack channel. */
export const announce = (before: Engagement | undefined, after: Engagement, cause: Reason): Write[] => [
  ...saveNotices(before, after, cause).flatMap(notify),
  ...channelWrites(before, after, cause),
];
