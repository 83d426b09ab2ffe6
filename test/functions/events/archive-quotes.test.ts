import { afterEach, expect, test, vi } from 'vitest';
import { invokeWorker } from '#lib/local/lambda.ts';
import { workers } from '#shared/contracts/workers.ts';
import { useAssay } from '#test/support/assay.ts';
import { requestQuote } from '#test/support/quotes.ts';

const assay = useAssay();
afterEach(() => void vi.useRealTimers());

/** Day 0 is 03/01/2020. The clock stays in the past, where the callers' sessions have not expired. */
const onDay = (day) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2020, 2, 1, 12) + day * 86_400_000 });

async function sweep(day, host = assay.host) {
  onDay(day);
  await invokeWorker(host, workers.archiveQuotes, {});
}

const statusOf = async ({ qid }) => (await assay.bd.get(`/api/quote/${qid}`)).status;

async function toldOf(text) {
  vi.useRealTimers();
  await assay.idle();
  const mails = await assay.admin.get('/api/local/mailbox');
  return mails.flatMap((mail) => (mail.text.includes(text) ? mail.to : [])).sort();
}

const both = ['auditor@example.com', 'bd@example.com'];

test('warns a week ahead and archives after 30 days, each once however often it runs', async () => {
  onDay(0);
  const quote = await requestQuote(assay, { name: 'Quiet' }, ['doable']);
  const signed = await requestQuote(assay, { name: 'Signed' }, ['doable', 'signed']);
  const since = 'Quote "Quiet" has not been attended to since 03/01/2020';

  await sweep(22.9);
  expect(await toldOf(since)).toEqual([]);
  await Promise.all([sweep(23), sweep(23)]);
  await sweep(29.9);
  expect(await toldOf(`${since} and will be auto-archived on 03/31/2020.`)).toEqual(both);
  expect(await statusOf(quote)).toBe('doable');

  await Promise.all([sweep(30), sweep(30)]);
  await sweep(31);
  expect(await toldOf(`${since} and has been auto-archived.`)).toEqual(both);
  expect([await statusOf(quote), await statusOf(signed)]).toEqual(['archived', 'signed']);
  const log = await assay.bd.get(`/api/log/activity/quote/${quote.qid}`);
  expect(log.map(({ action }) => action)).toEqual(['archive', 'warn', 'update', 'create']);
});

test('after downtime a late warning names the true day, and an overdue quote is archived with a way back', async () => {
  onDay(0);
  const overdue = await requestQuote(assay, { name: 'Overdue' });
  onDay(3);
  const nearly = await requestQuote(assay, { name: 'Nearly' });
  await sweep(31);
  expect(
    await toldOf(
      '"Nearly" has not been attended to since 03/04/2020 and will be auto-archived on 04/03/2020',
    ),
  ).toEqual(both);
  expect([await statusOf(overdue), await statusOf(nearly)]).toEqual(['archived', 'to-quote']);
  const mails = await assay.admin.get('/api/local/mailbox');
  expect(mails.find(({ subject }) => subject === 'Quote "Overdue" Auto-Archived').text).toContain(
    'Requote it, or ask a lead to reopen it.',
  );
});

const attentions = [
  ['an edit', ({ qid }) => assay.auditor.patch(`/api/quote/${qid}/update`, { notes: 'On it' })],
  ['a comment', ({ qid }) => assay.auditor.post(`/api/comment/${qid}/create`, { text: 'On it' })],
];

test.each(attentions)('%s after the warning starts the 30 days again', async (name, attend) => {
  onDay(0);
  const quote = await requestQuote(assay, { name });
  await sweep(25);
  await attend(quote);
  await sweep(54);
  expect(await statusOf(quote)).toBe('to-quote');
  expect(await toldOf(`"${name}" has not been attended to since 03/26/2020 and will be`)).toEqual(both);
  await sweep(55);
  expect(await statusOf(quote)).toBe('archived');
});

test.each(attentions)('%s between the judgement and the write keeps the quote open', async (_, attend) => {
  onDay(0);
  const quote = await requestQuote(assay);
  let attended;
  const db = {
    async send(command) {
      if (command.input.TransactItems) attended ??= attend(quote);
      await attended;
      return assay.host.db.send(command);
    },
  };
  await sweep(40, { ...assay.host, db });
  expect(attended).toBeDefined();
  expect(await statusOf(quote)).toBe('to-quote');
});

test('the threshold is a setting', async () => {
  onDay(0);
  const quote = await requestQuote(assay);
  await assay.admin.patch('/api/firm/update', { staleQuoteDays: 10 });
  await sweep(9);
  expect(await statusOf(quote)).toBe('to-quote');
  await sweep(10);
  expect(await statusOf(quote)).toBe('archived');
});
