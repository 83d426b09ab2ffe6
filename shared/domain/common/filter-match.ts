import { isRecord } from './fields.ts';
import { type Condition, typeNames } from './filter.ts';
import { isSame } from './merge.ts';
import { searchable } from './search-text.ts';

/** Follows a dotted path such as `triage.status`. */
const valueAt = (record: unknown, field: string) =>
  field
    .split('.')
    .reduce<unknown>(
      (parent, key) =>
        typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
          ? Reflect.get(parent, key)
          : undefined,
      record,
    );

/** Only two numbers or two strings have an order. NaN fails every comparison. */
function order(a: unknown, b: unknown): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  if (typeof a === 'string' && typeof b === 'string') return a === b ? 0 : a < b ? -1 : 1;
  return Number.NaN;
}

const typeOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

const mentions = (value: unknown, needle: string): boolean => {
  if (typeof value === 'string') return searchable(value).includes(needle);
  return (
    (Array.isArray(value) || isRecord(value)) && Object.values(value).some((part) => mentions(part, needle))
  );
};

/** Whether `record` passes a filter. Everything passes no filter. */
export function matches(record: unknown, condition: Condition | undefined): boolean {
  if (!condition) return true;
  switch (condition[0]) {
    case 'and':
    case 'or': {
      const [operator, ...parts] = condition;
      return parts[operator === 'and' ? 'every' : 'some']((part) => matches(record, part));
    }
    case 'not':
      return !matches(record, condition[1]);
  }

  const [operator, field, operand, upper] = condition;
  const value = valueAt(record, field);
  switch (operator) {
    case 'eq':
      return isSame(value, operand);
    case 'ne':
      return !isSame(value, operand);
    case 'gt':
      return order(value, operand) > 0;
    case 'gte':
      return order(value, operand) >= 0;
    case 'lt':
      return order(value, operand) < 0;
    case 'lte':
      return order(value, operand) <= 0;
    case 'between':
      return order(value, operand) >= 0 && order(value, upper) <= 0;
    case 'in':
      return operand.some((candidate) => isSame(value, candidate));
    case 'beginsWith':
      return typeof value === 'string' && value.startsWith(`${operand}`);
    case 'contains':
      if (Array.isArray(value)) return value.some((item) => isSame(item, operand));
      return typeof value === 'string' && typeof operand === 'string' && value.includes(operand);
    case 'text':
      return mentions(value, searchable(`${operand}`));
    case 'type':
      return typeOf(value) === typeNames.get(`${operand}`);
    case 'exists':
      return value !== undefined && value !== null;
    case 'missing':
      return value === undefined || value === null;
  }
}

/** What `condition` says of every record with this value in `field`. Undefined when that rests on other fields. */
function verdictOn(condition: Condition, field: string, value: unknown): boolean | undefined {
  if (condition[0] === 'and' || condition[0] === 'or') {
    const [operator, ...parts] = condition;
    const decisive = operator === 'or';
    const verdicts = parts.map((part) => verdictOn(part, field, value));
    if (verdicts.includes(decisive)) return decisive;
    return verdicts.includes(undefined) ? undefined : !decisive;
  }
  if (condition[0] !== 'not')
    return condition[1] === field ? matches({ [field]: value }, condition) : undefined;
  const verdict = verdictOn(condition[1], field, value);
  return verdict === undefined ? undefined : !verdict;
}

/** Whether it is certain that no record with this value in `field` passes the filter. */
export const rulesOut = (condition: Condition | undefined, field: string, value: unknown) =>
  condition !== undefined && verdictOn(condition, field, value) === false;
