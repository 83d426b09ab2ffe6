import { Box, Circle, Flex, SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import { memo } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type Finding, type FindingStatus, findingStatuses } from '#shared/domain/findings/finding.ts';
import { priorityOf, severities } from '#shared/domain/findings/severity.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { Count } from '#web/ui/tag.tsx';
import { table } from './parts.tsx';
import { PlaceLink } from './place-link.tsx';
import { placeOfFinding } from './places.ts';

const statusColors: Record<FindingStatus, string> = {
  pending: 'grey',
  declined: 'purple',
  acknowledged: 'geekblue',
  'partially-resolved': 'gold',
  mitigated: 'cyan',
  resolved: 'green',
};

function Breakdown({
  title,
  slices,
}: {
  title: string;
  slices: { label: string; color: string; count: number }[];
}) {
  const shown = slices.filter(({ count }) => count > 0);
  return (
    <Stack gap="1" role="group" aria-label={title}>
      <Text textStyle="xs" fontWeight="medium" color="fg.muted">
        {title}
      </Text>
      <Flex h="2" mb="1" gap="2px" borderRadius="full" overflow="hidden">
        {shown.map(({ label, color, count }) => (
          <Box key={label} bg={`${color}.solid`} style={{ flexGrow: count }} />
        ))}
      </Flex>
      {shown.map(({ label, color, count }) => (
        <Flex key={label} align="center" gap="2">
          <Circle size="2" bg={`${color}.solid`} />
          <Span flex="1">{label}</Span>
          <Count color="fg">{count}</Count>
        </Flex>
      ))}
    </Stack>
  );
}

export const FindingCharts = memo(({ findings }: { findings: readonly Finding[] }) => {
  const used = [...new Set(findings.map(({ severity }) => severity))].sort(
    (a, b) => priorityOf(a) - priorityOf(b),
  );
  return (
    <SimpleGrid columns={2} gap="8" p="4" borderWidth="1px" borderRadius="l3">
      <Breakdown
        title="By Severity"
        slices={used.map((severity) => ({
          label: severity ? severities[severity].label : 'Unrated',
          color: severity ?? 'gray',
          count: findings.filter((finding) => finding.severity === severity).length,
        }))}
      />
      <Breakdown
        title="By Status"
        slices={keysOf(findingStatuses).map((status) => ({
          label: findingStatuses[status].label,
          color: statusColors[status],
          count: findings.filter((finding) => finding.status === status).length,
        }))}
      />
    </SimpleGrid>
  );
});

export const findingsTable = (findings: readonly Finding[]) =>
  table(
    ['ID', 'Title', 'Severity', 'Status'],
    findings.map((finding) => [
      <PlaceLink key="id" place={placeOfFinding(finding)} whiteSpace="nowrap" fontWeight="medium">
        {finding.id}
      </PlaceLink>,
      <Span key="title" overflowWrap="anywhere">
        <FindingTitle>{finding.title}</FindingTitle>
      </Span>,
      <SeverityTag key="severity" severity={finding.severity} />,
      findingStatuses[finding.status].label,
    ]),
  );
