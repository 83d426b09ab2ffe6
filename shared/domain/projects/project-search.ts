import type { Condition } from '#shared/domain/common/filter.ts';

const SEARCHED = ['name', 'abbreviation', 'client', 'tags'];

/** More would pass the server's limit on the size of a filter. */
const MOST_WORDS = 12;

/** The conditions on which a project has every word of `text`. */
export const byWords = (text: string): Condition[] =>
  (text.match(/\S+/g) ?? [])
    .slice(0, MOST_WORDS)
    .map((word) => ['or', ...SEARCHED.map((field): Condition => ['text', field, word])]);
