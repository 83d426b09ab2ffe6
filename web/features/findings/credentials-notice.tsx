import { Flex } from '@chakra-ui/react';
import { useMemo } from 'react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { clientTextOf, credentialKindsIn, withoutCredentials } from '#shared/domain/pentests/credentials.ts';
import { useMay } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useSaveFinding } from './mutations.ts';

/** Says that a client would read credentials in a finding, and offers to mask them. */
export function CredentialsNotice({ finding }: { finding: Finding }) {
  const kinds = useMemo(() => credentialKindsIn(clientTextOf(finding)), [finding]);
  const { saveNow, isPending } = useSaveFinding(finding);
  const mayAuthor = useMay('author');
  if (!kinds) return null;
  return (
    <Notice tone="warning">
      <Flex gap="3" align="center" justify="space-between">
        The client would read credentials here: {kinds}.
        {mayAuthor && (
          <Button
            size="xs"
            colorPalette="gray"
            bg="bg"
            loading={isPending}
            onClick={() => saveNow(finding, withoutCredentials(finding))}
          >
            Mask them
          </Button>
        )}
      </Flex>
    </Notice>
  );
}
