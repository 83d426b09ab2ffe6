import * as openid from 'openid-client';
import { z } from 'zod';
import type { OidcClient } from '#shared/contracts/environment.ts';
import { email } from '#shared/domain/common/fields.ts';
import { messageOf, unauthenticated } from '#shared/domain/common/refusal.ts';
import { Unavailable } from './outside.ts';

const NAME = 'The sign-in provider';

async function discover({ issuer, clientId }: OidcClient, secret?: string) {
  const address = new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  // `oidcClientIn` admits plain HTTP on loopback only.
  const insecure = address.protocol === 'http:' ? [openid.allowInsecureRequests] : [];
  const execute = [openid.enableNonRepudiationChecks, ...insecure];
  return openid
    .discovery(address, clientId, secret, undefined, { timeout: 10, execute })
    .catch((error: unknown) => {
      throw new Unavailable(`${NAME} gave no OpenID configuration at ${issuer}: ${messageOf(error)}`);
    });
}

/** Where the browser goes to sign in. */
export async function authorizationUrlOf(client: OidcClient): Promise<string> {
  const { data } = z
    .url({ protocol: /^https?$/ })
    .safeParse((await discover(client)).serverMetadata().authorization_endpoint);
  if (!data) throw new Unavailable(`${NAME} names no web address at which to sign in`);
  return data;
}

/** What the browser brings back from the provider, and what it made up before it went there. */
export interface Authorization {
  code: string;
  verifier: string;
  nonce: string;
  redirectUri: string;
}

const FailedCheck = z.object({ claim: z.string() }).partial().catch({});

function refusalOf(error: unknown) {
  if (error instanceof openid.ResponseBodyError)
    return unauthenticated(`${NAME} turned the sign-in down (${error.error})`);
  if (
    !(error instanceof openid.ClientError) ||
    !(error.cause instanceof Error) ||
    error.code === 'OAUTH_TIMEOUT'
  )
    return new Unavailable(`${NAME} did not answer properly: ${messageOf(error)}`);
  const { claim } = FailedCheck.parse(error.cause.cause);
  if (claim === 'exp') return unauthenticated('The sign-in has expired. Try again');
  if (claim === 'nonce') return unauthenticated('The sign-in was begun in another browser');
  if (claim) return unauthenticated(`The sign-in was not meant for Assay: its "${claim}" is wrong`);
  return unauthenticated(
    `The sign-in is malformed, or lacks the provider's signature: ${error.cause.message}`,
  );
}

const Claims = z.object({
  email,
  // Cognito passes a federated provider's answer on as a string.
  email_verified: z.literal([true, 'true']),
  name: z.string().trim().optional().catch(undefined),
});

/** Redeems an authorization code, and gives the person that the provider vouches for. */
export async function identify(client: OidcClient, secret: string | undefined, given: Authorization) {
  const provider = await discover(client, secret || undefined);
  // The browser has checked `state`. Assay has one provider, so `iss` can name no other.
  const returned = new URL(given.redirectUri);
  returned.search = `${new URLSearchParams({ code: given.code, iss: provider.serverMetadata().issuer })}`;
  const tokens = await openid
    .authorizationCodeGrant(provider, returned, {
      pkceCodeVerifier: given.verifier,
      expectedNonce: given.nonce,
    })
    .catch((error: unknown) => {
      throw refusalOf(error);
    });

  const { data } = Claims.safeParse(tokens.claims());
  if (!data) throw unauthenticated(`${NAME} has not verified an e-mail address for this account`);
  return { email: data.email, name: data.name };
}
