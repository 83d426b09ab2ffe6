import { z } from 'zod';
import {
  email,
  keysOf,
  line,
  listOf,
  requiredLine,
  rev,
  timestamp,
  withLegacyNames,
} from '#shared/domain/common/fields.ts';
import { limits } from '#shared/domain/common/limits.ts';
import {
  Project,
  ProjectKind,
  ProjectWithOrigin,
  projectFields,
  stampsOf,
} from '#shared/domain/projects/project.ts';
import { optionOf, ProjectType, projectOptions } from '#shared/domain/projects/project-options.ts';
import { ProjectStatus } from '#shared/domain/projects/project-status.ts';
import { ScopeEdits, ScopeFile } from '#shared/domain/sources/scope.ts';
import { SourceInput } from '#shared/domain/sources/source.ts';
import { endpoint } from './endpoint.ts';
import {
  attachesSources,
  checksSources,
  edits,
  editsFindings,
  enqueues,
  type Grant,
  readsScope,
} from './grants.ts';
import { fields, listQueryWith } from './paging.ts';
import { slackFlag } from './slack.ts';

const legacy = { source: 'sources' };

/** Only a super-admin may set these, to bring old projects in. */
const history = { created: timestamp, pending: Project.shape.pending };

const givenFields = projectFields.extend({ sources: listOf(SourceInput, limits.sourcesPerProject) });

const savesProject = [
  ...checksSources,
  ...attachesSources,
  ...editsFindings,
  ...edits('projects-reports'),
  'get:reports',
  'put:reports',
] satisfies Grant[];

const newProject = givenFields
  .extend({
    ...history,
    pid: z.string().regex(/^[\w-]{1,100}$/, 'Use letters, digits, "-" and "_"'),
    kind: ProjectKind,
  })
  .partial();

export const ProjectCreate = withLegacyNames(
  legacy,
  newProject
    .extend({ ...stampsOf(timestamp), ...history, files: ScopeEdits })
    .partial()
    .required({ name: true })
    .extend(slackFlag),
);
export type ProjectCreate = z.infer<typeof ProjectCreate>;

export const ProjectPatch = withLegacyNames(
  legacy,
  givenFields
    .extend({
      ...history,
      pid: z.string(),
      kind: ProjectKind,
      creatorRemoved: z.boolean(),
      reason: line(2000),
      files: ScopeEdits,
      rev,
    })
    .partial(),
);
export type ProjectPatch = z.infer<typeof ProjectPatch>;

const projectQuery = listQueryWith({
  status: ProjectStatus,
  type: ProjectType,
  kind: ProjectKind,
  created: timestamp,
  updated: timestamp,
  ...Object.fromEntries(['assignees', 'reviewer', 'bd', 'creator'].map((field) => [field, email])),
  ...Object.fromEntries(keysOf(projectOptions.audit).map((field) => [field, optionOf(field)])),
});

/** Whom to ask into an incident: those who answer for the project or client named in `about`, and `people`. */
export const Ask = z.object({ about: line(200), people: listOf(email, 50), message: line(2000) }).partial();

export const projectApi = {
  list: endpoint({
    id: 'project/list',
    summary: 'List the projects and templates that you can see, newest first',
    method: 'GET',
    path: '/api/project/list',
    access: 'staff',
    query: projectQuery,
    response: z.array(Project),
    grants: ['read:clients', 'read:projects'],
  }),
  listIncidents: endpoint({
    id: 'project/list-incidents',
    summary: 'List the incidents that you can see, newest first',
    method: 'GET',
    path: '/api/project/incident/list',
    access: 'staff',
    query: projectQuery,
    response: z.array(Project),
    grants: ['read:clients', 'read:projects'],
  }),
  check: endpoint({
    id: 'project/check',
    summary: 'Say whether a name and an abbreviation are in use, by a project other than `pid`',
    method: 'GET',
    path: '/api/project/check',
    access: 'staff',
    query: z.object({ name: line(200), abbreviation: line(20), pid: line(100) }).partial(),
    response: z.object({ name: z.boolean(), abbreviation: z.boolean() }),
    grants: ['read:projects'],
  }),
  get: endpoint({
    id: 'project/get',
    summary: 'Get a project',
    method: 'GET',
    path: '/api/project/{pid}',
    access: 'project:view',
    query: z.object({ fields: fields.optional() }),
    response: ProjectWithOrigin.extend({
      files: z
        .record(z.string(), ScopeFile)
        .describe('The scope by file id. Given only when `fields` names it.')
        .optional(),
    }),
    grants: readsScope,
  }),
  create: endpoint({
    id: 'project/create',
    summary: "Create a project or a template. It starts with its templates' report text and findings",
    method: 'POST',
    path: '/api/project/create',
    access: 'staff',
    body: ProjectCreate,
    response: Project,
    grants: savesProject,
  }),
  update: endpoint({
    id: 'project/update',
    summary: "Change a project's fields",
    method: 'PATCH',
    path: '/api/project/{pid}/update',
    access: 'project:edit',
    // Its handler refuses, so that a change of status gets the transition table's answer.
    whileDeleted: true,
    body: ProjectPatch,
    response: Project,
    grants: savesProject,
  }),
  ask: endpoint({
    id: 'project/ask',
    summary:
      "Ask the leads of a project that you can't open into an incident, so that they can link it and warn its client",
    method: 'POST',
    path: '/api/project/{pid}/ask',
    access: 'project:edit',
    body: Ask,
    response: z.object({ asked: z.array(z.string()) }),
    grants: [...attachesSources, 'read:clients'],
  }),
  override: endpoint({
    id: 'project/override',
    summary: 'Set a status that the transition table forbids: pause, resume, reopen or restore',
    method: 'POST',
    path: '/api/project/{pid}/override',
    access: 'project:override',
    body: z.object({ status: ProjectStatus, reason: requiredLine(2000) }),
    response: Project,
    grants: attachesSources,
  }),
  fork: endpoint({
    id: 'project/fork',
    summary: 'Copy a project with its sources, scope and findings. The copy is `busy` until they are all in',
    method: 'POST',
    path: '/api/project/{pid}/fork',
    access: 'project:fork',
    body: z.object({ newProject: withLegacyNames(legacy, newProject).optional() }),
    response: ProjectWithOrigin,
    grants: savesProject,
  }),
  delete: endpoint({
    id: 'project/delete',
    summary: 'Delete a project. Deleting a deleted one removes it, and all under it, for good',
    method: 'DELETE',
    path: '/api/project/{pid}/delete',
    access: 'project:delete',
    query: z.object({
      permanent: z
        .stringbool()
        .describe('Which of the two is meant. The other is then never done.')
        .optional(),
    }),
    response: Project,
    grants: [...attachesSources, ...enqueues('batches')],
  }),
};
