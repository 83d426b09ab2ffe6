import { randomUUID } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { dropExpiredReceipts } from '#functions/store/receipts.ts';
import { useAssay } from '#test/support/assay.ts';
import { everyPage } from '#test/support/samples.ts';

/** Stands for a crash: once a receipt has committed, that request can write nothing more. */
let dies = false;
afterEach(() => {
  dies = false;
  vi.useRealTimers();
});

const isReceipt = ({ Put }) => Put?.Item.pk.S.startsWith('receipt#');
const assay = useAssay({
  intercept: (host) => ({
    ...host,
    db: {
      async send(command) {
        const result = await host.db.send(command);
        if (dies && command.input.TransactItems?.some(isReceipt)) {
          dies = false;
          throw new Error('Killed');
        }
        return result;
      },
    },
  }),
});

const keyed = (caller, path, body, key) => caller.send('POST', path, body, { 'Idempotency-Key': key });

const creates = {
  'a finding': (pid) => [`/api/finding/${pid}/create`, { title: 'Once' }, `/api/finding/${pid}/list`],
  'a comment': (pid) => [`/api/comment/${pid}/create`, { text: 'Once' }, `/api/comment/${pid}/list`],
  'a to-do': (pid) => [`/api/project/${pid}/todo/create`, { title: 'Once' }, `/api/project/${pid}/todo/list`],
  'a quote': () => ['/api/quote/create', { name: 'Once' }, '/api/quote/list'],
  'a project with its own pid': () => [
    '/api/project/create',
    { name: 'Once', pid: randomUUID() },
    '/api/project/list',
  ],
  'a token': () => ['/api/token/create', { name: 'Once' }, '/api/token/list'],
};

test.each(Object.keys(creates))(
  '%s is made once by presses together, later, and after a crash',
  async (kind) => {
    const { pid } = await assay.createProject();
    for (const crashes of [false, true]) {
      const [path, body, list] = creates[kind](pid);
      const before = (await assay.auditor.get(list)).length;
      const key = randomUUID();
      const press = () => keyed(assay.auditor, path, body, key);
      dies = crashes;
      const replies = [...(await Promise.all([press(), press(), press()]))];
      replies.push(await press());

      expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
      for (const reply of replies) expect(reply.body).toEqual(replies[0].body);
      expect(replies[3].headers.get('idempotent-replayed')).toBe('true');
      expect(await assay.auditor.get(list)).toHaveLength(before + 1);
    }
  },
);

test('a large answer outlives a restart, and is gone after a day', async () => {
  const { pid } = await assay.createProject();
  const drafts = Array.from({ length: 120 }, () => ({
    title: 'Many',
    description: Array.from({ length: 10 }, randomUUID).join(),
  }));
  const press = () => keyed(assay.auditor, `/api/finding/${pid}/create`, drafts, 'many');
  const first = await press();
  await assay.restart();
  expect((await press()).body).toEqual(first.body);
  expect(await everyPage(assay.auditor, `/api/finding/${pid}/list`)).toHaveLength(120);
  expect(await assay.host.blobs.list('overflow', 'receipts/')).toHaveLength(1);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_001 });
  await dropExpiredReceipts(assay.host);
  expect(await assay.host.blobs.list('overflow', 'receipts/')).toEqual([]);
  expect((await press()).body[0].fid).not.toBe(first.body[0].fid);
});

test("a key is its caller's own, holds for one path, and is not used up by a refusal", async () => {
  const { pid } = await assay.createProject();
  const comment = (caller, text) => keyed(caller, `/api/comment/${pid}/create`, { text }, 'shared');
  expect((await comment(assay.auditor, '')).status).toBe(400);
  expect((await comment(assay.auditor, 'Mine')).body.text).toBe('Mine');
  expect((await comment(assay.reviewer, 'Theirs')).body.text).toBe('Theirs');
  expect((await comment(assay.auditor, 'Other words')).body.text).toBe('Mine');
  expect((await keyed(assay.auditor, '/api/quote/create', { name: 'Q' }, 'shared')).status).toBe(422);
  expect(
    (await keyed(assay.auditor, '/api/quote/create', { name: 'Q' }, 'k'.repeat(256))).body.reason,
  ).toContain('255');
});

test('the first answer is refused to someone who has lost access, and a new token to another sign-in', async () => {
  const { pid } = await assay.createProject({ assignees: ['auditor@example.com', 'outsider@example.com'] });
  const press = () => keyed(assay.outsider, `/api/finding/${pid}/create`, { title: 'Secret' }, 'lost');
  expect((await press()).status).toBe(200);
  await assay.auditor.patch(`/api/project/${pid}/update`, { assignees: ['auditor@example.com'] });
  expect((await press()).status).toBe(403);

  await keyed(assay.lead, '/api/token/create', { name: 'CI' }, 'token');
  const again = await keyed(
    await assay.signIn('lead@example.com'),
    '/api/token/create',
    { name: 'CI' },
    'token',
  );
  expect(again.status).toBe(409);
  expect(await assay.lead.get('/api/token/list')).toHaveLength(1);
});
