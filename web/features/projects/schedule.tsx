import { Text } from '@chakra-ui/react';
import { formatSchedule } from '#shared/domain/common/format.ts';
import { projectLabels } from '#shared/domain/projects/project.ts';
import { useProject } from '#web/api/project.ts';
import { Properties, Property } from '#web/components/projects/project-property.tsx';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { NumberField, TextField } from '#web/ui/form/fields.tsx';

function RangeProperty({ name, locked }: { name: 'schedule' | 'testingWindow'; locked?: boolean }) {
  const { type, [name]: days = [] } = useProject();
  const label = projectLabels(type)[name];
  return (
    <Property
      label={label}
      edit={
        !locked && {
          fields: [name],
          inputs: (control) => <DateRangeField control={control} name={name} label={label} />,
        }
      }
    >
      {locked ? (
        <>
          {formatSchedule(days)}
          <Text textStyle="xs" color="fg.muted">
            The schedule of a delivered project cannot be updated
          </Text>
        </>
      ) : (
        formatSchedule(days)
      )}
    </Property>
  );
}

export function Schedule() {
  const { type, status, days, testingHours } = useProject();
  const labels = projectLabels(type);
  return (
    <Properties title="Timing">
      <RangeProperty name="schedule" locked={status === 'delivered'} />
      <Property
        label={labels.days}
        edit={{
          fields: ['days'],
          inputs: (control) => (
            <NumberField
              control={control}
              name="days"
              label={labels.days}
              error="Give a number from 0 to 10,000"
            />
          ),
        }}
      >
        {days?.toLocaleString('en-US')}
      </Property>
      {type === 'pentest' && (
        <>
          <RangeProperty name="testingWindow" />
          <Property
            label={labels.testingHours}
            edit={{
              fields: ['testingHours'],
              inputs: (control) => (
                <TextField
                  control={control}
                  name="testingHours"
                  label={labels.testingHours}
                  placeholder="Weekdays, 09:00–17:00 UTC"
                />
              ),
            }}
          >
            {testingHours}
          </Property>
        </>
      )}
    </Properties>
  );
}
