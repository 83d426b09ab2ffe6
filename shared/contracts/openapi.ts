import { z } from 'zod';
import { Activity } from '#shared/domain/activity/activity.ts';
import { Finding } from '#shared/domain/findings/finding.ts';
import { Project } from '#shared/domain/projects/project.ts';
import { Quote } from '#shared/domain/quotes/quote.ts';
import { Task } from '#shared/domain/tasks/task.ts';
import { type Access, type Endpoint, routesOf, segmentsOf, takesKey } from './endpoint.ts';
import { endpoints } from './endpoints.ts';

/** The large records, which responses refer to by name. */
const named = new Map<unknown, string>(
  Object.entries({ Project, Quote, Finding, Task, Activity }).map(([name, schema]) => [schema, name]),
);

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.JSONSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return json;
}

function responseSchemaOf(schema: z.ZodType): object {
  if (named.has(schema)) return { $ref: `#/components/schemas/${named.get(schema)}` };
  if (schema instanceof z.ZodArray)
    return { type: 'array', items: responseSchemaOf(schema.element as z.ZodType) };
  return jsonSchemaOf(schema, 'output');
}

const asJson = (schema: object) => ({ content: { 'application/json': { schema } } });
const asText = (schema: object) => ({ content: { 'text/plain': { schema } } });

const idempotencyKey = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description: 'A call that repeats your key within a day changes nothing, and gets the first answer',
  schema: { type: 'string', maxLength: 255 },
};

function parametersOf(contract: Endpoint) {
  const { path, query } = contract;
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query, 'input') : {};
  return [
    ...segmentsOf(path)
      .filter((part) => typeof part !== 'string')
      .map(({ name }) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    ...(takesKey(contract) ? [idempotencyKey] : []),
  ];
}

function responsesOf({ response, query }: Endpoint) {
  if (!response) return { 204: { description: 'Done' } };
  if (response === 'file')
    return { 202: { description: 'Still being made' }, 302: { description: 'To the file' } };
  const isPaged = query instanceof z.ZodObject && 'cursor' in query.shape;
  const cursor = { description: 'Present while there is more to read', schema: { type: 'string' } };
  return {
    200: {
      description: 'Done',
      ...asJson(responseSchemaOf(response)),
      ...(isPaged && { headers: { 'X-Next-Cursor': cursor } }),
    },
  };
}

function describeAccess(access: Access): string {
  const [subject, action] = access.split(':');
  const holder = subject === 'project' || subject === 'quote' ? subject : 'project or quote';
  if (action) return `Needs the "${action}" right on the ${subject === 'task' ? "task's " : ''}${holder}.`;
  return `Access: ${subject}.`;
}

const operationOf = (contract: Endpoint) => ({
  operationId:
    contract.id.replace(/[/-](\w)/g, (_, letter: string) => letter.toUpperCase()) +
    (contract.path === contract.quotePath ? 'OfQuote' : ''),
  tags: [contract.id.split('/')[0]],
  summary: contract.summary,
  description: `${describeAccess(contract.access)}${contract.localOnly ? ' On the local host only.' : ''}`,
  security: contract.access === 'public' ? [] : [{ bearer: [] }],
  parameters: parametersOf(contract),
  ...(contract.body && {
    requestBody: {
      required: true,
      ...(contract.textBody ? asText : asJson)(jsonSchemaOf(contract.body, 'input')),
    },
  }),
  responses: { ...responsesOf(contract), '4XX': { $ref: '#/components/responses/Refusal' } },
});

/** The API as OpenAPI 3.1, derived from the contracts. */
export function openApiDocument() {
  const paths: Record<string, Record<string, object>> = {};
  for (const contract of endpoints.flatMap(routesOf)) {
    const path = contract.path.replace('+}', '}');
    paths[path] = { ...paths[path], [contract.method.toLowerCase()]: operationOf(contract) };
  }
  const refusal = jsonSchemaOf(z.looseObject({ reason: z.string() }), 'output');
  return {
    openapi: '3.1.0',
    info: { title: 'Assay', version: '1' },
    paths,
    components: {
      schemas: Object.fromEntries(
        [...named].map(([schema, name]) => [name, jsonSchemaOf(schema as z.ZodType, 'output')]),
      ),
      responses: {
        Refusal: { description: 'The caller is at fault, and nothing has changed', ...asJson(refusal) },
      },
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}
