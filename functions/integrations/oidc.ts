import { createRemoteJWKSet, errors, jwtVerify } from 'jose';
import { z } from 'zod';
import type { OidcClient } from '#shared/contracts/environment.ts';
import { email } from '#shared/domain/common/fields.ts';
import { unauthenticated } from '#shared/domain/common/refusal.ts';
import { getJson, jsonIn, Unavailable } from './outside.ts';

const NAME = 'The sign-in provider';
const ASK_MS = 10_000;
const CLOCK_TOLERANCE_SECONDS = 30;

const Provider = z.object({
  issuer: z.string(),
  authorization_endpoint: z.url({ protocol: /^https?$/ }),
  token_endpoint: z.url(),
  jwks_uri: z.url(),
});

export async function discover({ issuer }: OidcClient) {
  const service = { name: NAME, base: issuer.replace(/\/$/, '') };
  const answer = await getJson(service, '/.well-known/openid-configuration', Provider);
  if (!answer) throw new Unavailable(`${NAME} has no OpenID configuration at ${issuer}`);
  return answer.body;
}

/** What the browser brings back from the provider, and what it made up before it went there. */
export interface Authorization {
  code: string;
  verifier: string;
  nonce: string;
  redirectUri: string;
}

const TokenAnswer = z.object({ id_token: z.string(), error: z.string() }).partial().catch({});

async function redeem(endpoint: string, form: Record<string, string>): Promise<string> {
  const response = await fetch(endpoint, {
    method: 'POST',
    body: new URLSearchParams({ grant_type: 'authorization_code', ...form }),
    redirect: 'error',
    signal: AbortSignal.timeout(ASK_MS),
  }).catch(() => undefined);
  if (!response || response.status >= 500) throw new Unavailable(`${NAME} did not answer`);
  const { id_token, error = 'no ID token' } = TokenAnswer.parse(jsonIn(await response.text()));
  if (!id_token) throw unauthenticated(`${NAME} turned the sign-in down (${error})`);
  return id_token;
}

function refusalOf(error: unknown) {
  if (error instanceof errors.JWTExpired) return unauthenticated('The sign-in has expired. Try again');
  if (error instanceof errors.JWTClaimValidationFailed)
    return unauthenticated(`The sign-in was not meant for Assay: its "${error.claim}" is wrong`);
  if (error instanceof errors.JOSEError && !(error instanceof errors.JWKSTimeout))
    return unauthenticated("The sign-in does not carry the provider's signature");
  return new Unavailable(`${NAME} did not send its keys`);
}

const Claims = z.object({
  email,
  // Cognito passes a federated provider's answer on as a string.
  email_verified: z.literal([true, 'true']),
  name: z.string().trim().optional().catch(undefined),
});

/** Redeems an authorization code, and gives the person that the provider vouches for. */
export async function identify(client: OidcClient, secret: string | undefined, given: Authorization) {
  const provider = await discover(client);
  const idToken = await redeem(provider.token_endpoint, {
    client_id: client.clientId,
    ...(secret && { client_secret: secret }),
    code: given.code,
    code_verifier: given.verifier,
    redirect_uri: given.redirectUri,
  });
  const { payload } = await jwtVerify(idToken, createRemoteJWKSet(new URL(provider.jwks_uri)), {
    issuer: provider.issuer,
    audience: client.clientId,
    requiredClaims: ['exp'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  }).catch((error: unknown) => {
    throw refusalOf(error);
  });
  if (payload.nonce !== given.nonce) throw unauthenticated('The sign-in was begun in another browser');

  const { data } = Claims.safeParse(payload);
  if (!data) throw unauthenticated(`${NAME} has not verified an e-mail address for this account`);
  return { email: data.email, name: data.name };
}
