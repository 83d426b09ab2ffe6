import { readdirSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { gatewayPath, routesOf } from '#shared/contracts/endpoint.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { queues } from '#shared/contracts/messages.ts';
import { openApiDocument } from '#shared/contracts/openapi.ts';
import { handlerPlaceOf } from '#shared/contracts/subjects.ts';
import { workers } from '#shared/contracts/workers.ts';

const handlersIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.slice(0, -3).replaceAll('\\', '/'))
    .sort();

test('every contract has its handler, and every handler its contract', () => {
  expect(handlersIn('functions/api')).toEqual(
    endpoints
      .map(({ id }) => handlerPlaceOf(id))
      .map(({ subject, file }) => `${subject}/${file}`)
      .sort(),
  );
  expect(handlersIn('functions/events')).toEqual(
    Object.values(workers)
      .map(({ id }) => id)
      .sort(),
  );
});

test('no two endpoints share a route at the gateway', () => {
  const routes = endpoints.flatMap(routesOf).map((contract) => `${contract.method} ${gatewayPath(contract)}`);
  expect(routes).toEqual([...new Set(routes)]);
});

test('every queue has exactly one worker', () => {
  expect(
    Object.values(workers)
      .flatMap(({ trigger }) => trigger.queue ?? [])
      .sort(),
  ).toEqual(queues.toSorted());
});

test('the OpenAPI document is valid, and describes every endpoint', async () => {
  const document = JSON.parse(JSON.stringify(openApiDocument()));
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  expect(Object.values(document.paths).flatMap(Object.keys)).toHaveLength(endpoints.flatMap(routesOf).length);
  const { schema } = document.paths['/api/project/create'].post.requestBody.content['application/json'];
  expect(schema).toMatchObject({
    required: ['name'],
    properties: { type: { enum: ['audit', 'pentest', 'incident'] } },
  });
});
