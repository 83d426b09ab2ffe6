import { Flex, Text } from '@chakra-ui/react';
import { z } from 'zod';
import { overviewApi, type Workload } from '#shared/contracts/overview.ts';
import { firmApi, userApi } from '#shared/contracts/people.ts';
import { defaultHolidays, Holiday, Leave } from '#shared/domain/overview/days-off.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { firmLabels, userLabels } from '#shared/domain/people/people-labels.ts';
import { api } from '#web/api/client.ts';
import { useSave } from '#web/api/save.ts';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { SwitchField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Rows } from '#web/ui/form/rows.tsx';

const LeaveForm = z.object({ leave: z.array(Leave) });

export function LeaveDialog({ person, onClose }: { person: Workload; onClose: () => void }) {
  const { email, name, leave = [] } = person;
  const form = useZodForm(LeaveForm, { leave: leave.length > 0 ? leave : [{ days: [] }] });
  const { save } = useSave<Pick<Workload, 'leave'>, Pick<Workload, 'leave' | 'rev'>>({
    send: (body) => api.call(userApi.leave, { params: { email }, body }),
    labels: userLabels,
    success: 'Leave Updated',
    failure: 'Leave Update Failed',
    invalidates: [overviewApi.schedule],
  });
  return (
    <FormDialog
      size="md"
      title={`Leave of ${name}`}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={async (values) => (await save(person, values)) && onClose()}
    >
      <Text color="fg.muted">Colleagues see these days as away, and no new work is offered on them.</Text>
      <Rows control={form.control} name="leave" noun="leave" columns="1fr" blank={() => ({ days: [] })}>
        {(index) => (
          <DateRangeField control={form.control} name={`leave.${index}.days`} label="Days" hideLabel />
        )}
      </Rows>
    </FormDialog>
  );
}

const HolidayForm = z.object({ holidays: z.array(Holiday) });

export function HolidaysDialog({ firm, onClose }: { firm: Firm; onClose: () => void }) {
  const form = useZodForm(HolidayForm, { holidays: firm.holidays ?? defaultHolidays });
  const { save } = useSave<Pick<Firm, 'holidays'>, Firm>({
    send: (body) => api.call(firmApi.update, { body }),
    labels: firmLabels,
    success: 'Holidays Updated',
    failure: 'Settings Update Failed',
    invalidates: [firmApi.get, overviewApi.schedule],
  });
  const { control } = form;
  return (
    <FormDialog
      size="xl"
      title="Holidays"
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={async (values) => (await save(firm, values)) && onClose()}
    >
      <Text color="fg.muted">
        Days on which the whole firm is closed. For a single day, leave the second date empty.
      </Text>
      <Rows
        control={control}
        name="holidays"
        noun="holiday"
        columns="1fr 20rem auto"
        blank={() => ({ name: '', days: [], yearly: false })}
      >
        {(index) => (
          <>
            <TextField
              control={control}
              name={`holidays.${index}.name`}
              label="Name"
              placeholder="Name"
              hideLabel
            />
            <DateRangeField control={control} name={`holidays.${index}.days`} label="Days" hideLabel />
            <Flex h="8" px="1.5" align="center" whiteSpace="nowrap">
              <SwitchField control={control} name={`holidays.${index}.yearly`} label="Every year" />
            </Flex>
          </>
        )}
      </Rows>
    </FormDialog>
  );
}
