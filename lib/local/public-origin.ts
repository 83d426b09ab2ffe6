import { z } from 'zod';
import type { OidcClient } from '#shared/contracts/environment.ts';

/** The address at which a proxy on this machine serves Assay to others, if there is one. */
export function publicOriginIn({ ASSAY_ORIGIN }: NodeJS.ProcessEnv, oidc: OidcClient | undefined) {
  if (!ASSAY_ORIGIN) return undefined;
  if (!oidc) {
    throw new Error(
      'ASSAY_ORIGIN needs a sign-in provider, since the picker has no passwords. Set ASSAY_OIDC_ISSUER and ASSAY_OIDC_CLIENT_ID',
    );
  }
  if (!z.url({ protocol: /^https$/ }).safeParse(ASSAY_ORIGIN).success)
    throw new Error('ASSAY_ORIGIN must be an https:// address');
  return new URL(ASSAY_ORIGIN).origin;
}
