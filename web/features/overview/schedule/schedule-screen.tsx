import { Flex, Span } from '@chakra-ui/react';
import { keepPreviousData } from '@tanstack/react-query';
import {
  CalendarOff,
  CalendarRange,
  ChevronLeft,
  ChevronRight,
  Eye,
  Lock,
  TriangleAlert,
} from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { overviewApi } from '#shared/contracts/overview.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { calendarDate } from '#shared/domain/common/fields.ts';
import { countOf, formatSchedule } from '#shared/domain/common/format.ts';
import { addDays } from '#shared/domain/overview/days-off.ts';
import { mondayOf } from '#shared/domain/overview/workload.ts';
import { isAdmin } from '#shared/domain/people/access.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { useMe } from '#web/api/people.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Button, IconButton } from '#web/ui/button.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { today } from '#web/ui/today.ts';
import { useUrlState } from '#web/ui/url-state.ts';
import { HolidaysDialog } from './days-off-dialogs.tsx';
import { Timeline } from './timeline.tsx';

const spans = [4, 8, 13, 26];

const legend = [
  { icon: TriangleAlert, text: 'Overbooked' },
  { icon: Eye, text: 'Reviews, which book no days' },
  { icon: Lock, text: "A project that you can't open" },
];

export function ScheduleScreen() {
  const me = useMe();
  const [params, setParams] = useUrlState();
  const from = mondayOf(calendarDate.safeParse(params.get('from')).data ?? today());
  const weeks = spans.find((span) => String(span) === params.get('weeks')) ?? 8;
  const unit = params.get('unit') ?? '';
  const firm = useApi(firmApi.get, {}).data;
  const units = firm?.units ?? [];
  const [opened, setOpened] = useState<Firm>();
  const query = useApi(
    overviewApi.schedule,
    { query: { from, weeks } },
    { placeholderData: keepPreviousData },
  );
  const people = query.data?.people.filter((person) => !unit || person.unit === unit) ?? [];
  const overbooked = people.filter(({ load, available }) =>
    load.some((days, week) => days > (available[week] ?? 0)),
  ).length;
  const shift = (direction: number) =>
    setParams({ from: addDays(from, direction * 7 * Math.floor(weeks / 2)) });

  return (
    <>
      <Toolbar>
        <IconButton size="xs" aria-label="Earlier" onClick={() => shift(-1)}>
          <ChevronLeft />
        </IconButton>
        <Button size="xs" onClick={() => setParams({ from: undefined })}>
          This week
        </Button>
        <IconButton size="xs" aria-label="Later" onClick={() => shift(1)}>
          <ChevronRight />
        </IconButton>
        <Span mx="1" color="fg.muted" fontVariantNumeric="tabular-nums" truncate>
          {formatSchedule([from, addDays(from, 7 * weeks - 1)])}
        </Span>
        {overbooked > 0 && <Tag color="red">{countOf(overbooked, 'person', 'people')} overbooked</Tag>}
        <Select
          aria-label="Unit"
          size="xs"
          w="36"
          ms="auto"
          placeholder="All units"
          options={units.map(({ name }) => ({ value: name, label: name }))}
          value={unit}
          onChange={(unit) => setParams({ unit })}
        />
        <Select
          aria-label="Weeks"
          size="xs"
          w="28"
          options={spans.map((span) => ({ value: String(span), label: `${span} weeks` }))}
          value={String(weeks)}
          onChange={(weeks) => setParams({ weeks })}
        />
        {isAdmin(me) && (
          <Button size="xs" onClick={() => setOpened(firm)}>
            <CalendarOff /> Holidays
          </Button>
        )}
      </Toolbar>
      {opened && <HolidaysDialog firm={opened} onClose={() => setOpened(undefined)} />}
      <Loaded query={query}>
        {(schedule) =>
          people.length === 0 ? (
            <EmptyState
              icon={CalendarRange}
              title={unit ? `Nobody is in ${unit}` : 'Nobody to schedule yet'}
              description="People appear here once an admin puts them on a unit's roster, or a project with dates names them."
            >
              {isAdmin(me) && (
                <Button asChild>
                  <Link to={paths.adminTab('units')}>Edit the rosters</Link>
                </Button>
              )}
            </EmptyState>
          ) : (
            <>
              <Timeline weeks={schedule.weeks} holidays={schedule.holidays} people={people} />
              <Flex
                wrap="wrap"
                columnGap="5"
                px="5"
                py="2"
                borderTopWidth="1px"
                textStyle="xs"
                color="fg.muted"
              >
                <span>Each week shows days booked / capacity, less holidays and leave</span>
                {legend.map(({ icon: Icon, text }) => (
                  <Flex key={text} align="center" gap="1.5" css={{ '& svg': { boxSize: '3' } }}>
                    <Icon /> {text}
                  </Flex>
                ))}
              </Flex>
            </>
          )
        }
      </Loaded>
    </>
  );
}
