import { useState } from 'react';
import { QuotePatch } from '#shared/contracts/quote.ts';
import type { QuoteFields } from '#shared/domain/quotes/quote.ts';
import { useQuote, useSaveQuote } from '#web/api/quote.ts';
import { Fact, type PropertyProps } from '#web/components/projects/project-property.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { useZodForm } from '#web/ui/form/form.tsx';

export type QuoteField = keyof QuoteFields;

/** A form over some fields of the open quote, as they were when it mounted. `start` overlays them. */
export function useQuoteForm(fields: QuoteField[], onSaved: () => void, start?: QuotePatch) {
  const [opened] = useState(useQuote());
  const { save } = useSaveQuote(opened.qid);
  const form = useZodForm(QuotePatch, {
    ...Object.fromEntries(fields.map((field) => [field, opened[field]])),
    ...start,
  });
  const onSubmit = withFieldErrors(form, async (values) => {
    if (await save(opened, values)) onSaved();
  });
  return { form, onSubmit };
}

/** A short fact about the open quote. */
export const Property = (props: PropertyProps<QuotePatch, QuoteField>) => (
  <Fact useFields={useQuoteForm} {...props} />
);
