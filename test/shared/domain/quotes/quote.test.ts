import { describe, expect, test } from 'vitest';
import { earliestSlot } from '#shared/domain/overview/availability.ts';
import { comparablesOf, suggestDays, weightedLines } from '#shared/domain/quotes/estimate.ts';
import { formatEstimation } from '#shared/domain/quotes/quote.ts';
import { staleTimes } from '#shared/domain/quotes/quote-notices.ts';
import { canMoveQuote, quoteStatuses } from '#shared/domain/quotes/quote-status.ts';

test.each([
  ['to-quote', 'to-quote inaccessible unclear undoable doable'],
  ['inaccessible', 'to-quote inaccessible unclear undoable doable'],
  ['unclear', 'to-quote inaccessible unclear undoable doable'],
  ['doable', 'doable signed paid inactive lost undoable to-quote'],
  ['undoable', 'undoable doable inactive'],
  ['signed', 'signed paid onboarded inactive'],
  ['paid', 'paid onboarded inactive'],
  ['onboarded', 'onboarded converted inactive'],
  ...['converted', 'inactive', 'lost', 'archived'].map((status) => [status, status]),
])('%s leads to %s', (from, allowed) => {
  const reachable = Object.keys(quoteStatuses).filter((to) => canMoveQuote(from, to));
  expect(reachable.sort()).toEqual(allowed.split(' ').sort());
});

test('an estimation reads as a range, or as TBD', () => {
  expect([{ min: 3, max: 5 }, { max: 4 }, {}, null].map(formatEstimation)).toEqual([
    '3 ~ 5 day(s)',
    '4 ~ 4 day(s)',
    'TBD',
    'TBD',
  ]);
});

test('a threshold of under a week still leaves time between the request and the warning', () => {
  expect(staleTimes({ attended: 0 }, { staleQuoteDays: 4 })).toEqual({
    warn: 2 * 86_400_000,
    archive: 4 * 86_400_000,
  });
});

describe('a suggestion', () => {
  const atRates = (...rates) => rates.map((rate) => ({ loc: rate * 10, days: 10 }));

  test('uses the default rate until there are three comparables', () => {
    expect(suggestDays(2500, atRates(10, 20))).toEqual({
      min: 8,
      max: 12,
      linesPerDay: 250,
      basis: 'default',
    });
    expect(suggestDays(2500, [], 500)).toMatchObject({ min: 4, max: 6 });
  });

  test('spans the middle half of the rates, whatever the outliers', () => {
    expect(suggestDays(2000, atRates(1, 100, 150, 200, 9000))).toEqual({
      min: 10,
      max: 20,
      linesPerDay: 150,
      basis: 'comparables',
    });
  });

  test('is never under a day', () => expect(suggestDays(5, [])).toMatchObject({ min: 1, max: 1 }));

  test('counts a known line as a quarter', () => {
    expect([null, 1000, 200, 0].map((fresh) => weightedLines(1000, fresh))).toEqual([1000, 1000, 400, 250]);
  });

  test('rests on projects of the same type, the nearest in size and category first', () => {
    const past = [
      { name: 'huge', type: 'audit', tags: ['DEX'], loc: 20_000 },
      { name: 'same size', type: 'audit', tags: [], loc: 1000 },
      { name: 'pentest', type: 'pentest', tags: ['DEX'], loc: 1000 },
      { name: 'same category', type: 'audit', tags: ['DEX'], loc: 1500 },
    ];
    const found = comparablesOf({ type: 'audit', tags: ['DEX'] }, 1000, past);
    expect(found.map(({ name }) => name)).toEqual(['same category', 'same size', 'huge']);
  });
});

describe('the earliest start', () => {
  const people = [
    { email: 'ann', capacity: 5.5 },
    { email: 'bob', capacity: 5.5 },
    { email: 'part-timer', capacity: 1 },
  ];
  const booking = (email, schedule, days = null) => ({ assignees: [email], schedule, days, booked: true });
  const slot = (booked, auditors, days) =>
    earliestSlot(people, booked, { today: '2031-01-03', auditors, days, holidays: new Map() });

  test('is the next weekday when people are free, and shares the days between them', () => {
    expect(slot([], 2, 11)).toEqual({ from: '2031-01-06', to: '2031-01-13', people: ['ann', 'bob'] });
  });

  test('waits until enough people are free at once', () => {
    const booked = [booking('ann', ['2031-01-06', '2031-01-15'])];
    expect(slot(booked, 1, 5)).toMatchObject({ from: '2031-01-06', people: ['bob'] });
    expect(slot(booked, 2, 4)).toMatchObject({ from: '2031-01-16', to: '2031-01-17' });
  });

  test('passes over a gap that is too short, but not over a light booking', () => {
    expect(slot([booking('ann', ['2031-01-08', '2031-01-10'])], 2, 6).from).toBe('2031-01-13');
    expect(slot([booking('ann', ['2031-01-06', '2031-01-17'], 2)], 2, 6).from).toBe('2031-01-06');
  });

  test('is none when the firm has too few full-time auditors', () => expect(slot([], 3, 3)).toBeUndefined());
});
