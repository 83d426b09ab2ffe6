import { z } from 'zod';
import type { Queue } from './messages.ts';
import type { Bucket } from './resources.ts';

/*
 * How the stacks tell a Lambda where things are. Every function gets the stage, which names its tables.
 * It gets a bucket's, a queue's or the runner's variables only along with a grant on it.
 */

export const STAGE_VARIABLE = 'ASSAY_STAGE';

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
export const OutsideUrls = z.object({
  ASSAY_GITHUB_API: baseUrl('https://api.github.com'),
  /** Where GitHub redirects for an archive. */
  ASSAY_GITHUB_DOWNLOADS: baseUrl('https://codeload.github.com'),
  ASSAY_GITLAB_API: baseUrl('https://gitlab.com/api/v4'),
  ASSAY_ETHERSCAN_API: baseUrl('https://api.etherscan.io/v2/api'),
  ASSAY_SOURCIFY_API: baseUrl('https://sourcify.dev/server'),
});
export type OutsideUrls = z.infer<typeof OutsideUrls>;
