import { SimpleGrid, Text } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { type QuoteEstimate, quoteApi, Staffing } from '#shared/contracts/quote.ts';
import { projectFrom } from '#shared/domain/quotes/quote-rules.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { cacheProject } from '#web/api/project.ts';
import { useQuote } from '#web/api/quote.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { NumberField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { useEstimate } from './queries.ts';

function StaffingDialog({ start, onClose }: { start?: QuoteEstimate['start']; onClose: () => void }) {
  const quote = useQuote();
  const navigate = useNavigate();
  const { assignees, schedule, days } = projectFrom(quote, '', '');
  const slot = start?.slot;
  // The first free slot stands in for a schedule that was never agreed, along with those who are free in it.
  const isProposed = slot !== undefined && schedule.length === 0;
  const form = useZodForm(Staffing, {
    ...(isProposed ? { assignees: slot.people, schedule: [slot.from, slot.to] } : { assignees, schedule }),
    reviewer: [],
    days,
  });
  const convert = useApiMutation(quoteApi.convert, {
    success: 'Quote Converted',
    failure: 'Quote Conversion Failed',
    onSuccess: cacheProject,
    invalidates: [quoteApi.get, quoteApi.list, projectApi.list],
  });
  const { control } = form;
  return (
    <FormDialog
      size="md"
      title="Convert to a project"
      action="Create project"
      form={form}
      onSubmit={async (body) =>
        navigate(paths.project((await convert.mutateAsync({ params: { qid: quote.qid }, body })).pid))
      }
      onClose={onClose}
    >
      <Text color="fg.muted">
        The project takes over the client, code, scope, CRM links and channel. The requestor becomes its BD.
        {isProposed && ' The auditors and dates below are the first that are free.'}
      </Text>
      <PeopleField control={control} name="assignees" label="Auditors" />
      <PeopleField control={control} name="reviewer" label="Reviewer" />
      <SimpleGrid templateColumns="1fr 5rem" gap="3">
        <DateRangeField control={control} name="schedule" label="Schedule" />
        <NumberField control={control} name="days" label="Days" error="From 0 to 10,000" />
      </SimpleGrid>
    </FormDialog>
  );
}

export function ConvertDialog({ onClose }: { onClose: () => void }) {
  const { data, isPending } = useEstimate();
  return !isPending && <StaffingDialog start={data?.start} onClose={onClose} />;
}
