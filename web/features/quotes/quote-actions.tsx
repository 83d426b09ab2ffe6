import { HStack } from '@chakra-ui/react';
import { ArrowRight, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { may, mayCreate } from '#shared/domain/people/access.ts';
import { isSettled } from '#shared/domain/quotes/quote-status.ts';
import { continuesDeal, successorOf } from '#shared/domain/quotes/requote.ts';
import { useMe } from '#web/api/people.ts';
import { useQuote } from '#web/api/quote.ts';
import { Button } from '#web/ui/button.tsx';
import { ConvertDialog } from './convert-dialog.tsx';
import { RequestDialog } from './request-dialog.tsx';

export function QuoteActions() {
  const quote = useQuote();
  const me = useMe();
  const isSigned = isSettled(quote.status) && continuesDeal(quote);
  const mayRequote = !successorOf(quote) && (!isSigned || may(me, 'override', quote));
  const mayConvert = mayCreate(me, 'project') && quote.status === 'onboarded';
  const [open, setOpen] = useState<'requote' | 'convert'>();
  const close = () => setOpen(undefined);
  return (
    <HStack ms="auto" flexShrink="0">
      {mayRequote && (
        <Button size="xs" variant="ghost" color="fg.muted" onClick={() => setOpen('requote')}>
          <RefreshCw /> {continuesDeal(quote) ? 'Requote' : 'Quote further work'}
        </Button>
      )}
      {mayConvert && (
        <Button size="xs" variant="solid" onClick={() => setOpen('convert')}>
          Convert to project <ArrowRight />
        </Button>
      )}
      {open === 'requote' && <RequestDialog replaced={quote} onClose={close} />}
      {open === 'convert' && <ConvertDialog onClose={close} />}
    </HStack>
  );
}
