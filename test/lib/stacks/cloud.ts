import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { projectRoot } from '#lib/bundle/esbuild.ts';
import { routerFor } from '#lib/local/routes.ts';
import { listen } from '#lib/local/server.ts';
import { gatewayPath } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { startMoto } from '#test/support/moto.ts';
import { readAssembly } from './assembly.ts';
import { provision } from './provision.ts';

/** Lambda's Node runtime, in brief. */
const RUNTIME = `
process.once('message', async ({ handler, event, context }) => {
  const [file, name] = handler.split('.');
  const module = await import(process.cwd() + '/' + file + '.mjs');
  const result = await module[name](event, { ...context, getRemainingTimeInMillis: () => 100000 });
  process.send({ result }, () => process.exit());
});`;

/** A machine unlike Lambda's can't load the bundled Typst binary, so it is lent its own. */
const isLikeLambda = process.platform === 'linux' && process.arch === 'x64';
const ownBinary = isLikeLambda ? {} : { NODE_PATH: join(projectRoot, 'node_modules') };

/** One cold start: a new process in the function's folder, with no environment but `env`. */
function runLambda(cwd, env, request) {
  const stdio = ['ignore', 'pipe', 'pipe', 'ipc'];
  const child = spawn(process.execPath, ['--input-type=module', '--eval', RUNTIME], { cwd, env, stdio });
  return new Promise((resolve, reject) => {
    let [output, reply] = ['', undefined];
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    child.on('message', (message) => (reply = message));
    child.on('error', reject);
    child.on('close', () => {
      if (reply && !/"level":"(WARN|ERROR)"/.test(output)) resolve(reply.result);
      else reject(new Error(`The function failed, or logged a fault:\n${output}`));
    });
    child.send(request);
  });
}

/** The assembly's own bundles, wired together as its templates say, on moto. `outside` resolves further references. */
export async function startCloud(assembly, outside = {}) {
  const moto = await startMoto();
  const sqs = new SQSClient(moto.config);
  const gateway = await listen(0, (request, response) => serve(request, response));
  const deployed = await provision(assembly, moto.config);
  const templates = readAssembly(assembly, {
    ...deployed,
    'core/Api.ApiEndpoint': gateway.origin,
    'site/Distribution.DomainName': 'assay.example.com',
    ...outside,
  });
  const { all, at, functionOf, codeOf } = templates;
  const route = routerFor(endpoints);

  const invoke = (lambda, event) =>
    runLambda(
      codeOf(lambda),
      { ...lambda.Environment.Variables, ...moto.environment, ...ownBinary },
      { handler: lambda.Handler, event, context: { awsRequestId: randomUUID() } },
    );

  async function serve(request, response) {
    const { pathname, search } = new URL(request.url, gateway.origin);
    const rawPath = decodeURIComponent(pathname);
    const { contract, pathParameters } = route(request.method, rawPath);
    const routeKey = `${contract.method} ${gatewayPath(contract)}`;
    const reply = await invoke(
      functionOf(all('ApiGatewayV2::Route').find(({ RouteKey }) => RouteKey === routeKey)),
      {
        version: '2.0',
        routeKey,
        rawPath,
        rawQueryString: search.slice(1),
        headers: request.headers,
        pathParameters,
        body: String(await buffer(request)) || undefined,
        isBase64Encoded: false,
      },
    );
    response.writeHead(reply.statusCode, reply.headers);
    response.end(Buffer.from(reply.body ?? '', reply.isBase64Encoded ? 'base64' : 'utf8'));
  }

  /** Gives a queue's messages to the function that the templates map to it, and says how many it settled. */
  async function deliver(queue) {
    const QueueUrl = deployed[`core/queue-${queue}`];
    const { FunctionName } = all('Lambda::EventSourceMapping').find(
      ({ EventSourceArn }) => EventSourceArn === `<core/queue-${queue}.Arn>`,
    );
    const { Messages = [] } = await sqs.send(
      new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, MessageSystemAttributeNames: ['All'] }),
    );
    for (const { MessageId, Body, Attributes, ReceiptHandle } of Messages) {
      const { batchItemFailures } = await invoke(at('Lambda::Function', FunctionName), {
        Records: [{ messageId: MessageId, body: Body, attributes: Attributes }],
      });
      if (batchItemFailures.length > 0) throw new Error(`The worker of ${queue} failed on ${Body}`);
      await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
    return Messages.length;
  }

  return {
    config: moto.config,
    apiUrl: gateway.origin,
    cluster: deployed['runner/Cluster.Arn'],
    image: templates.images[0].directory,
    deliver,
    environment: moto.environment,
    /** Invokes what CloudFormation would at the end of a deployment. */
    finishDeployment: () =>
      invoke(
        templates.functions().find(({ Description }) => Description === 'events/set-up'),
        {},
      ),
    /** Invokes the target of a worker's rule. */
    fire(worker, event) {
      const { Targets } = all('Events::Rule').find(({ name }) => name === `workers/${worker.id}/Rule`);
      return invoke(at('Lambda::Function', Targets[0].Arn), event);
    },
    stop: () => Promise.all([gateway.close(), moto.stop()]),
  };
}
