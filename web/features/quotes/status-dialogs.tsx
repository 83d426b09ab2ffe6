import { Text } from '@chakra-ui/react';
import { useState } from 'react';
import { QuotePatch, quoteApi } from '#shared/contracts/quote.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import {
  canMoveQuote,
  type QuoteStatus,
  quoteStatuses,
  stampsInOrder,
} from '#shared/domain/quotes/quote-status.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { quoteUpdate, useSaveQuote } from '#web/api/quote.ts';
import { SelectField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { EstimationInput, PriceInput } from './inputs.tsx';

interface Props {
  quote: Quote;
  onClose: () => void;
}

/** Quoting asks for the days and the price, and signing for the price that was agreed. */
export function TransitionDialog({ quote, to, onClose }: Props & { to: QuoteStatus }) {
  const [opened] = useState(quote);
  const { qid, status, estimation, price, currency } = opened;
  const { save } = useSaveQuote(qid);
  const form = useZodForm(QuotePatch, { status: to, estimation, price, currency });
  return (
    <FormDialog
      size="sm"
      title={`Move ${opened.name} to ${quoteStatuses[to].label}`}
      action="Change status"
      form={form}
      onSubmit={async (values) => (await save(opened, values)) && onClose()}
      onClose={onClose}
    >
      {!canMoveQuote(to, status) && (
        <Text color="fg.muted">Going back to {quoteStatuses[status].label} takes a lead's override.</Text>
      )}
      {to === 'doable' && <EstimationInput control={form.control} />}
      {(to === 'doable' || to === 'signed') && <PriceInput control={form.control} />}
      <TextField control={form.control} name="reason" label="Reason" placeholder="Optional" />
    </FormDialog>
  );
}

export function OverrideDialog({ quote: { qid, status, stamps }, onClose }: Props) {
  const choices = keysOf(quoteStatuses).filter((other) => other !== status && other !== 'converted');
  // An override mostly reopens a quote where it stood, or undoes its last change.
  const previous = stampsInOrder(stamps).findLast((stamp) => stamp.status !== status)?.status;
  const form = useZodForm(quoteApi.override.body, { status: previous ?? choices[0], reason: '' });
  const override = useApiMutation(quoteApi.override, quoteUpdate);
  return (
    <FormDialog
      size="sm"
      title="Override the status"
      action="Override"
      form={form}
      onSubmit={(body) => override.mutateAsync({ params: { qid }, body }).then(onClose)}
      onClose={onClose}
    >
      <Text color="fg.muted">
        Reopen or move the quote outside the usual order. The activity log keeps your reason.
      </Text>
      <SelectField
        control={form.control}
        name="status"
        label="Status"
        options={optionsOf(quoteStatuses, choices)}
      />
      <TextField control={form.control} name="reason" label="Reason" required />
    </FormDialog>
  );
}
