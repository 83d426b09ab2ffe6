import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { type Endpoint, grantsOf } from '#shared/contracts/endpoint.ts';
import type { Grant } from '#shared/contracts/grants.ts';
import { handlerPlaceOf } from '#shared/contracts/subjects.ts';
import type { Worker } from '#shared/contracts/workers.ts';
import { withGrants } from './grants.ts';

interface HandlerModule {
  handler(event: unknown, context: object): Promise<unknown>;
}

// Handlers are found by path, as CDK finds them. The bundler follows such imports only when they are relative.
const endpointModule = (subject: string, file: string): Promise<HandlerModule> =>
  import(`../../functions/api/${subject}/${file}.ts`);
const workerModule = (id: string): Promise<HandlerModule> => import(`../../functions/events/${id}.ts`);

const invoke = (host: Host, grants: readonly Grant[], { handler }: HandlerModule, event: unknown) =>
  withGrants(host, grants, (granted) => handler(event, { awsRequestId: randomUUID(), host: granted }));

/** Calls an endpoint's handler as Lambda would, with only its contract's grants. */
export async function invokeEndpoint(host: Host, contract: Endpoint, event: unknown): Promise<unknown> {
  const { subject, file } = handlerPlaceOf(contract.id);
  return invoke(host, grantsOf(contract), await endpointModule(subject, file), event);
}

export const invokeWorker = async (host: Host, worker: Worker, event: unknown): Promise<unknown> =>
  invoke(host, worker.grants, await workerModule(worker.id), event);
