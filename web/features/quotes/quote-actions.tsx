import { HStack } from '@chakra-ui/react';
import { ArrowRight, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { mayCreate } from '#shared/domain/people/access.ts';
import { useMe } from '#web/api/people.ts';
import { useQuote } from '#web/api/quote.ts';
import { Button } from '#web/ui/button.tsx';
import { ConvertDialog } from './convert-dialog.tsx';
import { RequestDialog } from './request-dialog.tsx';

export function QuoteActions() {
  const quote = useQuote();
  const mayConvert = mayCreate(useMe(), 'project') && quote.status === 'onboarded';
  const [open, setOpen] = useState<'requote' | 'convert'>();
  const close = () => setOpen(undefined);
  return (
    <HStack ms="auto" flexShrink="0">
      <Button size="xs" variant="ghost" color="fg.muted" onClick={() => setOpen('requote')}>
        <RefreshCw /> Requote
      </Button>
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
