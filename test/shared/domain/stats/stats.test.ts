import { describe, expect, test, vi } from 'vitest';
import { newQuote, withQuoteStatus } from '#shared/domain/quotes/quote-rules.ts';
import { dealStats } from '#shared/domain/stats/deals.ts';
import { dealFactsOf, monthOf } from '#shared/domain/stats/facts.ts';
import { peopleStats } from '#shared/domain/stats/people.ts';
import { monthsOf, periodOf } from '#shared/domain/stats/period.ts';

const period = { from: '2025-01', to: '2025-02' };

/** A quote requested on January 1st, which reached each status on the day given. */
const quote = (steps, fields = {}) =>
  Object.entries(steps).reduce(
    (quote, [status, day]) => withQuoteStatus(quote, status, 'bd', Date.parse(`2025-${day}`)),
    newQuote({ qid: 'q', name: 'Q', created: Date.parse('2025-01-01'), ...fields }, 'bd'),
  );
const deal = (steps, fields) => dealFactsOf(quote(steps, fields));

describe('deals', () => {
  test.each([
    [{}, 0, undefined],
    [{ undoable: '01-02', inactive: '01-09' }, 0, undefined],
    [{ doable: '01-02' }, 1, undefined],
    [{ doable: '01-02', lost: '02-01' }, 1, { result: 'lost', month: '2025-02' }],
    [{ doable: '01-02', archived: '02-01' }, 1, { result: 'lost', month: '2025-02' }],
    [{ doable: '01-02', signed: '01-31', paid: '02-03' }, 3, { result: 'won', month: '2025-01' }],
    [{ doable: '01-02', paid: '02-03' }, 3, { result: 'won', month: '2025-02' }],
    [{ doable: '01-02', signed: '01-31', inactive: '02-03' }, 2, { result: 'lost', month: '2025-02' }],
    [
      { doable: '01-02', signed: '01-03', onboarded: '02-01', converted: '02-02' },
      4,
      { result: 'won', month: '2025-01' },
    ],
  ])('%j reached stage %i', (steps, stage, outcome) => {
    expect(deal(steps)).toMatchObject({ stage, outcome });
  });

  test('a requoted quote gives way to its successor', () => {
    expect(deal({ doable: '01-02', archived: '01-05' }, { requotedBy: 'next' })).toBeUndefined();
  });

  test('a win keeps its month and price while the quote that replaces it is open, or lost', () => {
    const signed = quote(
      { doable: '01-02', paid: '01-20', archived: '02-05' },
      { price: 100, requotedBy: 'q' },
    );
    const won = { result: 'won', month: '2025-01' };
    expect(dealFactsOf(quote({ doable: '02-06' }, { price: 150 }), [signed])).toMatchObject({
      outcome: won,
      price: 100,
      paid: true,
    });
    expect(dealFactsOf(quote({ doable: '02-06', lost: '02-07' }), [signed])).toMatchObject({
      outcome: won,
      price: 100,
    });
    expect(dealFactsOf(quote({ signed: '02-06' }, { price: 150 }), [signed])).toMatchObject({
      outcome: won,
      price: 150,
    });
  });

  test('a deal that was converted unpaid is not at the Paid step', () => {
    const deals = [deal({ doable: '01-02', signed: '01-03', onboarded: '01-04', converted: '01-05' })];
    expect(dealStats(period, deals, deals).funnel.map(({ quotes }) => quotes)).toEqual([1, 1, 1, 0, 1]);
  });

  test('keeps currencies apart, and has no win rate before a decision', () => {
    const won = { doable: '01-03', signed: '02-01' };
    const deals = [
      deal(won, { price: 0.1, currency: 'ETH' }),
      deal(won, { price: 0.2, currency: 'ETH' }),
      deal({ ...won, doable: '01-05' }, { price: 500 }),
      deal({ doable: '01-11', lost: '02-01' }, { price: 9000 }),
    ];
    const { total, months } = dealStats(period, deals, deals);
    expect(total).toEqual({
      requested: 4,
      daysToQuote: 3,
      won: 3,
      lost: 1,
      winRate: 0.75,
      value: { ETH: 0.3, USD: 500 },
    });
    expect(months.map(({ winRate }) => winRate)).toEqual([null, 0.75]);
  });
});

describe('people', () => {
  const staff = ['a', 'b', 'c', 'idle'].map((email) => ({
    email,
    name: email,
    unit: email === 'c' ? 'Shield' : 'CS',
    capacity: 7,
  }));
  const audit = (email, found, fields = {}) => ({
    ...{
      type: 'audit',
      loc: 2000,
      assignees: [email],
      delivered: '2025-01',
      schedule: [],
      days: null,
      reviews: [],
      booked: true,
    },
    findings: Object.fromEntries(
      Object.entries(found).map(([severity, count]) => [`author 2025-01 ${severity} ${email}`, count]),
    ),
    ...fields,
  });
  const usual = [audit('a', { major: 2, info: 6 }), audit('b', { major: 2, info: 6 })];

  test.each([
    [{ major: 1, info: 3 }, []],
    [{ major: 1, minor: 1 }, ['Low finding count']],
    [{ minor: 8 }, ['Lack of high severity findings']],
    [{}, ['Low finding count', 'Low non-informational finding count', 'Lack of high severity findings']],
  ])("%j against the whole firm's median gives %j", (found, weaknesses) => {
    const { people, medians } = peopleStats(
      { ...period, unit: 'Shield' },
      staff,
      [...usual, audit('c', found)],
      [],
    );
    expect(medians).toEqual({ FindingCount: 4, NonInfoFindingCount: 1, WeightedSeverity: 53 });
    expect(people).toMatchObject([{ email: 'c', weaknesses }]);
  });

  test('someone without lines has no rate and no weakness', () => {
    expect(peopleStats(period, staff, usual, []).people[3]).toMatchObject({
      rates: { FindingCount: null },
      weaknesses: [],
    });
  });

  test('weighs review scores by the severity behind them', () => {
    const reviewed = (score, weight) => audit('a', {}, { reviews: [{ email: 'a', score, weight }] });
    expect(peopleStats(period, staff, [reviewed(100, 300), reviewed(0, 100)], []).people[0].reviewScore).toBe(
      75,
    );
  });

  test.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
    'splits days between months by the calendar in %s',
    (zone) => {
      vi.stubEnv('TZ', zone);
      const booked = audit(
        'a',
        {},
        { schedule: ['2025-03-31', '2025-04-04'], days: 10, assignees: ['a', 'b'] },
      );
      const daysIn = (month) => peopleStats({ from: month, to: month }, staff, [booked], []).people[0];
      expect(daysIn('2025-03')).toMatchObject({ bookedDays: 1, capacityDays: expect.closeTo(31) });
      expect(daysIn('2025-04').bookedDays).toBe(4);
      expect([Date.parse('2025-03-31T23:59Z'), Date.parse('2025-04-01T00:00Z')].map(monthOf)).toEqual([
        '2025-03',
        '2025-04',
      ]);
      expect(monthsOf(periodOf({ from: '2024-12', to: '2025-01' }))).toEqual(['2024-12', '2025-01']);
      vi.unstubAllEnvs();
    },
  );
});
