import { describe, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { requestQuote } from '#test/support/quotes.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
const update = (by, { qid }, body) => assay[by].send('PATCH', `/api/quote/${qid}/update`, body);
const stored = ({ qid }) => assay.admin.get(`/api/quote/${qid}`);
const logOf = ({ qid }) => assay.admin.get(`/api/log/activity/quote/${qid}`);

test('a request keeps every field, in one spelling, and belongs to whoever made it', async () => {
  const fields = {
    name: 'Every field',
    client: 'Acme',
    bases: [{ base: 'Uniswap V2', loc: 900 }],
    estimation: { min: 3, max: 5 },
    repository: [{ url: 'sent by e-mail', description: 'zip' }],
    schedule: ['2031-03-03', '2031-03-07'],
    bsc: true,
    erc20: true,
    loc: 1200,
    cloc: 3000,
    auditorCount: 2,
    price: 9500.5,
    notes: 'Soon',
  };
  const spelt = {
    deadline: '02/28/2031',
    hubspot: 'deal-7',
    tags: 'defi',
    currency: 'eur',
    assignees: ' Auditor@Example.org',
  };
  const quote = await assay.outsider.post('/api/quote/create', {
    ...fields,
    ...spelt,
    converted: true,
  });
  expect(await stored(quote)).toEqual(quote);
  expect(quote).toMatchObject({
    ...fields,
    deadline: '2031-02-28',
    hubspot: ['deal-7'],
    tags: ['DeFi'],
    currency: 'EUR',
    assignees: ['auditor@example.com'],
    requestor: 'outsider@example.com',
    bu: ['CS'],
    status: 'to-quote',
    converted: false,
  });
});

test.each([
  [{ estimation: { min: 9, max: 2 } }, 'estimation: min is above max'],
  [{ estimation: { min: -1 } }, 'estimation.min'],
  [{ deadline: '2031-02-30' }, 'deadline: Not a real date'],
  [{ schedule: ['2031-03-07', '2031-03-03'] }, 'schedule: Ends before it starts'],
  [{ auditorCount: 1.5 }, 'auditorCount'],
  [{ name: ' ' }, 'name: Required'],
  [{ status: 'signed' }, 'status: Quote status transition is not allowed'],
  [{ status: 'archived' }, 'status: Quote status transition is not allowed'],
  [{ qid: 'another' }, 'qid'],
])('refuses %j and changes nothing', async (body, reason) => {
  const quote = await requestQuote(assay);
  expect(await update('bd', quote, { notes: 'Lost with it', ...body })).toMatchObject(refusal(400, reason));
  expect(await stored(quote)).toEqual(quote);
});

test('starts one step along at most, and now, unless a super-admin brings it in', async () => {
  const create = (by, fields) => assay[by].send('POST', '/api/quote/create', { name: 'Ahead', ...fields });
  const old = { status: 'signed', created: Date.UTC(2024, 2, 4) };
  expect((await create('bd', { status: 'doable', created: Date.now() })).body.status).toBe('doable');
  expect(await create('bd', { status: 'signed' })).toMatchObject(refusal(400, 'status: A new quote'));
  expect(await create('bd', { created: old.created })).toMatchObject(refusal(403, 'created'));
  expect((await create('admin', old)).body).toMatchObject({ ...old, stamps: { signed: old.created } });
  expect(await create('admin', { status: 'converted' })).toMatchObject(refusal(400, 'Only converting'));
});

test('a link may come with null for its description', async () => {
  const quote = await requestQuote(assay, { repository: [{ url: 'By e-mail', description: null }] });
  expect(quote.repository).toEqual([{ url: 'By e-mail' }]);
});

test('a status brings its stamp, its flag and its log entry', async () => {
  const quote = await requestQuote(assay);
  await update('auditor', quote, { status: 'doable' });
  const { body } = await update('bd', quote, { status: 'paid', reason: 'Wired' });
  expect(body).toMatchObject({ paid: true, acceptedBy: 'auditor@example.com' });
  expect(Object.keys(body.stamps).sort()).toEqual(['doable', 'paid', 'to-quote']);
  expect((await logOf(quote))[0]).toMatchObject({
    qid: quote.qid,
    type: 'quote',
    subtype: 'status',
    details: 'doable → paid (Wired)',
  });
});

test("a lead's override reopens a quote, but never converts one", async () => {
  const quote = await requestQuote(assay, {}, ['doable', 'lost']);
  const override = (body) => assay.lead.send('POST', `/api/quote/${quote.qid}/override`, body);
  expect(await override({ status: 'doable' })).toMatchObject(refusal(400, 'reason'));
  expect(await override({ status: 'converted', reason: 'Hurry' })).toMatchObject(refusal(400, 'status'));
  expect((await override({ status: 'onboarded', reason: 'They came back' })).body.status).toBe('onboarded');
  expect((await logOf(quote))[0]).toMatchObject({ action: 'override', reason: 'They came back' });
  expect(await update('admin', quote, { status: 'converted' })).toMatchObject(refusal(400, 'status'));
});

test('edits of different fields merge, and of the same field conflict', async () => {
  const quote = await requestQuote(assay);
  await update('bd', quote, { ...quote, price: 100 });
  expect((await update('auditor', quote, { ...quote, notes: 'Mine' })).body).toMatchObject({
    price: 100,
    notes: 'Mine',
  });
  expect(await update('auditor', quote, { rev: quote.rev, price: 200 })).toMatchObject({
    status: 409,
    body: { conflicts: [{ field: 'price', yours: 200, theirs: 100 }] },
  });
});

test('lists and search show a quote to its people, BD staff and leads alone', async () => {
  const quote = await requestQuote(assay, { name: 'Listed' }, ['doable']);
  const filters = JSON.stringify(['and', ['eq', 'name', 'Listed'], ['eq', 'status', 'DOABLE']]);
  const listed = (by, more = '') => assay[by].get(`/api/quote/list?fields=qid&filters=${filters}${more}`);
  const found = async (by) => (await assay[by].get('/api/search?q=listed')).quotes;
  for (const by of ['bd', 'auditor', 'lead', 'admin'])
    expect(await listed(by, '&open=true')).toEqual([{ qid: quote.qid }]);
  expect(await found('auditor')).toMatchObject([{ qid: quote.qid }]);

  await update('bd', quote, { assignees: ['auditor2@example.com'] });
  expect([await listed('auditor'), await found('auditor'), await listed('outsider')]).toEqual([[], [], []]);
  expect(await listed('auditor2')).toHaveLength(1);
});

test("a project can't take a quote's id, nor a quote a project's", async () => {
  const [{ qid }, { pid }] = [await requestQuote(assay), await assay.createProject()];
  expect(await assay.outsider.send('POST', '/api/project/create', { name: 'Twin', pid: qid })).toMatchObject(
    refusal(409, 'pid'),
  );
  expect(await assay.outsider.send('POST', '/api/quote/create', { name: 'Twin', qid: pid })).toMatchObject(
    refusal(409, 'qid'),
  );
  expect((await assay.admin.send('GET', `/api/project/${qid}`)).status).toBe(404);
  expect((await assay.admin.send('GET', `/api/quote/${pid}`)).status).toBe(404);
});

describe('a requote', () => {
  test('archives the open quotes that it replaces, and tells their people', async () => {
    const first = await requestQuote(assay, { name: 'First' });
    const second = await requestQuote(assay, { name: 'Second' }, ['doable']);
    const lost = await requestQuote(assay, { name: 'Lost' }, ['doable', 'lost']);
    const { qid } = await requestQuote(assay, { requotes: [first.qid, second.qid, lost.qid] });
    for (const old of [first, second])
      expect(await stored(old)).toMatchObject({ status: 'archived', requotedBy: qid });
    expect(await stored(lost)).toMatchObject({ status: 'lost', requotedBy: qid });

    await assay.idle();
    const told = (await assay.admin.get('/api/local/mailbox')).filter(({ text }) =>
      text.includes('Quotes First, Second were requoted by a new quote.'),
    );
    expect(new Set(told.map(({ to }) => to))).toEqual(new Set(['auditor@example.com']));
  });

  const requote = (user, old, fields = {}) =>
    assay[user].send('POST', '/api/quote/create', { name: 'Again', requotes: [old.qid], ...fields });

  test('leaves a quote one successor, and no way back', async () => {
    const old = await requestQuote(assay, {}, ['doable', 'lost']);
    const replies = await Promise.all([requote('bd', old), requote('auditor', old)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const reopened = await assay.lead.send('POST', `/api/quote/${old.qid}/override`, {
      status: 'doable',
      reason: 'Back',
    });
    expect(reopened).toMatchObject(refusal(400, 'status'));
  });

  test('of a signed quote takes a lead and a reason', async () => {
    const [paid, other] = [
      await requestQuote(assay, {}, ['doable', 'paid']),
      await requestQuote(assay, {}, ['doable', 'signed']),
    ];
    expect(await requote('auditor', paid, { reason: 'More code' })).toMatchObject(refusal(403, 'requotes'));
    expect(await requote('lead', paid)).toMatchObject(refusal(400, 'reason'));
    expect(
      await requote('lead', paid, { reason: 'One deal', requotes: [paid.qid, other.qid] }),
    ).toMatchObject(refusal(400, 'requotes'));
    expect(await stored(paid)).toEqual(paid);
    expect((await requote('lead', paid, { reason: 'More code' })).status).toBe(200);
    expect(await stored(paid)).toMatchObject({ status: 'archived', replacedAs: 'paid' });
  });

  test("is refused for a quote that the caller can't see", async () => {
    const hidden = await requestQuote(assay);
    const reply = await assay.outsider.send('POST', '/api/quote/create', {
      name: 'Again',
      requotes: hidden.qid,
    });
    expect(reply).toMatchObject(refusal(400, 'requotes'));
    expect(await stored(hidden)).toEqual(hidden);
  });
});

test('comments and page time belong to the quote, and only its people reach them', async () => {
  const quote = await requestQuote(assay);
  const { qid } = quote;
  const comment = await assay.bd.post(`/api/comment/${qid}/create`, { text: 'Ready, @auditor?' });
  expect(comment).toMatchObject({ target: qid, mentions: ['auditor@example.com'] });
  await assay.auditor.post(`/api/comment/${qid}/by/${comment.id}/update`, { resolved: true });
  expect(await assay.lead.get(`/api/comment/${qid}/list`)).toMatchObject([{ resolved: true }]);
  const push = (by) =>
    assay[by].send('POST', `/api/log/activity/push?qid=${qid}`, {
      type: 'page',
      action: 'view',
      duration: 5,
    });
  expect((await push('auditor')).body.qid).toBe(qid);
  expect((await logOf(quote)).map(({ type }) => type)).toEqual(['page', 'comment', 'comment', 'quote']);

  expect(await push('outsider')).toMatchObject(refusal(403));
  expect(await assay.outsider.send('GET', `/api/comment/${qid}/list`)).toMatchObject(refusal(403));
  const own = await assay.auditor.get('/api/log/activity/user/auditor@example.com');
  expect(own[0]).toMatchObject({ qid, type: 'page' });
});
