import { isRecord } from './fields.ts';
import { limits } from './limits.ts';
import { invalid, Refusal } from './refusal.ts';

type Comparison = 'eq' | 'ne' | 'gt' | 'gte' | 'lt' | 'lte' | 'beginsWith' | 'text' | 'contains' | 'type';

/** A list filter, in the JSON array form that the `filters` query parameter takes. */
export type Condition =
  | ['and' | 'or', ...Condition[]]
  | ['not', Condition]
  | [Comparison, field: string, value: unknown]
  | ['between', field: string, low: unknown, high: unknown]
  | ['in', field: string, values: unknown[]]
  | ['exists' | 'missing', field: string];

/** What `type` may ask for: JSON's names, and DynamoDB's. */
export const typeNames = new Map(
  Object.entries({
    string: 'S',
    number: 'N',
    boolean: 'BOOL',
    null: 'NULL',
    array: 'L',
    object: 'M',
  }).flatMap(([name, code]) => [[name, name] as const, [code, name] as const]),
);

/** It points to a fault in the calling program, so the server also logs it. */
export class UnknownOperator extends Refusal {
  constructor(operator: unknown) {
    super(400, `Miss handling of ${typeof operator === 'string' ? operator : JSON.stringify(operator)}`);
  }
}

const isEmpty = (node: unknown) =>
  node === null ||
  node === undefined ||
  (Array.isArray(node) && node.length === 0) ||
  (isRecord(node) && Object.keys(node).length === 0);

/** Operands may follow the operator one by one, or come as one list. */
const spread = (operands: unknown[]): unknown[] =>
  operands.length === 1 && Array.isArray(operands[0]) ? operands[0] : operands;

const children = (operands: unknown[]) =>
  typeof spread(operands)[0] === 'string' ? operands : spread(operands);

function leaf(operator: unknown, [field, ...operands]: unknown[]): Condition {
  const expect = (what: string, satisfied: boolean): string => {
    if (typeof field === 'string' && field !== '' && satisfied) return field;
    throw invalid(`filters: "${operator}" takes a field${what}`);
  };
  const [value] = operands;
  const values = spread(operands);
  switch (operator) {
    case 'eq':
    case 'ne':
    case 'gt':
    case 'gte':
    case 'lt':
    case 'lte':
    case 'contains':
      return [operator, expect(' and a value', operands.length === 1), value];
    case 'beginsWith':
    case 'text':
      return [operator, expect(' and a text', operands.length === 1 && typeof value === 'string'), value];
    case 'type':
      return [
        operator,
        expect(
          ` and one of ${[...typeNames.keys()].join(', ')}`,
          typeof value === 'string' && typeNames.has(value),
        ),
        value,
      ];
    case 'between':
      return [operator, expect(' and two bounds', values.length === 2), values[0], values[1]];
    case 'in':
      return [operator, expect(' and values', operands.length > 0), values];
    case 'exists':
    case 'missing':
      return [operator, expect(' and nothing else', operands.length === 0)];
    default:
      throw new UnknownOperator(operator);
  }
}

/**
 * Validates a filter and minimises it: empty conditions are dropped, and an `and` or `or` collapses to
 * its only child, or goes when it has none. Undefined means that nothing is left to test.
 */
export function minimise(filter: unknown): Condition | undefined {
  let nodes = 0;

  function visit(node: unknown, depth: number): Condition | undefined {
    if (isEmpty(node)) return undefined;
    if (!Array.isArray(node))
      throw invalid('filters: a condition is an array, such as ["eq","status","ongoing"]');
    if (depth > limits.filterDepth)
      throw invalid(`filters: deeper than the limit of ${limits.filterDepth} levels`);
    if (++nodes > limits.filterNodes)
      throw invalid(`filters: more than the limit of ${limits.filterNodes} conditions`);

    const [operator, ...operands]: unknown[] = node;
    if (operator !== 'and' && operator !== 'or' && operator !== 'not') return leaf(operator, operands);

    const kept = children(operands)
      .map((child) => visit(child, depth + 1))
      .filter((child) => child !== undefined);
    if (operator !== 'not') return kept.length > 1 ? [operator, ...kept] : kept[0];
    if (kept.length > 1) throw invalid('filters: "not" takes one condition');
    return kept[0] && ['not', kept[0]];
  }

  return visit(filter, 1);
}

/** For some fields, the schema that gives their values the spelling in which they are stored. */
export type Spellings = Record<string, { safeParse(value: unknown): { data?: unknown } }>;

const RESPELT = ['eq', 'ne', 'gt', 'gte', 'lt', 'lte', 'between', 'contains'];

/** Lets a filter name a value as a write may, such as "ONGOING" or an ISO time. */
export function respelt(condition: Condition, spellings: Spellings): Condition {
  if (condition[0] === 'and' || condition[0] === 'or' || condition[0] === 'not') {
    const [operator, ...parts] = condition;
    return [operator, ...parts.map((part) => respelt(part, spellings))] as Condition;
  }
  const [operator, field, ...values] = condition as [string, string, ...unknown[]];
  const spell = (value: unknown) =>
    (Object.hasOwn(spellings, field) ? spellings[field]?.safeParse(value).data : undefined) ?? value;
  if (condition[0] === 'in') return ['in', field, condition[2].map(spell)];
  return RESPELT.includes(operator) ? ([operator, field, ...values.map(spell)] as Condition) : condition;
}
