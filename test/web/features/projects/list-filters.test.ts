import { describe, expect, it } from 'vitest';
import { matches } from '#shared/domain/common/filter-match.ts';
import { newProject } from '#shared/domain/projects/project-rules.ts';
import { conditionOf } from '#web/features/projects/list-filters.ts';

const ME = 'me@example.com';

const project = (name, fields, creator = 'other@example.com') => ({
  ...newProject({ pid: name, name }, creator),
  ...fields,
});

const projects = [
  project('Vault', { client: 'Acme Labs', tags: ['DeFi'], assignees: [ME], bu: ['CS'] }),
  project('Bridge', { status: 'pending', abbreviation: 'LTB', reviewer: ['rosa@example.com'] }, ME),
  project('Portal', { status: 'paused', type: 'pentest', bd: ['rosa@example.com'], bu: ['Shield'] }),
  project('Token', { status: 'delivered', client: 'Acme Labs', assignees: [ME] }),
  project('Gone', { status: 'deleted' }),
  project('Template', { kind: 'template' }),
];

function shown(query) {
  const condition = conditionOf(['eq', 'kind', 'project'], new URLSearchParams(query), ME);
  return projects.filter((each) => matches(each, condition)).map(({ name }) => name);
}

describe("a project list's filters", () => {
  it.each([
    ['', ['Vault', 'Bridge', 'Portal']],
    ['status=nonsense', ['Vault', 'Bridge', 'Portal']],
    ['status=any', ['Vault', 'Bridge', 'Portal', 'Token', 'Gone']],
    ['status=post-audit', ['Bridge', 'Token']],
    ['status=deleted', ['Gone']],
    ['q=ltb', ['Bridge']],
    ['q=+labs+VAULT+&status=any', ['Vault']],
    ['type=pentest', ['Portal']],
    ['unit=CS', ['Vault']],
    ['category=DeFi', ['Vault']],
    ['person=rosa@example.com', ['Bridge', 'Portal']],
    ['mine=1', ['Vault', 'Bridge']],
    ['mine=1&person=rosa@example.com', ['Bridge']],
  ])('?%s shows %j', (query, names) => {
    expect(shown(query)).toEqual(names);
  });

  it('stays within the limit on a filter, whatever is pasted into the search', () => {
    expect(shown({ q: 'vault '.repeat(500), mine: '1' })).toEqual(['Vault']);
  });
});
