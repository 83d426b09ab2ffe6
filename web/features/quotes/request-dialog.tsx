import { Fieldset, SimpleGrid, Text } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { QuotePatch, quoteApi } from '#shared/contracts/quote.ts';
import { slackFlag } from '#shared/contracts/slack.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { type Quote, quoteFields, quoteLabels } from '#shared/domain/quotes/quote.ts';
import { isQuoteClosed, isSettled } from '#shared/domain/quotes/quote-status.ts';
import { continuesDeal } from '#shared/domain/quotes/requote.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { cacheEngagement } from '#web/api/project.ts';
import { ClientField } from '#web/components/clients/client-field.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { SlackSwitch } from '#web/components/notifications/slack-switch.tsx';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { DateField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { fieldOf, RepositoryInput, TagsInput, TypeInput } from './inputs.tsx';

const isFilled = (row: unknown) => isRecord(row) && Boolean(row.url || row.description);

/** The form opens with a row for a repository, which a request may well leave blank. */
const Request = z.preprocess(
  (values: QuotePatch) => ({ ...values, repository: values.repository?.filter(isFilled) }),
  QuotePatch.and(z.object(slackFlag)),
);

/** What a requote starts from. Its links are read again, so a branch gives its newest commit. */
const Inherited = quoteFields.pick({
  name: true,
  client: true,
  type: true,
  tags: true,
  requestor: true,
  assignees: true,
  auditorCount: true,
  repository: true,
  bases: true,
  loc: true,
  cloc: true,
  hubspot: true,
  bsc: true,
  erc20: true,
  currency: true,
  notes: true,
});

const ownSources = ({ sources, intake }: Quote) =>
  sources.filter(({ sid }) => !intake.some((entry) => entry.sid === sid));

/** Requests a quote, or with `replaced`, a new one in its place. */
export function RequestDialog({ replaced, onClose }: { replaced?: Quote; onClose: () => void }) {
  const navigate = useNavigate();
  const form = useZodForm<QuotePatch>(
    Request,
    replaced
      ? { ...Inherited.parse(replaced), reason: '' }
      : { name: '', type: 'audit', repository: [{ url: '' }] },
  );
  const create = useApiMutation(quoteApi.create, {
    success: 'Quote Created',
    failure: 'Quote Creation Failed',
    onSuccess: cacheEngagement,
    invalidates: [quoteApi.list, quoteApi.get],
  });
  const { control } = form;
  const isSigned = replaced && continuesDeal(replaced) && isSettled(replaced.status);

  async function submit({ name = '', ...values }: QuotePatch) {
    const requote = replaced && { requotes: [replaced.qid], sources: ownSources(replaced) };
    const { qid } = await create.mutateAsync({ body: { name, ...values, ...requote } });
    await navigate(paths.quote(qid));
  }

  return (
    <FormDialog
      size="lg"
      title={!replaced ? 'Request a quote' : continuesDeal(replaced) ? 'Requote' : 'Quote further work'}
      action="Request quote"
      form={form}
      onSubmit={withFieldErrors(form, submit)}
      onClose={onClose}
    >
      {replaced && (
        <Text color="fg.muted">
          The new quote keeps the code and its scope, and takes a branch at its newest commit.
          {!isQuoteClosed(replaced.status) && ' This one will be archived, and its people told.'}
          {!continuesDeal(replaced) && ' It is a deal of its own.'}
          {isSigned && ' The deal stays won, at the signed price, until the client signs the new quote.'}
        </Text>
      )}
      {isSigned && (
        <TextField control={control} name="reason" label="Why is a signed quote replaced?" required />
      )}
      <SimpleGrid columns={2} gap="4">
        <TextField {...fieldOf(control, 'name')} required />
        <ClientField {...fieldOf(control, 'client')} />
      </SimpleGrid>
      <Fieldset.Root>
        <Fieldset.Legend color="fg">{quoteLabels.repository}</Fieldset.Legend>
        <Fieldset.Content mt="1.5!">
          <RepositoryInput control={control} />
        </Fieldset.Content>
      </Fieldset.Root>
      <SimpleGrid columns={2} gap="4">
        <TypeInput control={control} />
        <TagsInput control={control} />
        <PeopleField {...fieldOf(control, 'assignees')} />
        <DateField {...fieldOf(control, 'deadline')} />
      </SimpleGrid>
      <MarkdownField {...fieldOf(control, 'notes')} rows={3} />
      <SlackSwitch control={control} />
    </FormDialog>
  );
}
