import { SimpleGrid, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { type QuoteEstimate, quoteApi, Staffing } from '#shared/contracts/quote.ts';
import { formatSchedule } from '#shared/domain/common/format.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { projectFrom } from '#shared/domain/quotes/quote-rules.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { cacheProject } from '#web/api/project.ts';
import { useQuote } from '#web/api/quote.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { Button } from '#web/ui/button.tsx';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { NumberField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useEstimate } from './queries.ts';

function StaffingDialog({ start, onClose }: { start?: QuoteEstimate['start']; onClose: () => void }) {
  const quote = useQuote();
  const navigate = useNavigate();
  const { assignees, schedule, days } = projectFrom(quote, '', '');
  const slot = start?.slot;
  const nameOf = useNameOf();
  const offered = schedule.length === 0 ? slot : undefined;
  // The first free slot stands in for dates that were never agreed, unless that would change who does the work.
  const isProposed =
    offered && (assignees.length === 0 || isSame(assignees.toSorted(), offered.people.toSorted()));
  const form = useZodForm(Staffing, {
    ...(isProposed
      ? { assignees: offered.people, schedule: [offered.from, offered.to] }
      : { assignees, schedule }),
    reviewer: [],
    days,
  });
  const [isTaken, setTaken] = useState(false);
  function take({ people, from, to }: NonNullable<typeof slot>) {
    form.setValue('assignees', people, { shouldDirty: true });
    form.setValue('schedule', [from, to], { shouldDirty: true });
    setTaken(true);
  }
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
      {offered && !isProposed && !isTaken && (
        <Notice tone="info">
          First free: {offered.people.map(nameOf).join(', ')}, {formatSchedule([offered.from, offered.to])}.
          <Button size="2xs" ms="2" onClick={() => take(offered)}>
            Use these
          </Button>
        </Notice>
      )}
      <PeopleField control={control} name="assignees" label="Auditors" />
      <PeopleField control={control} name="reviewer" label="Reviewer" />
      <SimpleGrid templateColumns="1fr 5rem" gap="3">
        <DateRangeField key={String(isTaken)} control={control} name="schedule" label="Schedule" />
        <NumberField control={control} name="days" label="Days" error="From 0 to 10,000" />
      </SimpleGrid>
    </FormDialog>
  );
}

export function ConvertDialog({ onClose }: { onClose: () => void }) {
  const { data, isPending } = useEstimate();
  return !isPending && <StaffingDialog start={data?.start} onClose={onClose} />;
}
