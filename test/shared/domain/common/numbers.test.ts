import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAmount, formatNumber, readNumber } from '#shared/domain/common/numbers.ts';

test.each([
  ['12500,50', 12_500.5],
  ['12,500', 12_500],
  ['1,250,000.50', 1_250_000.5],
  ['1.250.000,50', 1_250_000.5],
  ['1 250\u00a0000', 1_250_000],
  ["1'250.5", 1250.5],
  ['12,50,000', 1_250_000],
  ['12.5k', 12_500],
  ['1,1M', 1_100_000],
  ['1.250k', 1250],
  ['$ 9500', 9500],
  ['0,003', 0.003],
  ['.5', 0.5],
  ['1.234', 1.234],
  ['3e-7', 3e-7],
  [' -2 ', -2],
])('reads %j', (typed, value) => {
  expect(readNumber(typed)).toEqual({ value });
});

test.each(['12500-', '12-15', '1,2,3', '1.2.3', '12 5', '5 days', '0x10', 'k', '-', '', '1e999'])(
  'refuses %j',
  (typed) => {
    expect(readNumber(typed).problem).toMatch(/^Not a number/);
  },
);

test('asks which is meant where a point may set thousands apart', () => {
  expect(readNumber('12.500').problem).toBe('Type 12500 or 12.5: this could be either');
});

test('reads back whatever Assay shows', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: -9, max: 3 }), (digits, power) => {
      const value = Number(`${digits}e${power}`);
      for (const shown of [String(value), formatNumber(value), formatAmount(value, '')])
        expect(readNumber(shown), shown).toEqual({ value });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [0.003, 'ETH', '0.003 ETH'],
  [1e-12, 'ETH', '0.000000000001 ETH'],
  [1_250_000.5, 'USD', '1,250,000.50 USD'],
  [9500, 'USD', '9,500 USD'],
])('shows %d %s', (amount, currency, shown) => {
  expect(formatAmount(amount, currency)).toBe(shown);
});
