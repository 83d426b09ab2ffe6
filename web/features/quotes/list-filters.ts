import { keysOf } from '#shared/domain/common/fields.ts';
import { type Condition, minimise } from '#shared/domain/common/filter.ts';
import { groupOf, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';

/** The list's query parameters, bar its view and sort. */
export const filterNames = ['q', 'status', 'person', 'mine'];

export const ANY_STATUS = 'any';

/** More would pass the server's limit on the size of a filter. */
const MOST_WORDS = 12;

const byWord = (word: string) => ['or', ...['name', 'client', 'tags'].map((field) => ['text', field, word])];

const byPerson = (email: string | null) =>
  email ? ['or', ['eq', 'requestor', email], ['contains', 'assignees', email]] : undefined;

/** A status, or a group. The status `archived` is in no group, but is shown with those that are over. */
function byStatus(choice: string | null) {
  const statuses = keysOf(quoteStatuses).filter((status) =>
    [status, groupOf(status) ?? 'Archived'].some((name) => name === choice),
  );
  return statuses.length > 0 ? ['in', 'status', statuses] : undefined;
}

/** What the server should keep of the list, given the URL and the user's address. */
export const conditionOf = (params: URLSearchParams, me: string): Condition | undefined =>
  minimise([
    'and',
    byStatus(params.get('status')),
    ...(params.get('q')?.match(/\S+/g) ?? []).slice(0, MOST_WORDS).map(byWord),
    byPerson(params.get('person')),
    byPerson(params.get('mine') && me),
  ]);
