import { chakra, Span, Stack } from '@chakra-ui/react';
import { authApi } from '#shared/contracts/auth.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useApi } from '#web/api/queries.ts';
import { sessionToken } from '#web/api/session.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Avatar } from '#web/components/people/person.tsx';

const Choice = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '3',
    px: '3',
    py: '2',
    borderRadius: 'l2',
    textAlign: 'start',
    cursor: 'pointer',
    _hover: { bg: 'bg.muted' },
  },
});

/** The local host's way in, which has no passwords. */
export function UserPicker() {
  const users = useApi(authApi.pickerUsers, {});
  const signIn = useApiMutation(authApi.signIn, {
    failure: 'Sign-in Failed',
    onSuccess: ({ token }) => sessionToken.set(token),
  });
  return (
    <Loaded query={users}>
      {(people) => (
        <Stack gap="0" p="1.5">
          {people.map(({ email, name, role, unit }) => (
            <Choice
              key={email}
              disabled={signIn.isPending}
              onClick={() => signIn.mutate({ body: { email } })}
            >
              <Avatar name={name} size="8" />
              <Span flex="1" minW="0">
                <Span display="block" fontWeight="medium" truncate>
                  {name}
                </Span>{' '}
                <Span display="block" textStyle="xs" color="fg.muted" truncate>
                  {email}
                </Span>
              </Span>
              <Span textStyle="xs" color="fg.muted">
                {[role, unit].filter(Boolean).join(' · ')}
              </Span>
            </Choice>
          ))}
        </Stack>
      )}
    </Loaded>
  );
}
