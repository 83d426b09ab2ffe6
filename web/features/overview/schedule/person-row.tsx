import { Box, chakra, Flex, Span, Text } from '@chakra-ui/react';
import { CalendarOff, Eye, Lock, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Workload } from '#shared/contracts/overview.ts';
import { countOf, formatSchedule } from '#shared/domain/common/format.ts';
import { answersFor, maySeeActivityOf } from '#shared/domain/people/access.ts';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import { useMe } from '#web/api/people.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Person } from '#web/components/people/person.tsx';
import { IconButton } from '#web/ui/button.tsx';
import { LeaveDialog } from './days-off-dialogs.tsx';
import { type Bar, barsOf, type Stretch } from './lanes.ts';

const LANE_HEIGHT = 24;

const typeColors = { audit: 'accent', pentest: 'cyan', incident: 'purple' };

const Strip = chakra('span', {
  base: {
    position: 'absolute',
    zIndex: 1,
    display: 'flex',
    alignItems: 'center',
    gap: '1',
    h: '21px',
    px: '1.5',
    overflow: 'hidden',
    borderWidth: '1px',
    borderColor: 'colorPalette.border',
    borderRadius: 'l1',
    bg: 'bg',
    color: 'colorPalette.fg',
    textStyle: 'xs',
    fontWeight: 'medium',
    '&[href]:hover': { borderColor: 'colorPalette.fg' },
    '& svg': { boxSize: '3' },
  },
  variants: {
    duty: {
      auditor: { bgImage: 'linear-gradient({colors.colorPalette.muted} 0 0)' },
      away: {
        bgImage: 'repeating-linear-gradient(135deg, {colors.bg.muted} 0 4px, transparent 4px 8px)',
        fontWeight: 'normal',
      },
      reviewer: { borderStyle: 'dashed', borderColor: 'colorPalette.fg/60', fontWeight: 'normal' },
    },
  },
});

/** It lies in the first week's cell, so a week is 100% wide. */
function BookingBar({ bar }: { bar: Bar }) {
  const { project, role, from, to, start, end, lane, name = project?.name ?? 'Busy' } = bar;
  const facts = [
    role !== 'away' && role,
    project && projectStatuses[project.status].label,
    formatSchedule([from, to]),
  ];
  const title = [name, ...facts].filter(Boolean).join(' · ');
  const style = {
    top: 8 + lane * LANE_HEIGHT,
    left: `calc(${(start / 7) * 100}% + 2px)`,
    width: `calc(${((end - start) / 7) * 100}% - 3px)`,
  };
  const label = (
    <>
      {role === 'reviewer' ? <Eye /> : role === 'auditor' && !project && <Lock />}
      <Span truncate>
        {name}
        {project?.status === 'paused' && ' (paused)'}
      </Span>
    </>
  );
  const color = project && project.status !== 'paused' ? typeColors[project.type] : 'grey';
  return (
    <Strip asChild duty={role} colorPalette={color} title={title} style={style}>
      {project ? <Link to={paths.project(project.pid)}>{label}</Link> : <span>{label}</span>}
    </Strip>
  );
}

function Load({ days, capacity }: { days: number; capacity: number }) {
  if (days === 0) return <Span srOnly>{capacity > 0 ? 'Free' : 'Away'}</Span>;
  const over = days > capacity;
  return (
    <Flex
      align="center"
      justifySelf="center"
      position="relative"
      zIndex="1"
      gap="1"
      mb="1"
      px="1"
      bg="bg"
      borderRadius="l1"
      textStyle="2xs"
      whiteSpace="nowrap"
      color={over ? 'fg.error' : 'fg.muted'}
      fontWeight={over ? 'semibold' : undefined}
      title={`${countOf(days, 'day')} booked, of ${capacity}`}
      css={{ '& svg': { boxSize: '3' } }}
    >
      {over && <TriangleAlert role="img" aria-hidden={false} aria-label="Overbooked" />}
      {days} / {capacity}
    </Flex>
  );
}

export function PersonRow({ person, weeks }: { person: Workload; weeks: string[] }) {
  const { email, capacity, bookings, load, available, leave = [] } = person;
  const me = useMe();
  const [opened, setOpened] = useState<Workload>();
  const away = leave.map(
    ({ days }): Stretch => ({ role: 'away', name: 'Away', from: days[0] ?? '', to: days.at(-1) ?? '' }),
  );
  const bars = barsOf([...bookings, ...away], weeks[0] ?? '', weeks.length * 7);
  const lanes = Math.max(1, ...bars.map(({ lane }) => lane + 1));
  const name = <Person email={email} />;
  return (
    <tr>
      <chakra.th scope="row" pt="2" verticalAlign="top" fontWeight="medium">
        {maySeeActivityOf(me, person) ? <Link to={paths.person(email)}>{name}</Link> : name}
        <Text ps="6.5" textStyle="xs" color="fg.muted" fontWeight="normal">
          {countOf(capacity, 'day')} a week
          {answersFor(me, person) && (
            <IconButton
              size="2xs"
              variant="ghost"
              ms="1"
              color="fg.muted"
              aria-label={`Leave of ${person.name}`}
              title="Leave"
              onClick={() => setOpened(person)}
            >
              <CalendarOff />
            </IconButton>
          )}
        </Text>
        {opened && <LeaveDialog person={opened} onClose={() => setOpened(undefined)} />}
      </chakra.th>
      {load.map((days, week) => (
        <td key={weeks[week]} data-over={days > (available[week] ?? 0) || undefined}>
          <Box style={{ height: 30 + lanes * LANE_HEIGHT }} display="grid" alignContent="end">
            {week === 0 && bars.map((bar) => <BookingBar key={`${bar.lane} ${bar.start}`} bar={bar} />)}
            <Load days={days} capacity={available[week] ?? 0} />
          </Box>
        </td>
      ))}
    </tr>
  );
}
