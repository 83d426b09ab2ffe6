import { Box, chakra, Span } from '@chakra-ui/react';
import type { Workload } from '#shared/contracts/overview.ts';
import { mondayOf } from '#shared/domain/overview/workload.ts';
import { Count } from '#web/ui/tag.tsx';
import { daysBetween, spellDay, today } from '#web/ui/today.ts';
import { PersonRow } from './person-row.tsx';

const NAMES_WIDTH = '13rem';

const Table = chakra('table', {
  base: {
    w: 'full',
    tableLayout: 'fixed',
    borderCollapse: 'separate',
    borderSpacing: 0,
    fontVariantNumeric: 'tabular-nums',
    '& :is(th, td)': { borderBottomWidth: '1px', textAlign: 'start' },
    '& td, & thead th + th': { boxShadow: 'inset 1px 0 {colors.border}' },
    '& td': { position: 'relative', p: '0' },
    '& td[data-over]': {
      bgImage: 'repeating-linear-gradient(135deg, {colors.red.subtle} 0 5px, transparent 5px 10px)',
    },
    '& thead th': {
      position: 'sticky',
      top: '0',
      zIndex: 3,
      h: '9',
      px: '2',
      bg: 'bg',
      color: 'fg.muted',
      textStyle: 'xs',
      fontWeight: 'medium',
      whiteSpace: 'nowrap',
      '&[aria-current]': { color: 'accent.fg', fontWeight: 'semibold' },
      _first: { left: '0', zIndex: 4, ps: '5' },
    },
    '& th[scope=row]': { position: 'sticky', left: '0', zIndex: 2, ps: '5', pe: '2', bg: 'bg' },
    '& th[scope=row] a:hover': { color: 'accent.fg' },
    '& th[scope=rowgroup]': { h: '7', bg: 'bg.subtle', textStyle: 'xs', fontWeight: 'semibold' },
  },
});

function TodayLine({ weeks }: { weeks: string[] }) {
  const share = (daysBetween(weeks[0] ?? '', today()) + 0.5) / (weeks.length * 7);
  if (share < 0 || share > 1) return null;
  return (
    <Box
      position="absolute"
      top="9"
      bottom="0"
      borderStartWidth="1px"
      borderColor="accent.focusRing"
      pointerEvents="none"
      style={{ left: `calc(${NAMES_WIDTH} + (100% - ${NAMES_WIDTH}) * ${share})` }}
    >
      <Span
        position="absolute"
        top="1.5"
        translate="-50%"
        px="1.5"
        borderRadius="full"
        bg="accent.solid"
        color="accent.contrast"
        textStyle="2xs"
        lineHeight="16px"
        fontWeight="medium"
      >
        Today
      </Span>
    </Box>
  );
}

interface TimelineProps {
  weeks: string[];
  holidays: { day: string; name: string }[];
  people: Workload[];
}

export function Timeline({ weeks, holidays, people }: TimelineProps) {
  const holidaysIn = (monday: string) =>
    [...new Set(holidays.flatMap(({ day, name }) => (mondayOf(day) === monday ? name : [])))].join(', ');
  const units = [...new Set(people.map(({ unit }) => unit))].sort(
    (a, b) => Number(!a) - Number(!b) || a.localeCompare(b),
  );
  return (
    <Box flex="1" minH="0" overflow="auto" isolation="isolate">
      <Box position="relative" style={{ minWidth: `calc(${NAMES_WIDTH} + ${weeks.length} * 4.25rem)` }}>
        <Table aria-label="Schedule">
          <thead>
            <tr>
              <th style={{ width: NAMES_WIDTH }}>Week of</th>
              {weeks.map((monday) => (
                <th key={monday} aria-current={monday === mondayOf(today()) ? 'date' : undefined}>
                  {spellDay(monday, { month: 'short', day: 'numeric' })}
                  <Span
                    display="block"
                    textStyle="2xs"
                    fontWeight="normal"
                    title={holidaysIn(monday)}
                    truncate
                  >
                    {holidaysIn(monday)}
                  </Span>
                </th>
              ))}
            </tr>
          </thead>
          {units.map((unit) => {
            const members = people
              .filter((person) => person.unit === unit)
              .sort((a, b) => a.name.localeCompare(b.name));
            return (
              <tbody key={unit}>
                <tr>
                  <th scope="rowgroup" colSpan={weeks.length + 1}>
                    <Span position="sticky" left="0" px="5">
                      {unit || 'No unit'} <Count ms="1">{members.length}</Count>
                    </Span>
                  </th>
                </tr>
                {members.map((person) => (
                  <PersonRow key={person.email} person={person} weeks={weeks} />
                ))}
              </tbody>
            );
          })}
        </Table>
        <TodayLine weeks={weeks} />
      </Box>
    </Box>
  );
}
