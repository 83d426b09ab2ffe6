import { Text } from '@chakra-ui/react';
import type { CredentialsLeft } from '#shared/domain/pentests/credentials.ts';
import { confirm } from '#web/ui/dialog.tsx';

const NAMED = 5;

/** Warns of the credentials that are about to leave the firm, if there are any. Resolves to whether to go on. */
export async function mayLeaveWith(left: CredentialsLeft[], action: string): Promise<boolean> {
  if (left.length === 0) return true;
  const message = (
    <>
      The client would be able to read them. Mask them first, unless they are the point of the finding.
      {left.slice(0, NAMED).map(({ where, kinds }) => (
        <Text key={where} as="span" display="block" mt="1.5">
          <Text as="b" color="fg">
            {where}
          </Text>
          : {kinds}
        </Text>
      ))}
      {left.length > NAMED && (
        <Text as="span" display="block" mt="1.5">
          And {left.length - NAMED} more.
        </Text>
      )}
    </>
  );
  return confirm({ title: 'Credentials are not masked', message, action: `${action} anyway`, danger: true });
}
