import { z } from 'zod';
import type { Queue } from './messages.ts';
import type { Bucket } from './resources.ts';

/*
 * How the stacks tell a Lambda where things are. Every function gets the stage, which names its tables.
 * It gets a bucket's, a queue's or the runner's variables only along with a grant on it.
 */

export const STAGE_VARIABLE = 'ASSAY_STAGE';

/** The site's address, for links in what Assay sends. */
export const ORIGIN_VARIABLE = 'ASSAY_ORIGIN';

/** The sender of all mail, which SES must have verified. */
export const MAIL_FROM_VARIABLE = 'ASSAY_MAIL_FROM';

/** Where functions post to browsers' WebSockets. */
export const SOCKETS_VARIABLE = 'ASSAY_SOCKETS_URL';

/** A stage goes into the names of tables and stacks. */
export const Stage = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,19}$/, 'A stage is up to 20 lower-case letters, digits and "-", a letter first');

/** Holds the bucket's name. */
export const bucketVariable = (bucket: Bucket) => `ASSAY_BUCKET_${bucket.toUpperCase()}`;

/** Holds the queue's URL. */
export const queueVariable = (queue: Queue) => `ASSAY_QUEUE_${queue.toUpperCase()}`;

export const LauncherEnvironment = z.object({
  /** Where runners call back. */
  ASSAY_API_URL: z.url(),
  ASSAY_RUNNER_CLUSTER: z.string(),
  /** A task definition's family, which stands for its newest revision. */
  ASSAY_RUNNER_FAMILY: z.string(),
  /** Ids, joined by commas. */
  ASSAY_RUNNER_SUBNETS: z.string(),
  ASSAY_RUNNER_SECURITY_GROUP: z.string(),
});
export type LauncherEnvironment = z.infer<typeof LauncherEnvironment>;

/** The one container of a runner's task. */
export const RUNNER_CONTAINER = 'runner';

const baseUrl = (standard: string) =>
  z
    .url()
    .overwrite((url) => url.replace(/\/+$/, ''))
    .default(standard);

/** Where the public services are. Set one to go through a mirror, or to a stand-in. */
export const outsideUrlsIn = (environment: Record<string, string | undefined>) =>
  z
    .object({
      ASSAY_GITHUB_API: baseUrl('https://api.github.com'),
      /** Where GitHub redirects for an archive. */
      ASSAY_GITHUB_DOWNLOADS: baseUrl('https://codeload.github.com'),
      ASSAY_GITLAB_API: baseUrl('https://gitlab.com/api/v4'),
      ASSAY_ETHERSCAN_API: baseUrl('https://api.etherscan.io/v2/api'),
      ASSAY_SLACK_API: baseUrl('https://slack.com/api'),
      ASSAY_SOURCIFY_API: baseUrl('https://sourcify.dev/server'),
    })
    .parse(environment);
export type OutsideUrls = ReturnType<typeof outsideUrlsIn>;

/** Assay as a client of an OpenID Connect provider. Its secret, if it has one, is `OIDC_CLIENT_SECRET`. */
export interface OidcClient {
  issuer: string;
  clientId: string;
}

export const oidcVariables = ({ issuer, clientId }: OidcClient) => ({
  ASSAY_OIDC_ISSUER: issuer,
  ASSAY_OIDC_CLIENT_ID: clientId,
});

/** Half a configuration is an error, since on one machine it would leave the picker open. */
export function oidcClientIn(environment: Record<string, string | undefined>): OidcClient | undefined {
  const { ASSAY_OIDC_ISSUER: issuer, ASSAY_OIDC_CLIENT_ID: clientId } = environment;
  if (!issuer && !clientId) return undefined;
  if (!issuer || !clientId)
    throw new Error('Set both ASSAY_OIDC_ISSUER and ASSAY_OIDC_CLIENT_ID, or neither');
  if (!/^(https:\/\/.|http:\/\/(127\.0\.0\.1|localhost)(:|\/|$))/.test(issuer))
    throw new Error('ASSAY_OIDC_ISSUER must be an https:// address');
  return { issuer, clientId };
}

/** Holds the address of the super-admin that a new store starts with. */
export const FIRST_ADMIN_VARIABLE = 'ASSAY_FIRST_ADMIN';
