import { keysOf } from '#shared/domain/common/fields.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { canMoveQuote, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';
import { successorOf } from '#shared/domain/quotes/requote.ts';
import { useMe } from '#web/api/people.ts';
import { QuoteStatusTag } from '#web/components/quotes/status-tag.tsx';
import { TransitionMenu } from '#web/ui/transition-menu.tsx';
import { OverrideDialog, TransitionDialog } from './status-dialogs.tsx';

/** A quote's status and where it can go next. Conversion has a button of its own. */
export function StatusMenu({ quote }: { quote: Quote }) {
  const { status } = quote;
  const mayOverride = may(useMe(), 'override', quote);
  if (status === 'converted' || successorOf(quote)) return <QuoteStatusTag status={status} />;
  return (
    <TransitionMenu
      statuses={quoteStatuses}
      status={status}
      next={keysOf(quoteStatuses).filter(
        (to) => to !== status && to !== 'converted' && canMoveQuote(status, to),
      )}
      deadEnd="Only a lead's or super-admin's override reopens it."
      mayOverride={mayOverride}
      dialog={(to, close) =>
        to === 'override' ? (
          <OverrideDialog quote={quote} onClose={close} />
        ) : (
          <TransitionDialog quote={quote} to={to} onClose={close} />
        )
      }
    />
  );
}
