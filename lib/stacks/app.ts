import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import { bundleLambdas } from '#lib/bundle/lambdas.ts';
import { stageRunnerImage } from '#lib/bundle/runner-image.ts';
import { areas } from '#shared/contracts/endpoints.ts';
import { Stage } from '#shared/contracts/environment.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import { ApiStack } from './api-stack.ts';
import { browserBuckets, CoreStack } from './core-stack.ts';
import { RunnerStack } from './runner-stack.ts';
import { SiteStack } from './site-stack.ts';
import { WorkersStack } from './workers-stack.ts';

/** Here and not in cdk.json, so that they hold with or without the CDK command line. */
const featureFlags = {
  'aws:cdk:enable-path-metadata': true,
  '@aws-cdk/core:checkSecretUsage': true,
  '@aws-cdk/core:defaultCrossStackReferences': 'strong',
  '@aws-cdk/core:validateAgainstDefaultRules': true,
};

/** The folders that the stacks upload. */
interface Artifacts {
  lambdas: string;
  image: string;
  web: string;
}

function addStacks(app: App, stage: string, { lambdas, image, web }: Artifacts) {
  const named = (part: string) => `assay-${stage}-${part}`;
  const { storage, httpApi } = new CoreStack(app, named('core'), { stage });
  const apiUrl = httpApi.apiEndpoint;
  const { launcher, clusterArn } = new RunnerStack(app, named('runner'), { stage, apiUrl, image });
  const resources = { ...storage, launcher };

  for (const [area, endpoints] of Object.entries(areas)) {
    new ApiStack(app, named(`api-${area}`), { endpoints, httpApi, resources, lambdas });
  }
  new WorkersStack(app, named('workers'), { resources, clusterArn, lambdas });
  const blobBuckets = browserBuckets.map((name) => storage.buckets[name]);
  new SiteStack(app, named('site'), { apiUrl, blobBuckets, web });
}

function stageOf(app: App): string {
  const given: unknown = app.node.tryGetContext('stage') ?? DEFAULT_STAGE;
  const { data, error } = Stage.safeParse(given);
  if (error) throw new Error(`"${given}" can't be the stage. ${error.issues[0]?.message}.`);
  return data;
}

interface SynthesisOptions {
  context: Record<string, string>;
  outdir: string;
  /** The built web app. */
  web: string;
}

/** Bundles the code and writes the cloud assembly. The stacks name no account or region, so nothing is looked up. */
export async function synthesize({ context, outdir, web }: SynthesisOptions) {
  const app = new App({ outdir, context: { ...featureFlags, ...context }, analyticsReporting: false });
  const stage = stageOf(app);
  if (!existsSync(join(web, 'index.html'))) {
    throw new Error(`The web app is not built: ${web} has no index.html. Run "npm run build" first.`);
  }

  // CDK copies what it needs into the assembly.
  const scratch = await mkdtemp(join(tmpdir(), 'assay-synth-'));
  try {
    const artifacts = { lambdas: join(scratch, 'lambdas'), image: join(scratch, 'image'), web };
    await bundleLambdas(artifacts.lambdas);
    await stageRunnerImage(artifacts.image);
    addStacks(app, stage, artifacts);
    return app.synth();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
