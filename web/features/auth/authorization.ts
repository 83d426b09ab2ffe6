import { calculatePKCECodeChallenge, randomNonce, randomPKCECodeVerifier, randomState } from 'openid-client';
import { z } from 'zod';

/** A trip to the provider, which only the tab that began it can finish. */
const Trip = z.object({ state: z.string(), verifier: z.string(), nonce: z.string(), next: z.string() });
const KEY = 'assay.sign-in';

const redirectUri = () => `${location.origin}/signin`;

/** Begins the code flow with PKCE. `afresh` asks the provider not to reuse its own session. */
export async function leaveFor(
  { clientId, authorizationUrl }: { clientId: string; authorizationUrl: string },
  { next, afresh }: { next: string; afresh: boolean },
) {
  const trip = { state: randomState(), verifier: randomPKCECodeVerifier(), nonce: randomNonce(), next };
  sessionStorage.setItem(KEY, JSON.stringify(trip));
  const url = new URL(authorizationUrl);
  const parameters = {
    response_type: 'code',
    scope: 'openid email profile',
    client_id: clientId,
    redirect_uri: redirectUri(),
    state: trip.state,
    nonce: trip.nonce,
    code_challenge: await calculatePKCECodeChallenge(trip.verifier),
    code_challenge_method: 'S256',
    ...(afresh && { prompt: 'login' }),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  location.assign(url);
}

export function tripUnderWay() {
  return Trip.safeParse(JSON.parse(sessionStorage.getItem(KEY) ?? 'null')).data;
}

/** What to redeem, out of the query that the provider came back with. */
export function authorizationIn(query: URLSearchParams) {
  const trip = tripUnderWay();
  if (!trip || trip.state !== query.get('state')) throw new Error('The sign-in was not begun in this tab');
  const code = query.get('code');
  if (!code)
    throw new Error(query.get('error_description') ?? query.get('error') ?? 'The provider sent no code');
  return { code, verifier: trip.verifier, nonce: trip.nonce, redirectUri: redirectUri() };
}
