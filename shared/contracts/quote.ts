import { z } from 'zod';
import {
  calendarDate,
  clearedByNull,
  email,
  line,
  listOf,
  requiredLine,
  rev,
  timestamp,
  withLegacyNames,
} from '#shared/domain/common/fields.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { Project, projectFields } from '#shared/domain/projects/project.ts';
import { optionOf, ProjectType } from '#shared/domain/projects/project-options.ts';
import { Quote, quoteFields } from '#shared/domain/quotes/quote.ts';
import { QuoteStatus } from '#shared/domain/quotes/quote-status.ts';
import { SourceInput } from '#shared/domain/sources/source.ts';
import { endpoint } from './endpoint.ts';
import { attachesSources, checksSources, readsScope } from './grants.ts';
import { fields, listQueryWith } from './paging.ts';
import { slackFlag } from './slack.ts';

const legacy = { source: 'sources' };

const givenFields = quoteFields.extend({ sources: listOf(SourceInput, limits.sourcesPerProject) });

export const QuoteCreate = withLegacyNames(
  legacy,
  givenFields
    .extend({
      qid: z.string().regex(/^[\w-]{1,100}$/, 'Use letters, digits, "-" and "_"'),
      requotes: listOf(requiredLine(100), 8),
      /** Why a quote that the client has signed is replaced. */
      reason: line(2000),
      /** Only a super-admin may set this, to bring old quotes in. */
      created: timestamp,
      ...slackFlag,
    })
    .partial()
    .required({ name: true }),
);
export type QuoteCreate = z.infer<typeof QuoteCreate>;

export const QuotePatch = withLegacyNames(
  legacy,
  givenFields.extend({ qid: z.string(), reason: line(2000), rev }).partial(),
);
export type QuotePatch = z.infer<typeof QuotePatch>;

/** Where the project is to differ from its quote. */
export const Staffing = clearedByNull(
  projectFields.pick({ assignees: true, reviewer: true, schedule: true, days: true }).partial(),
);
export type Staffing = z.infer<typeof Staffing>;

const quoteQuery = listQueryWith({
  status: QuoteStatus,
  type: ProjectType,
  deadline: calendarDate,
  tags: optionOf('tags'),
  ...Object.fromEntries(['created', 'updated', 'attended'].map((field) => [field, timestamp])),
  ...Object.fromEntries(['assignees', 'requestor', 'creator'].map((field) => [field, email])),
}).extend({ open: z.stringbool().describe('Leave the closed quotes out, without reading them.').optional() });

export const QuoteEstimate = z.object({
  lines: z.object({
    total: z.int(),
    inScope: z.int(),
    /** Those in scope that come from known libraries, and from earlier or base projects. */
    library: z.int().optional(),
    earlier: z.int().optional(),
    /** Null until copies have been looked for. */
    new: z.int().nullable(),
    /** What the suggestion rests on. */
    weighted: z.int(),
    counting: z.boolean(),
  }),
  suggestion: z
    .object({ min: z.int(), max: z.int(), linesPerDay: z.int(), basis: z.enum(['comparables', 'default']) })
    .nullable(),
  /** Of a project that the viewer can't open, only `loc` and `days`. */
  comparables: z.array(
    Project.pick({ pid: true, name: true, tags: true }).partial().extend({ loc: z.int(), days: z.number() }),
  ),
  /** For the quote's own estimation, or else the suggested one. No `slot` is free within a year if it is absent. */
  start: z
    .object({
      auditors: z.int(),
      days: z.number(),
      slot: z.object({ from: z.string(), to: z.string(), people: z.array(z.string()) }).optional(),
    })
    .nullable(),
});
export type QuoteEstimate = z.infer<typeof QuoteEstimate>;

export const quoteApi = {
  list: endpoint({
    id: 'quote/list',
    summary: 'List the quotes that you can see, newest first',
    method: 'GET',
    path: '/api/quote/list',
    access: 'staff',
    query: quoteQuery,
    response: z.array(Quote),
    grants: ['read:clients', 'read:quotes'],
  }),
  get: endpoint({
    id: 'quote/get',
    summary: 'Get a quote',
    method: 'GET',
    path: '/api/quote/{qid}',
    access: 'quote:view',
    query: z.object({ fields: fields.optional() }),
    response: Quote,
    grants: [],
  }),
  estimate: endpoint({
    id: 'quote/estimate',
    summary: "Get a quote's new lines, a range of days from delivered projects, and the earliest start",
    method: 'GET',
    path: '/api/quote/{qid}/estimate',
    access: 'quote:view',
    query: z.object({ auditors: z.coerce.number().int().min(1).max(100).optional() }),
    response: QuoteEstimate,
    grants: [...readsScope, 'read:tasks', 'get:results'],
  }),
  create: endpoint({
    id: 'quote/create',
    summary:
      'Request a quote. Its repositories are fetched and counted, and the open quotes in `requotes` are archived',
    method: 'POST',
    path: '/api/quote/create',
    access: 'staff',
    body: QuoteCreate,
    response: Quote,
    grants: [...checksSources, ...attachesSources],
  }),
  update: endpoint({
    id: 'quote/update',
    summary: "Change a quote's fields",
    method: 'PATCH',
    path: '/api/quote/{qid}/update',
    access: 'quote:edit',
    body: QuotePatch,
    response: Quote,
    grants: [...checksSources, ...attachesSources],
  }),
  override: endpoint({
    id: 'quote/override',
    summary: 'Set a status that the transition table forbids, as to reopen a quote',
    method: 'POST',
    path: '/api/quote/{qid}/override',
    access: 'quote:override',
    body: z.object({ status: QuoteStatus, reason: requiredLine(2000) }),
    response: Quote,
    grants: attachesSources,
  }),
  convert: endpoint({
    id: 'quote/convert',
    summary: 'Turn an onboarded quote into a scheduled project. A repeat returns the same project',
    method: 'POST',
    path: '/api/quote/{qid}/convert',
    access: 'quote:edit',
    body: Staffing,
    response: Project,
    grants: attachesSources,
  }),
};
