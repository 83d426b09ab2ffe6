import { Span } from '@chakra-ui/react';
import { useState } from 'react';
import { z } from 'zod';
import { dateRange } from '#shared/domain/common/fields.ts';
import { countOf, formatSchedule } from '#shared/domain/common/format.ts';
import { useMay } from '#web/api/project.ts';
import { useEditScope } from '#web/api/scope.ts';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { CellButton, type WorkMenuProps } from './work-menus.tsx';

const Dates = z.object({ schedule: dateRange });

const monthAndDay = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** The first and last day of work on any of the files. */
function spanOf(files: WorkMenuProps['files']) {
  const days = [...new Set(files.flatMap(({ schedule }) => schedule))].sort();
  return days.filter((_, index) => index === 0 || index === days.length - 1);
}

function ScheduleDialog({ name, files, onClose }: WorkMenuProps & { onClose: () => void }) {
  const { edit } = useEditScope();
  const form = useZodForm(Dates, { schedule: spanOf(files) });

  function save(dates: z.infer<typeof Dates>) {
    edit(files, () => dates);
    onClose();
  }

  return (
    <FormDialog size="sm" title={name} action="Save" form={form} onSubmit={save} onClose={onClose}>
      <DateRangeField
        control={form.control}
        name="schedule"
        label="Schedule"
        hint={files.length > 1 && `Set on ${countOf(files.length, 'file')} in scope.`}
      />
    </FormDialog>
  );
}

export function ScheduleButton({ name, files }: WorkMenuProps) {
  const [editing, setEditing] = useState(false);
  const span = spanOf(files);
  const value = (
    <Span truncate color={span.length > 0 ? undefined : 'fg.subtle'} title={formatSchedule(span)}>
      {span.map((day) => monthAndDay.format(new Date(day))).join(' ~ ') || 'No dates'}
    </Span>
  );
  if (!useMay('edit')) return value;
  return (
    <>
      <CellButton aria-label={`Schedule of ${name}`} onClick={() => setEditing(true)}>
        {value}
      </CellButton>
      {editing && <ScheduleDialog name={name} files={files} onClose={() => setEditing(false)} />}
    </>
  );
}
