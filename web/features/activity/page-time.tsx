import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { type Log, useVisits } from './queries.ts';
import { formatDuration, pageOf, timeBy, type Visit } from './time-spent.ts';

const periods = [7, 30, 90, 365];

interface Props {
  log: Log;
  /** What to sum by, and how to show one of those. */
  keyOf: (visit: Visit) => string;
  children: (key: string, latest?: Visit) => ReactNode;
}

export function PageTime({ log, keyOf, children: nameOf }: Props) {
  const [params, setParams] = useUrlState();
  const days = periods.find((period) => String(period) === params.get('days')) ?? 30;
  const query = useVisits(log, days);
  const period = (
    <Select
      aria-label="Period"
      size="xs"
      w="32"
      options={periods.map((period) => ({ value: String(period), label: `Last ${period} days` }))}
      value={String(days)}
      onChange={(days) => setParams({ days })}
    />
  );
  return (
    <Section title="Time on pages" actions={period}>
      <Loaded query={query}>
        {(all) => {
          const totals = timeBy(all, keyOf);
          const [longest] = totals;
          if (!longest) return <Text color="fg.muted">No visits in these {days} days.</Text>;
          return (
            <Panel as="ul" divideY="1px" divideColor="border.muted">
              {totals.map(({ key, seconds, visits }) => (
                <Stack as="li" key={key} gap="1.5" p="3">
                  <Flex justify="space-between" gap="3" fontWeight="medium">
                    <Span truncate>{nameOf(key, visits[0])}</Span>
                    <Span flexShrink="0">{formatDuration(seconds)}</Span>
                  </Flex>
                  <Box h="1" borderRadius="full" bg="bg.muted" overflow="hidden">
                    <Box
                      h="full"
                      bg="accent.solid"
                      style={{ width: `${(100 * seconds) / longest.seconds}%` }}
                    />
                  </Box>
                  <Flex wrap="wrap" columnGap="3" textStyle="xs" color="fg.muted">
                    {timeBy(visits, pageOf).map((page) => (
                      <Span key={page.key} truncate>
                        {optionLabel(page.key)} {formatDuration(page.seconds)}
                      </Span>
                    ))}
                  </Flex>
                </Stack>
              ))}
            </Panel>
          );
        }}
      </Loaded>
    </Section>
  );
}
