import {
  ApiGatewayManagementApiClient,
  type ApiGatewayManagementApiClientConfig,
  DeleteConnectionCommand,
  GoneException,
  PostToConnectionCommand,
} from '@aws-sdk/client-apigatewaymanagementapi';
import type { Sockets } from './sockets.ts';

const unlessGone = (call: Promise<unknown>) =>
  call.then(
    () => true,
    (error: unknown) => (error instanceof GoneException ? false : Promise.reject(error)),
  );

/** The connections of an API Gateway WebSocket API. `endpoint` is its stage's https address. */
export function gatewaySockets(config: ApiGatewayManagementApiClientConfig, endpoint: string): Sockets {
  const client = new ApiGatewayManagementApiClient({ ...config, endpoint });
  return {
    post: (ConnectionId, Data) =>
      unlessGone(client.send(new PostToConnectionCommand({ ConnectionId, Data }))),
    async close(ConnectionId) {
      await unlessGone(client.send(new DeleteConnectionCommand({ ConnectionId })));
    },
  };
}
