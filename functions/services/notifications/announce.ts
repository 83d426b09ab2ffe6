import type { Write } from '#functions/store/commit.ts';
import type { Names } from '#shared/domain/activity/change-values.ts';
import { stepsAfter, summaryOf } from '#shared/domain/notifications/chat-sync.ts';
import { type Reason, saveNotice, standingNotice } from '#shared/domain/notifications/notices.ts';
import { staffingNotices } from '#shared/domain/notifications/staffing.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';
import { chatWrites } from './chat/channels.ts';
import { notify } from './notify.ts';

function channelWrites(
  before: Engagement | undefined,
  after: Engagement,
  cause: Reason,
  names?: Names,
): Write[] {
  const hasPassedOn = before && isQuote(before) && before.converted;
  if (!after.channelId || hasPassedOn) return [];
  const summary = [standingNotice(after, cause)?.text, before && summaryOf(before, after, names)];
  return chatWrites(after, ...stepsAfter(before, after, summary.filter(Boolean).join('\n')));
}

/** What a save of a project or a quote owes by e-mail and to its Slack channel. */
export const announce = (
  before: Engagement | undefined,
  after: Engagement,
  cause: Reason,
  names?: Names,
): Write[] => [
  ...[saveNotice(before, after, cause, names) ?? [], staffingNotices(before, after, cause.user)]
    .flat()
    .flatMap(notify),
  ...channelWrites(before, after, cause, names),
];
