import { Flex, Span } from '@chakra-ui/react';
import type { ClientResponse } from '#shared/domain/comments/comment.ts';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Tag } from '#web/ui/tag.tsx';

/** The hash goes first, since a narrow column would cut an address off before it. */
function labelOf(commit: string): string {
  const [, host, hash] = /^https:\/\/([\w.-]+)\/\S*\/commits?\/([\da-f]{7})/i.exec(commit) ?? [];
  return hash ? `${hash} on ${host}` : commit;
}

/** A client's acknowledgement, or the commit that they name as the fix. */
export function ResponseLine({ kind, commit }: ClientResponse) {
  return (
    <Flex align="center" gap="2" minW="0">
      <Tag color={kind === 'fix' ? 'green' : 'blue'}>{kind === 'fix' ? 'Fixed in' : 'Acknowledged'}</Tag>
      {commit && (
        <Span minW="0" fontFamily="mono" textStyle="xs">
          <ExternalLink href={commit}>{labelOf(commit)}</ExternalLink>
        </Span>
      )}
    </Flex>
  );
}
