import { keysOf } from '#shared/domain/common/fields.ts';
import { type Condition, minimise } from '#shared/domain/common/filter.ts';
import { byWords } from '#shared/domain/projects/project-search.ts';
import { ProjectStatus, statusGroups } from '#shared/domain/projects/project-status.ts';

/** A list's query parameters, bar its sort. */
export const filterNames = ['q', 'status', 'stage', 'type', 'unit', 'person', 'category', 'mine'] as const;
export type FilterName = (typeof filterNames)[number];

export const ANY_STATUS = 'any';

/** Without a choice, or with an unknown one, closed projects stay out of the way. */
function byStatus(choice: string | null): Condition | undefined {
  if (choice === ANY_STATUS) return undefined;
  const group = keysOf(statusGroups).find((name) => name === choice);
  if (group) return ['in', 'status', statusGroups[group]];
  const status = ProjectStatus.safeParse(choice).data;
  return status ? ['eq', 'status', status] : ['not', ['in', 'status', statusGroups.closed]];
}

const byMember = (email: string) => [
  'or',
  ...['assignees', 'reviewer', 'bd'].map((role) => ['contains', role, email]),
];

/** What the server should keep of the list that `base` defines, given the URL and the user's address. */
export function conditionOf(base: Condition, params: URLSearchParams, me: string): Condition | undefined {
  const by = (name: FilterName, condition: (value: string) => unknown) => {
    const value = params.get(name);
    return value ? condition(value) : undefined;
  };
  return minimise([
    'and',
    base,
    byStatus(params.get('status')),
    ...byWords(params.get('q') ?? ''),
    by('stage', (stage) => ['eq', 'stage', stage]),
    by('type', (type) => ['eq', 'type', type]),
    by('unit', (unit) => ['contains', 'bu', unit]),
    by('category', (tag) => ['contains', 'tags', tag]),
    by('person', byMember),
    by('mine', () => [...byMember(me), ['eq', 'creator', me]]),
  ]);
}
