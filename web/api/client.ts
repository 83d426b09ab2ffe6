import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { authApi } from '#shared/contracts/auth.ts';
import { createClient } from '#shared/contracts/client.ts';
import { NoResponse, Refusal } from '#shared/domain/common/refusal.ts';
import { attempt } from './second-press.ts';
import { draftKeys, sessionToken, signedOut } from './session.ts';

/** For use inside query and mutation functions, where a 401 ends the session. */
export const api = createClient({ baseUrl: '', token: () => sessionToken.get() ?? undefined, attempt });

/** The status that the server answered with. A lost connection has none. */
export const statusOf = (error: unknown) =>
  error instanceof Refusal && !(error instanceof NoResponse) ? error.status : undefined;

/** Whether the same request may well succeed later. */
export const isTransient = (error: unknown) => error instanceof NoResponse || (statusOf(error) ?? 0) >= 500;

function onError(error: Error) {
  if (statusOf(error) === 401) sessionToken.set(null);
  else if (isTransient(error)) console.warn(error);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // A host on this machine is reachable even when the browser believes itself offline.
    queries: {
      networkMode: 'always',
      staleTime: 5_000,
      retry: (failures, error) => failures < 2 && isTransient(error),
    },
    mutations: { networkMode: 'always' },
  },
});

// One person's records must never be shown to the next.
sessionToken.subscribe(() => queryClient.clear());

/**
 * Ends the session here even when the server can't be told. Drafts go too, as they hold clients' secrets.
 * A session that merely expires leaves them for the next sign-in.
 */
export async function signOut() {
  await api.call(authApi.signOut).catch(onError);
  signedOut.set('yes');
  sessionToken.set(null);
  for (const key of draftKeys()) localStorage.removeItem(key);
}
