import { isDeepStrictEqual as equal } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { minimise } from '#shared/domain/common/filter.ts';
import { matches, rulesOut } from '#shared/domain/common/filter-match.ts';

/** The filter language at its plainest, on the tree as it was sent. Undefined is "no condition here". */
function reference(record, [operator, ...rest]) {
  if (operator === undefined) return undefined;
  if (['and', 'or', 'not'].includes(operator)) {
    const verdicts = rest.map((child) => reference(record, child)).filter((verdict) => verdict !== undefined);
    if (verdicts.length === 0) return undefined;
    return { and: !verdicts.includes(false), or: verdicts.includes(true), not: !verdicts[0] }[operator];
  }
  const [field, a, b] = rest;
  const value = field === 'nested.x' ? record.nested?.x : record[field];
  const ordered = (other) => typeof value === typeof other && ['number', 'string'].includes(typeof value);
  const strings = [value].flat().filter((part) => typeof part === 'string');
  return {
    eq: () => equal(value, a),
    ne: () => !equal(value, a),
    gt: () => ordered(a) && value > a,
    gte: () => ordered(a) && value >= a,
    lt: () => ordered(a) && value < a,
    lte: () => ordered(a) && value <= a,
    between: () => ordered(a) && ordered(b) && a <= value && value <= b,
    in: () => a.some((candidate) => equal(value, candidate)),
    beginsWith: () => typeof value === 'string' && value.slice(0, a.length) === a,
    contains: () =>
      Array.isArray(value)
        ? value.some((item) => equal(item, a))
        : typeof value === 'string' && typeof a === 'string' && value.includes(a),
    text: () => strings.some((part) => part.toUpperCase().includes(a.toUpperCase())),
    exists: () => value != null,
    missing: () => value == null,
    type: () => Object.prototype.toString.call(value).toLowerCase() === `[object ${a}]`,
  }[operator]();
}

const word = fc.string({ unit: fc.constantFrom(...'aAb1'), maxLength: 2 });
const scalar = fc.oneof(word, fc.integer({ min: -1, max: 2 }), fc.boolean(), fc.constant(null));
const value = fc.oneof({ arbitrary: scalar, weight: 3 }, fc.array(scalar, { maxLength: 2 }));
const record = fc.record(
  { a: value, b: value, nested: fc.record({ x: value }, { requiredKeys: [] }) },
  { requiredKeys: [] },
);
const field = fc.constantFrom('a', 'b', 'nested.x', 'absent');
const leaf = fc.oneof(
  fc.tuple(fc.constantFrom('eq', 'ne', 'gt', 'gte', 'lt', 'lte', 'contains'), field, value),
  fc.tuple(fc.constantFrom('beginsWith', 'text'), field, word),
  fc.tuple(fc.constant('between'), field, scalar, scalar),
  fc.tuple(fc.constant('in'), field, fc.array(value, { maxLength: 3 })),
  fc.tuple(fc.constantFrom('exists', 'missing'), field),
  fc.tuple(fc.constant('type'), field, fc.constantFrom('string', 'number', 'boolean', 'null', 'array')),
);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 4 },
    { arbitrary: leaf, weight: 4 },
    fc.constant([]),
    fc.tuple(fc.constant('not'), tie('condition')),
    {
      arbitrary: fc
        .tuple(fc.constantFrom('and', 'or'), fc.array(tie('condition'), { maxLength: 3 }))
        .map(([operator, parts]) => [operator, ...parts]),
      weight: 3,
    },
  ),
}));
const seeded = { seed: 20_260_101, numRuns: 5000 };

test('a minimised filter passes exactly the records that the reference passes', () => {
  fc.assert(
    fc.property(record, condition, (subject, filter) => {
      expect(matches(subject, minimise(filter))).toBe(reference(subject, filter) ?? true);
    }),
    seeded,
  );
});

test('a filter rules a value out only if it fails the records that have it', () => {
  let ruledOut = 0;
  fc.assert(
    fc.property(record, condition, (subject, filter) => {
      if (!rulesOut(minimise(filter), 'a', subject.a)) return;
      ruledOut++;
      expect(reference(subject, filter)).toBe(false);
    }),
    seeded,
  );
  expect(ruledOut).toBeGreaterThan(100);
});

test('minimising leaves nothing to minimise', () => {
  fc.assert(
    fc.property(condition, (filter) => void expect(minimise(minimise(filter))).toEqual(minimise(filter))),
    seeded,
  );
});

const [A, B] = [
  ['eq', 'a', 1],
  ['exists', 'b'],
];

test.each([
  [['and', A, [], null, {}], A],
  [['or', ['and'], ['or', []]], undefined],
  [['not', ['and']], undefined],
  [
    ['and', ['or', A], ['not', B]],
    ['and', A, ['not', B]],
  ],
  [
    ['or', [A, B]],
    ['or', A, B],
  ],
  [
    ['between', 'a', [1, 2]],
    ['between', 'a', 1, 2],
  ],
  [
    ['in', 'a', 1, 2],
    ['in', 'a', [1, 2]],
  ],
])('minimises %j', (filter, minimal) => {
  expect(minimise(filter)).toEqual(minimal);
});

test.each([
  [['and', A, ['near', 'a', 1]], 'Miss handling of near'],
  [['eq', 'a'], '"eq" takes a field and a value'],
  [['between', 'a', 1], 'two bounds'],
  [['type', 'a', 'date'], '"type" takes'],
  [['not', A, B], 'one condition'],
  [['and', A, 'b'], 'is an array'],
])('refuses filter %#', (filter, reason) => {
  expect(() => minimise(filter)).toThrow(reason);
});

test("sees only a record's own fields", () => {
  expect(matches({}, ['exists', 'constructor'])).toBe(false);
  expect(matches({ a: 'text' }, ['exists', 'a.length'])).toBe(false);
});
