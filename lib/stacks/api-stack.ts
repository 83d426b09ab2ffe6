import { join } from 'node:path';
import { Stack } from 'aws-cdk-lib';
import { HttpMethod, HttpRoute, HttpRouteKey, type IHttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { Construct } from 'constructs';
import { handlerOf } from '#lib/bundle/lambdas.ts';
import { GrantedFunction } from '#lib/constructs/granted-function.ts';
import { permissionsOf, type Resources } from '#lib/constructs/permissions.ts';
import { type Endpoint, gatewayPath, grantsOf } from '#shared/contracts/endpoint.ts';

/** Just inside the gateway's 30 seconds, so that a timeout shows in the function's own log. */
const TIMEOUT_SECONDS = 29;

interface ApiStackProps {
  endpoints: Endpoint[];
  httpApi: IHttpApi;
  resources: Resources;
  /** Where `bundleLambdas` wrote. */
  lambdas: string;
}

/** One area's endpoints, a Lambda and a route each. There is no authorizer: the handlers' wrapper checks tokens. */
export class ApiStack extends Stack {
  constructor(scope: Construct, id: string, { endpoints, httpApi, resources, lambdas }: ApiStackProps) {
    super(scope, id);
    for (const endpoint of endpoints.filter(({ localOnly }) => !localOnly)) {
      const handler = new GrantedFunction(this, endpoint.id.replace('/', '-'), {
        ...permissionsOf(grantsOf(endpoint), resources),
        description: handlerOf(endpoint),
        folder: join(lambdas, handlerOf(endpoint)),
        timeoutSeconds: TIMEOUT_SECONDS,
      });
      // `httpApi.addRoutes` would put the route in the core stack, and so make a cycle.
      new HttpRoute(handler, 'Route', {
        httpApi,
        routeKey: HttpRouteKey.with(gatewayPath(endpoint), HttpMethod[endpoint.method]),
        integration: new HttpLambdaIntegration('Integration', handler.lambda),
      });
    }
  }
}
