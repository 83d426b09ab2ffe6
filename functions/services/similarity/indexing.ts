import type { Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';

/** Owes the similarity index a project's new sources. One message is all that the user waits for. */
export const indexing = (engagement: Engagement): Write[] =>
  isQuote(engagement) || engagement.sources.length === 0
    ? []
    : [enqueue('similarity', { pid: engagement.pid })];
