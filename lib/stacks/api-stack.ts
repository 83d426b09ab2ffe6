import { join } from 'node:path';
import { HttpMethod, HttpRoute, HttpRouteKey, type IHttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { Construct } from 'constructs';
import { handlerOf } from '#lib/bundle/lambdas.ts';
import { accept } from '#lib/constructs/exceptions.ts';
import { GrantedFunction } from '#lib/constructs/granted-function.ts';
import { Part, type Target } from '#lib/constructs/part.ts';
import { permissionsOf, type Resources } from '#lib/constructs/permissions.ts';
import { type Endpoint, gatewayPath, grantsOf, routesOf } from '#shared/contracts/endpoint.ts';

/** Just inside the gateway's 30 seconds, so that a timeout shows in the function's own log. */
const TIMEOUT_SECONDS = 29;

interface ApiStackProps {
  area: string;
  endpoints: Endpoint[];
  httpApi: IHttpApi;
  resources: Resources;
  /** Where `bundleLambdas` wrote. */
  lambdas: string;
}

/** One area's endpoints, a Lambda and a route each. */
export class ApiStack extends Part {
  constructor(
    scope: Construct,
    target: Target,
    { area, endpoints, httpApi, resources, lambdas }: ApiStackProps,
  ) {
    super(scope, `api-${area}`, target);
    accept(
      this,
      'APIG4',
      "The handlers' wrapper checks each token against the store, so that a lock-out holds at once",
    );
    let previous: HttpRoute | undefined;
    for (const endpoint of endpoints.filter(({ localOnly }) => !localOnly)) {
      const handler = new GrantedFunction(this, endpoint.id.replace('/', '-'), {
        ...permissionsOf(grantsOf(endpoint), resources),
        description: handlerOf(endpoint),
        folder: join(lambdas, handlerOf(endpoint)),
        timeoutSeconds: TIMEOUT_SECONDS,
      });
      // `httpApi.addRoutes` would put the route in the core stack, and so make a cycle.
      for (const route of routesOf(endpoint)) {
        const next = new HttpRoute(handler, route === endpoint ? 'Route' : 'QuoteRoute', {
          httpApi,
          routeKey: HttpRouteKey.with(gatewayPath(route), HttpMethod[route.method]),
          integration: new HttpLambdaIntegration('Integration', handler.lambda),
        });
        // API Gateway makes one change to an API at a time, and refuses those that overlap too often.
        if (previous) next.node.addDependency(previous);
        previous = next;
      }
    }
  }
}
