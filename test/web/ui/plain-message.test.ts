import { expect, test } from 'vitest';
import { z } from 'zod';
import { line, listOf, requiredLine } from '#shared/domain/common/fields.ts';
import { plainMessage } from '#web/ui/form/plain-message.ts';

test.each([
  ['At most 2,000 characters', line(2000), 'x'.repeat(2001)],
  ['At most 1 entry', listOf(line(), 1), ['a', 'b']],
  ['At most 100', z.number().max(100), 101],
  ['Less than 1', z.number().lt(1), 1],
  ['At least 1', z.number().min(1), 0],
  ['More than 0', z.number().positive(), 0],
  ['At least 8 characters', z.string().min(8), 'short'],
  ['Required', z.array(line()).min(1), []],
  ['Required', requiredLine(), null],
  ['Not a whole number', z.int(), 1.5],
  ['Not a number', z.number(), Number.NaN],
  ["The schema's own words", z.string().max(1, "The schema's own words"), 'ab'],
])('a form says "%s"', (message, schema, value) => {
  expect(schema.safeParse(value, { error: plainMessage }).error.issues).toMatchObject([{ message }]);
});
