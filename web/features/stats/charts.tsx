import { Box, Flex, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { spellDay } from '#web/ui/today.ts';
import { monthName, shown } from './format.ts';

const token = (name: string) => `var(--chakra-colors-${name.replace('.', '-')})`;

const axis = { tickLine: false, axisLine: false, tick: { fill: token('fg.muted') } };

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

interface Key {
  label: string;
  /** A colour token, such as "green.solid". */
  fill: string;
}

const Swatch = ({ fill }: { fill: string }) => (
  <Box boxSize="2" flexShrink="0" borderRadius="2xs" bg={fill} />
);

interface FrameProps<Row> {
  label: string;
  rows: Row[];
  keys: Key[];
  /** A row's heading, then its value for each of `keys`. */
  tipOf: (row: Row) => string[];
  height?: number;
  hasFractions?: boolean;
  children: ReactNode;
}

/** January carries its year, so that a long period stays readable. */
const monthTick = (month = '') =>
  month.endsWith('-01') ? month.slice(0, 4) : month && spellDay(`${month}-01`, { month: 'short' });

/** Axes, legend and tooltip. The arrow keys move the tooltip once the chart has the focus. */
function Frame<Row extends { month: string }>({
  label,
  rows,
  keys,
  tipOf,
  height = 200,
  hasFractions = false,
  children,
}: FrameProps<Row>) {
  const monthStarts = rows.flatMap(({ month }, place) => (month === rows[place - 1]?.month ? [] : place));
  function tip(place: unknown) {
    const row = rows[Number(place)];
    if (!row) return null;
    const [heading, ...values] = tipOf(row);
    return (
      <Stack
        role="status"
        gap="1"
        p="2"
        bg="bg.panel"
        borderWidth="1px"
        borderRadius="l2"
        boxShadow="sm"
        textStyle="xs"
      >
        <Span fontWeight="medium">{heading}</Span>
        {keys.map(({ label: name, fill }, index) => (
          <Flex key={name} align="center" gap="1.5">
            <Swatch fill={fill} />
            <Span flex="1" pe="3" color="fg.muted">
              {name}
            </Span>
            {values[index]}
          </Flex>
        ))}
      </Stack>
    );
  }
  return (
    <Stack
      gap="2"
      textStyle="xs"
      css={{
        '& svg.recharts-surface': { width: '100%', height: '100%' },
        '& :focus:not(:focus-visible)': { outline: 'none' },
      }}
    >
      <ResponsiveContainer height={height}>
        <ComposedChart aria-label={label} data={rows} margin={{ top: 6, right: 0, bottom: 0, left: 0 }}>
          <CartesianGrid vertical={false} stroke={token('border.muted')} />
          <XAxis
            {...axis}
            height={22}
            tickFormatter={(place: number) => monthTick(rows[place]?.month)}
            ticks={monthStarts}
            interval="equidistantPreserveStart"
          />
          <YAxis
            {...axis}
            width="auto"
            allowDecimals={hasFractions}
            tickFormatter={(value: number) => compact.format(value)}
          />
          <Tooltip
            isAnimationActive={false}
            filterNull={false}
            cursor={{ stroke: token('border.emphasized') }}
            content={({ active, label: place }) => active && tip(place)}
          />
          {children}
        </ComposedChart>
      </ResponsiveContainer>
      {keys.length > 1 && (
        <Flex wrap="wrap" justify="center" columnGap="4" textStyle="xs" color="fg.muted">
          {keys.map(({ label: name, fill }) => (
            <Flex key={name} align="center" gap="1.5">
              <Swatch fill={fill} /> {name}
            </Flex>
          ))}
        </Flex>
      )}
    </Stack>
  );
}

const still = { isAnimationActive: false, maxBarSize: 28 };

interface MonthBarsProps<Row> {
  label: string;
  months: Row[];
  /** Stacked, the first at the bottom. */
  series: (Key & { value: (row: Row) => number | null })[];
  /** For amounts that need not be whole. */
  format?: (value: number) => string;
}

export function MonthBars<Row extends { month: string }>({
  label,
  months,
  series,
  format,
}: MonthBarsProps<Row>) {
  return (
    <Frame
      label={label}
      rows={months}
      keys={series}
      tipOf={(row) => [
        monthName(row.month),
        ...series.map(({ value }) => (format ? format(value(row) ?? 0) : shown(value(row)))),
      ]}
      hasFractions={Boolean(format)}
    >
      {series.map(({ label: name, fill, value }) => (
        <Bar key={name} {...still} name={name} stackId="month" dataKey={value} fill={token(fill)} />
      ))}
    </Frame>
  );
}

interface Estimated {
  name: string;
  month: string;
  min: number;
  max: number;
  actual: number;
}

/** Each estimate as a floating bar, and the days that it came to as a dot. */
export function RangeBars({ label, rows }: { label: string; rows: Estimated[] }) {
  const [range, actual] = ['accent.emphasized', 'accent.fg'];
  return (
    <Frame
      label={label}
      rows={rows}
      height={280}
      keys={[
        { label: 'Estimate', fill: range },
        { label: 'Actual days', fill: actual },
      ]}
      tipOf={(row) => [
        `${row.name}, ${monthName(row.month)}`,
        `${shown(row.min)} ~ ${shown(row.max)}`,
        shown(row.actual),
      ]}
    >
      <Bar
        {...still}
        dataKey={({ min, max }: Estimated) => [min, max]}
        fill={token(range)}
        minPointSize={2}
        radius={3}
      />
      <Line
        dataKey="actual"
        isAnimationActive={false}
        stroke="none"
        dot={{ r: 3.5, fill: token(actual) }}
        activeDot={{ r: 5, fill: token(actual) }}
      />
    </Frame>
  );
}
