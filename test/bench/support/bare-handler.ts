// The least that a handler on this stack can be, as the yardstick of `cold-start`. It is imported and never called.
import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';
import middy from '@middy/core';
import { z } from 'zod';

const Params = z.object({ id: z.string() });
let client: DynamoDBClient;

export const handler = middy().handler(async ({ pathParameters }) => {
  const Key = { pk: { S: Params.parse(pathParameters).id } };
  client ??= new DynamoDBClient();
  const { Item } = await client.send(new GetItemCommand({ TableName: 'things', Key }));
  return { statusCode: 200, body: JSON.stringify(Item) };
});
