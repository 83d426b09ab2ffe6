import { Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { Link } from 'react-router';
import { statsApi } from '#shared/contracts/stats.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { shareOf } from '#shared/domain/common/figures.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { ratingColors, ratingOf } from '#shared/domain/findings/review-score.ts';
import { metrics, type PeopleStats } from '#shared/domain/stats/people.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Person } from '#web/components/people/person.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { Figure, Pair } from './figure.tsx';
import { inPercent, percent, rounded, shown } from './format.ts';
import { fresh, usePeriod } from './period.tsx';
import { Ranking } from './ranking.tsx';

type Row = PeopleStats['people'][number];

const names = keysOf(metrics);

const Who = ({ email }: { email: string }) => (
  <Link to={paths.person(email)}>
    <Person email={email} />
  </Link>
);

const loadOf = ({ bookedDays, capacityDays }: Row) => shareOf(bookedDays, capacityDays);

const topBy = (people: Row[], value: (row: Row) => number) =>
  people.filter((row) => value(row) > 0).sort((a, b) => value(b) - value(a));

function Workload({ people }: PeopleStats) {
  const booked = topBy(people, ({ bookedDays }) => bookedDays);
  return (
    <Figure
      title="Workload"
      note="Days booked as an auditor, against each person's capacity."
      headers={['Person', 'Unit', 'Days booked', 'Capacity in days', 'Load (%)']}
      rows={people.map((row) => [
        row.name,
        row.unit,
        rounded(row.bookedDays),
        rounded(row.capacityDays),
        inPercent(loadOf(row)),
      ])}
      empty={booked.length === 0 && 'Nobody was booked in this period.'}
    >
      <Ranking
        whole={1}
        ranks={booked.map((row) => ({
          key: row.email,
          label: <Who email={row.email} />,
          value: loadOf(row) ?? 1,
          color: row.bookedDays > row.capacityDays ? 'red' : 'accent',
          text: percent(loadOf(row)),
          detail: `${shown(row.bookedDays, 0)} of ${shown(row.capacityDays, 0)} days`,
        }))}
      />
    </Figure>
  );
}

function TimeSpent({ people }: PeopleStats) {
  const present = topBy(people, ({ seconds }) => seconds);
  return (
    <Figure
      title="Time spent"
      note="Time with one of Assay's pages in view."
      headers={['Person', 'Unit', 'Hours']}
      rows={people.map(({ name, unit, seconds }) => [name, unit, rounded(seconds / 3600, 2)])}
      empty={present.length === 0 && 'No visit was logged in this period.'}
    >
      <Ranking
        ranks={present.map(({ email, seconds }) => ({
          key: email,
          label: <Who email={email} />,
          value: seconds,
          color: 'cyan',
          text:
            seconds < 3600
              ? `${Math.ceil(seconds / 60)} min`
              : `${shown(seconds / 3600, seconds < 36_000 ? 1 : 0)} h`,
        }))}
      />
    </Figure>
  );
}

function Auditor({ row, medians }: { row: Row; medians: PeopleStats['medians'] }) {
  const rating = ratingOf(row.reviewScore);
  return (
    <Grid as="li" templateColumns={{ base: '1fr 1fr', lg: '1.2fr 0.8fr 1fr 1.3fr 1.2fr' }} gap="4" py="3">
      <Stack gap="1" minW="0" align="start" fontWeight="medium">
        <Who email={row.email} />
        <Text textStyle="xs" color="fg.muted" fontWeight="normal">
          {countOf(row.delivered, 'project')}, {countOf(row.loc, 'line')}
        </Text>
      </Stack>
      <Stack gap="1">
        <Text textStyle="xs" color="fg.muted">
          Review score
        </Text>
        <Flex align="center" gap="2" fontWeight="medium">
          {row.reviewScore !== null && shown(row.reviewScore)}{' '}
          <Tag color={ratingColors[rating]}>{rating}</Tag>
        </Flex>
      </Stack>
      {names.map((name) => (
        <Stack key={name} gap="1" align="start">
          <Text textStyle="xs" color="fg.muted">
            {metrics[name].label}
          </Text>
          <Text>
            <Span fontWeight="medium">{shown(row.rates[name])}</Span>{' '}
            <Span textStyle="xs" color="fg.muted">
              · median {shown(medians[name])}
            </Span>
          </Text>
          {row.weaknesses.includes(metrics[name].weakness) && (
            <Tag color="orange" whiteSpace="normal">
              {metrics[name].weakness}
            </Tag>
          )}
        </Stack>
      ))}
    </Grid>
  );
}

function Quality({ people, medians }: PeopleStats) {
  const auditors = topBy(people, ({ delivered }) => delivered);
  return (
    <Figure
      title="Review score and metrics"
      note="From the projects delivered in the period. Metrics are per 1,000 lines, and high severity is the sum of severity weights. Below half the firm's median is a weakness."
      headers={[
        'Person',
        'Unit',
        'Projects',
        'Lines',
        'Review score',
        ...names.map((name) => `${metrics[name].label} per 1,000 lines`),
        'Weaknesses',
      ]}
      rows={auditors.map(({ name, unit, delivered, loc, reviewScore, rates, weaknesses }) => [
        ...[name, unit, delivered, loc, rounded(reviewScore)],
        ...names.map((metric) => rounded(rates[metric])),
        weaknesses.join('; '),
      ])}
      empty={auditors.length === 0 && 'Nobody here delivered a project in this period.'}
    >
      <Stack as="ul" gap="0" my="-3" divideY="1px" divideColor="border.muted">
        {auditors.map((row) => (
          <Auditor key={row.email} row={row} medians={medians} />
        ))}
      </Stack>
    </Figure>
  );
}

export function PeopleTab() {
  const query = useApi(statsApi.people, { query: usePeriod() }, fresh);
  return (
    <Loaded query={query}>
      {(stats) => (
        <>
          <Pair>
            <Workload {...stats} />
            <TimeSpent {...stats} />
          </Pair>
          <Quality {...stats} />
          <Text textStyle="xs" color="fg.muted">
            A person's figures are shown to them, to their unit's leads and head, and to admins.
          </Text>
        </>
      )}
    </Loaded>
  );
}
