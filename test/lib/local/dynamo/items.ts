import { paginateQuery } from '@aws-sdk/client-dynamodb';

export const TableName = 'tasks-dev';

/** An item whose attributes are all strings. */
export const itemOf = (attributes: Record<string, string>) =>
  Object.fromEntries(Object.entries(attributes).map(([name, S]) => [name, { S }]));

/** Every page of one partition, of the table or of the index that `input` names. */
export async function pagesOf(client, partition: string, input = {}) {
  const query = {
    TableName,
    KeyConditionExpression: `${input.IndexName ?? ''}pk = :partition`,
    ExpressionAttributeValues: { ':partition': { S: partition } },
    ...input,
  };
  const pages = [];
  for await (const page of paginateQuery({ client }, query)) pages.push(page.Items);
  return pages;
}

export const itemsOf = async (client, partition: string, input = {}) =>
  (await pagesOf(client, partition, input)).flat();
