import { HStack } from '@chakra-ui/react';
import { countOf } from '#shared/domain/common/format.ts';
import { type DeploymentCheck, isUnderWay, standings, verdicts } from '#shared/domain/deployed/deployed.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { Tag } from '#web/ui/tag.tsx';

/** What qualifies a verdict, such as "1 changed · 2 unaudited". */
export function caveatsOf({ outcome }: DeploymentCheck): string[] {
  if (!outcome) return [];
  const counts = (['changed', 'unaudited', 'out-of-scope'] as const).flatMap((standing) =>
    outcome.counts[standing] ? `${outcome.counts[standing]} ${standings[standing].label.toLowerCase()}` : [],
  );
  return outcome.warnings > 0 ? [...counts, countOf(outcome.warnings, 'warning')] : counts;
}

export function CheckStatus({ check }: { check: DeploymentCheck }) {
  if (isUnderWay(check))
    return (
      <HStack role="status" gap="1.5" color="fg.muted" flexShrink="0">
        <Spinner />
        {check.status === 'queued' ? 'Queued' : 'Comparing'}
      </HStack>
    );
  if (check.status === 'failed' || !check.outcome) return <Tag color="gold">Check failed</Tag>;
  const { color, label } = verdicts[check.outcome.verdict];
  return <Tag color={color}>{label}</Tag>;
}
