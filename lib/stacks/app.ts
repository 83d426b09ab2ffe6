import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { bundleLambdas } from '#lib/bundle/lambdas.ts';
import { stageRunnerImage } from '#lib/bundle/runner-image.ts';
import { areas } from '#shared/contracts/endpoints.ts';
import { ApiStack } from './api-stack.ts';
import { browserBuckets, CoreStack } from './core-stack.ts';
import type { Deployment } from './deployment.ts';
import { RunnerStack } from './runner-stack.ts';
import { SignInStack } from './sign-in-stack.ts';
import { SiteStack } from './site-stack.ts';
import { WatchStack } from './watch-stack.ts';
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

function addStacks(app: App, deployment: Deployment, { lambdas, image, web }: Artifacts) {
  const { storage, httpApi } = new CoreStack(app, deployment);
  const apiUrl = httpApi.apiEndpoint;
  const blobBuckets = browserBuckets.map((name) => storage.buckets[name]);
  const { origin } = new SiteStack(app, deployment, {
    apiUrl,
    socketUrl: storage.socketApi.apiEndpoint,
    blobBuckets,
    web,
  });
  const { oidc } = new SignInStack(app, deployment, origin);
  const { launcher, clusterArn } = new RunnerStack(app, deployment, { apiUrl, image });
  const resources = { ...storage, launcher, origin, oidc, mailFrom: deployment.mailFrom };

  const workers = new WorkersStack(app, deployment, { resources, clusterArn, lambdas });
  for (const [area, endpoints] of Object.entries(areas)) {
    // The workers' stack runs the migrations, which new handlers rely on.
    new ApiStack(app, deployment, { area, endpoints, httpApi, resources, lambdas }).addStackDependency(
      workers,
    );
  }
  const { unqueued, stuckDeliveries } = workers;
  new WatchStack(app, deployment, { httpApi, queues: storage.queues, unqueued, stuckDeliveries });
}

interface SynthesisOptions {
  deployment: Deployment;
  outdir: string;
  /** The built web app. */
  web: string;
}

/** Bundles the code and writes the cloud assembly. Nothing is looked up, so it needs no credentials. */
export async function synthesize({ deployment, outdir, web }: SynthesisOptions) {
  if (!existsSync(join(web, 'index.html'))) {
    throw new Error(`The web app is not built: ${web} has no index.html. Run "npm run build" first.`);
  }
  const app = new App({ outdir, context: featureFlags, analyticsReporting: false });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));

  // CDK copies what it needs into the assembly.
  const scratch = await mkdtemp(join(tmpdir(), 'assay-synth-'));
  try {
    const artifacts = { lambdas: join(scratch, 'lambdas'), image: join(scratch, 'image'), web };
    await bundleLambdas(artifacts.lambdas);
    await stageRunnerImage(artifacts.image);
    addStacks(app, deployment, artifacts);
    return app.synth();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
