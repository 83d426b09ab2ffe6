import { Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router';
import { authApi } from '#shared/contracts/auth.ts';
import { api } from '#web/api/client.ts';
import { sessionToken, signedOut } from '#web/api/session.ts';
import { Button } from '#web/ui/button.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { authorizationIn, leaveFor } from './authorization.ts';

interface ProviderSignInProps {
  provider: Parameters<typeof leaveFor>[0];
  /** The page to come back to. */
  next: string;
}

/** The way to the firm's provider, and the way back from it. */
export function ProviderSignIn({ provider, next }: ProviderSignInProps) {
  const [query] = useSearchParams();
  const { mutate, error, isPending } = useMutation({
    mutationFn: async () => api.call(authApi.redeem, { body: authorizationIn(query) }),
    onSuccess: ({ token }) => {
      signedOut.set(null);
      sessionToken.set(token);
    },
  });
  // A code can be redeemed only once.
  const mayRedeem = useRef(query.has('state'));
  useEffect(() => {
    if (mayRedeem.current) mutate();
    mayRedeem.current = false;
  }, [mutate]);

  return (
    <Stack w="full" maxW="22rem" gap="3" mt="5">
      {error && <Notice tone="error">{reasonOf(error)}</Notice>}
      <Button
        size="md"
        variant="solid"
        loading={isPending}
        onClick={() => leaveFor(provider, { next, afresh: error !== null || signedOut.get() !== null })}
      >
        Continue with your work account
      </Button>
    </Stack>
  );
}
