import { Button, Menu, Portal, Text } from '@chakra-ui/react';
import { ChevronDown, ShieldAlert } from 'lucide-react';
import { useState } from 'react';
import { may } from '#shared/domain/access.ts';
import { keysOf } from '#shared/domain/fields.ts';
import type { Quote } from '#shared/domain/quote.ts';
import { canMoveQuote, type QuoteStatus, quoteStatuses } from '#shared/domain/quote-status.ts';
import { useMe } from '#web/api/people.ts';
import { QuoteStatusTag } from '#web/ui/tag.tsx';
import { OverrideDialog, TransitionDialog } from './status-dialogs.tsx';

/** A quote's status and where it can go next. Conversion has a button of its own. */
export function StatusMenu({ quote }: { quote: Quote }) {
  const { status } = quote;
  const mayOverride = may(useMe(), 'override', quote);
  const [choice, setChoice] = useState<QuoteStatus | 'override'>();
  const close = () => setChoice(undefined);
  if (status === 'converted') return <QuoteStatusTag status={status} />;

  const { label, color } = quoteStatuses[status];
  const next = keysOf(quoteStatuses).filter(
    (to) => to !== status && to !== 'converted' && canMoveQuote(status, to),
  );
  return (
    <>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button size="2xs" variant="subtle" colorPalette={color} pe="1" aria-label={`Status: ${label}`}>
            {label} <ChevronDown />
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="48" maxW="72">
              {next.map((to) => (
                <Menu.Item key={to} value={to} onSelect={() => setChoice(to)}>
                  <QuoteStatusTag status={to} />
                </Menu.Item>
              ))}
              {next.length === 0 && (
                <Text px="2" py="1.5" color="fg.muted">
                  Only a lead's or super-admin's override reopens it.
                </Text>
              )}
              {mayOverride && (
                <>
                  <Menu.Separator />
                  <Menu.Item value="override" onSelect={() => setChoice('override')}>
                    <ShieldAlert /> Override…
                  </Menu.Item>
                </>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {choice === 'override' && <OverrideDialog quote={quote} onClose={close} />}
      {choice && choice !== 'override' && <TransitionDialog quote={quote} to={choice} onClose={close} />}
    </>
  );
}
