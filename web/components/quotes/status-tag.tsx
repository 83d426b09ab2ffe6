import { type QuoteStatus, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';
import { Tag } from '#web/ui/tag.tsx';

export function QuoteStatusTag({ status }: { status: QuoteStatus }) {
  const { color, label } = quoteStatuses[status];
  return <Tag color={color}>{label}</Tag>;
}
