import { Flex, Stack } from '@chakra-ui/react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { outdatedOn, verdictCounts } from '#shared/domain/findings/review.ts';
import { useProject } from '#web/api/project.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { VerdictTag } from '#web/components/findings/review-tag.tsx';
import { Person } from '#web/components/people/person.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';

/** Each reviewer's verdict and note, and whether it still holds. */
export function Reviews({ finding }: { finding: Finding }) {
  const project = useProject();
  const reviews = Object.entries(finding.review);
  if (reviews.length === 0) return null;
  const caveatOf = (email: string) =>
    verdictCounts(finding, email, project)
      ? outdatedOn(finding).includes(email) && 'Asked to look again'
      : 'No longer a reviewer, so this does not count';
  return (
    <Panel as="section" aria-label="Reviews" flexShrink="0" bg="bg.subtle" divideY="1px">
      {reviews.map(([email, { status, note, reviewed }]) => (
        <Stack key={email} gap="1.5" px="3" py="2">
          <Flex align="center" gap="2" wrap="wrap">
            <Person email={email} />
            <VerdictTag status={status} />
            <Count>{caveatOf(email)}</Count>
            {reviewed && (
              <Count ms="auto">
                <Time at={reviewed} />
              </Count>
            )}
          </Flex>
          {note && <Markdown>{note}</Markdown>}
        </Stack>
      ))}
    </Panel>
  );
}
