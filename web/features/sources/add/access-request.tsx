import { Field, Flex, Input } from '@chakra-ui/react';
import { Link2 } from 'lucide-react';
import { useMe } from '#web/api/people.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { copy } from '#web/ui/copy.ts';

interface AccessRequestProps {
  /** What a lead or an admin would approve. */
  sid: string | undefined;
  token: string;
  onToken: (token: string) => void;
}

/** The two ways to a private repository: one's own token, or someone's approval. */
export function AccessRequest({ sid, token, onToken }: AccessRequestProps) {
  const { email } = useMe();
  return (
    <Field.Root>
      <Field.Label>Your access token</Field.Label>
      <Flex gap="2" w="full">
        <Input
          type="password"
          autoComplete="off"
          autoFocus
          value={token}
          onChange={({ target }) => onToken(target.value)}
        />
        {sid && (
          <Button
            title="A lead or an admin opens it to approve you. Then add the source again."
            onClick={() => copy(location.origin + paths.approval(sid, email), 'Approval Link')}
          >
            <Link2 /> Copy approval link
          </Button>
        )}
      </Flex>
      <Field.HelperText>
        It needs only to read the code. It goes to this host alone, and is erased once the code is fetched.
      </Field.HelperText>
    </Field.Root>
  );
}
