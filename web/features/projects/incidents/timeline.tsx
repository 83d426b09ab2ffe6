import { Box, Input, Span, Textarea } from '@chakra-ui/react';
import { type Control, useWatch } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { useProject } from '#web/api/project.ts';
import { Lines, ProjectSection } from '#web/components/projects/project-section.tsx';
import { Field } from '#web/ui/form/field.tsx';
import { Rows } from '#web/ui/form/rows.tsx';
import { formatUtc, readUtc } from '#web/ui/utc.ts';

const thisMinute = () => new Date().setSeconds(0, 0);

function TimelineInputs({ control }: { control: Control<ProjectPatch> }) {
  // The events of an attack lie close together, so the next starts from the last.
  const last = useWatch({ control, name: 'timeline' })?.at(-1)?.time;
  return (
    <>
      <Span color="fg.muted">
        Times are in UTC, on the 24-hour clock. Events are put in order when you save.
      </Span>
      <Rows
        control={control}
        name="timeline"
        noun="event"
        columns="12.5rem 1fr"
        blank={() => ({ time: last || thisMinute(), event: '' })}
      >
        {(index) => (
          <>
            <Field
              control={control}
              name={`timeline.${index}.time`}
              label="Time (UTC)"
              hideLabel
              error="Use MM/DD/YYYY HH:MM:SS"
            >
              {({ ref, value, onChange }) => (
                <Input
                  ref={ref}
                  autoComplete="off"
                  defaultValue={value ? formatUtc(Number(value)) : ''}
                  onChange={({ target }) => onChange(readUtc(target.value))}
                />
              )}
            </Field>
            <Field control={control} name={`timeline.${index}.event`} label="What happened" hideLabel>
              {(field) => (
                <Textarea
                  {...field}
                  value={String(field.value)}
                  placeholder="What happened"
                  rows={1}
                  py="5px"
                  resize="none"
                  css={{ fieldSizing: 'content' }}
                />
              )}
            </Field>
          </>
        )}
      </Rows>
    </>
  );
}

export function Timeline() {
  const { timeline = [] } = useProject();
  return (
    <ProjectSection
      field="timeline"
      first={{ timeline: [{ time: thisMinute(), event: '' }] }}
      inputs={(control) => <TimelineInputs control={control} />}
    >
      <Lines as="ol">
        {timeline.map(({ time, event }, index) => (
          <li key={index}>
            <Span
              asChild
              alignSelf="start"
              py="2"
              flexShrink="0"
              color="fg.muted"
              fontVariantNumeric="tabular-nums"
            >
              <time dateTime={new Date(time).toISOString()}>{formatUtc(time)}</time>
            </Span>
            <Box py="2" minW="0" whiteSpace="pre-wrap" overflowWrap="anywhere">
              {event}
            </Box>
          </li>
        ))}
      </Lines>
    </ProjectSection>
  );
}
