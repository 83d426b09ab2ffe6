import { Heading, Image, Stack, Text } from '@chakra-ui/react';
import { Navigate, useSearchParams } from 'react-router';
import { authApi } from '#shared/contracts/auth.ts';
import { useApi } from '#web/api/queries.ts';
import { sessionToken } from '#web/api/session.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { tripUnderWay } from '#web/features/auth/authorization.ts';
import { ProviderSignIn } from '#web/features/auth/provider-sign-in.tsx';
import { UserPicker } from '#web/features/auth/user-picker.tsx';
import { Panel } from '#web/ui/page.tsx';
import { useStore } from '#web/ui/store.ts';
import { useTitle } from '#web/ui/title.ts';

/** `next` comes from a link that anyone could have written, so it may lead only to a page of this app. */
const isOwnPath = (next: string) => /^\/\w/.test(next);

function WayIn({ next }: { next: string }) {
  const provider = useApi(authApi.provider, {});
  return (
    <Loaded query={provider}>
      {({ oidc }) =>
        oidc ? (
          <ProviderSignIn provider={oidc} next={next} />
        ) : (
          <>
            <Text color="fg.muted">This copy runs on your machine. Choose who to work as.</Text>
            <Panel w="full" maxW="26rem" mt="5" bg="bg">
              <UserPicker />
            </Panel>
          </>
        )
      }
    </Loaded>
  );
}

export default function SignInPage() {
  useTitle('Sign in');
  const [query] = useSearchParams();
  const next = (query.has('state') ? tripUnderWay()?.next : query.get('next')) ?? '';
  if (useStore(sessionToken)) return <Navigate to={isOwnPath(next) ? next : paths.home} replace />;
  return (
    <Stack as="main" minH="100dvh" align="center" gap="1" px="4" pt="12vh" pb="10" bg="bg.subtle">
      <Image src="/logo.svg" alt="" boxSize="10" mb="3" />
      <Heading as="h1" size="xl">
        Sign in to Assay
      </Heading>
      <WayIn next={next} />
    </Stack>
  );
}
