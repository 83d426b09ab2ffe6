import { Duration } from 'aws-cdk-lib';
import { type IWebSocketApi, WebSocketRoute, WebSocketStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { WebSocketLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { FilterCriteria, FilterRule, StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { followedRows, LIVE_STAGE } from '#shared/contracts/live.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { accept } from './exceptions.ts';
import type { GrantedFunction } from './granted-function.ts';
import { allow, type Resources } from './permissions.ts';

/** Gives a function each message and the end of each connection. The stage is here, as it can't deploy without routes. */
export function routeSockets(handler: GrantedFunction, webSocketApi: IWebSocketApi): void {
  const route = (id: string, routeKey: string) =>
    new WebSocketRoute(handler, id, {
      webSocketApi,
      routeKey,
      integration: new WebSocketLambdaIntegration('Integration', handler.lambda),
    });
  const [message, end] = [route('Message', '$default'), route('End', '$disconnect')];
  end.node.addDependency(message);
  new WebSocketStage(handler, 'Stage', {
    webSocketApi,
    stageName: LIVE_STAGE,
    autoDeploy: true,
  }).node.addDependency(end);
  accept(
    handler,
    'APIG4',
    'A socket is sent nothing until it shows a token, which is checked again at every message',
  );
  accept(
    handler,
    'APIG1',
    "A WebSocket API's access log needs a role on the whole account. Every edit is a call to the HTTP API, which logs it",
  );
}

const streamsIn = ({ tables }: Resources) =>
  keysOf(followedRows).map((table) => ({ table, arn: tables[table].tableStreamArn ?? '' }));

export const readStreams = (resources: Resources) =>
  allow(
    ['dynamodb:DescribeStream', 'dynamodb:GetRecords', 'dynamodb:GetShardIterator', 'dynamodb:ListStreams'],
    streamsIn(resources).map(({ arn }) => arn),
  );

/** Gives a function the keys of the rows that open screens follow. Old news is of no use, so it is dropped. */
export function followTables(handler: GrantedFunction, resources: Resources): void {
  for (const { table, arn } of streamsIn(resources)) {
    const S = Object.keys(followedRows[table]).flatMap((prefix) => FilterRule.beginsWith(prefix));
    handler.lambda.addEventSourceMapping(table, {
      eventSourceArn: arn,
      startingPosition: StartingPosition.LATEST,
      batchSize: 1000,
      retryAttempts: 2,
      maxRecordAge: Duration.minutes(1),
      filters: [FilterCriteria.filter({ dynamodb: { Keys: { sk: { S } } } })],
    });
  }
}
