import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { drafts, editsOfDraft, watchersOf } from '#functions/store/live.ts';
import { useAssay } from '#test/support/assay.ts';
import { openDraft, until, watch } from '#test/support/live.ts';

const assay = useAssay();
const assignees = ['auditor@example.com', 'auditor2@example.com'];

async function scene(description = 'One.\nTwo.') {
  const { pid } = await assay.createProject({ assignees }, 'lead');
  const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Stale price',
    description,
  });
  const path = `/api/finding/${pid}/${fid}`;
  async function follow(caller) {
    const channel = await watch(assay.origin, caller.token, pid);
    onTestFinished(() => channel.close());
    return channel;
  }
  async function edit(caller, subject = fid) {
    const channel = await follow(caller);
    const draft = await openDraft({ origin: assay.origin, token: caller.token, channel, pid, subject });
    onTestFinished(() => draft.close());
    await until(channel, () =>
      channel.visitors.some(({ tab, place }) => tab === channel.tab && place.editing),
    );
    const text = draft.doc.getText('description');
    const type = (words, at = text.length) => {
      text.insert(at, words);
      return draft.flush();
    };
    return { channel, draft, type, shows: (words) => until(draft.texts, () => text.toString() === words) };
  }
  const save = (by = 'auditor', sharedDraft = {}) =>
    assay[by].send('PATCH', `${path}/update`, { sharedDraft });
  return { pid, fid, path, follow, edit, save };
}

describe('a shared draft', () => {
  test('is nothing to the finding until a save, which resets its review and is logged', async () => {
    const { pid, fid, path, edit, save } = await scene();
    await assay.reviewer.patch(`${path}/update`, { review: { 'reviewer@example.com': 'approved' } });
    const [first, second] = [await edit(assay.auditor), await edit(assay.auditor2)];
    await Promise.all([first.type('Zero. ', 0), second.type(' 🙂')]);
    await Promise.all([first, second].map(({ shows }) => shows('Zero. One.\nTwo. 🙂')));
    expect(await assay.auditor.get(path)).toMatchObject({ description: 'One.\nTwo.', rev: 2 });
    const writers = async () => (await assay.lead.patch(`/api/draft/${pid}/${fid}/sync`, {})).writers.sort();
    expect(await writers()).toEqual(assignees.toSorted());

    const saves = await Promise.all([save('auditor'), save('auditor2')]);
    for (const { body } of saves) {
      expect(body).toMatchObject({ description: 'Zero. One.\nTwo. 🙂', rev: 3 });
      expect(body.review).toEqual({});
    }
    const [{ changes }] = await assay.auditor.get(`/api/log/activity/project/${pid}`);
    expect(changes).toContainEqual({ field: 'description', prev: 'One.\nTwo.', new: 'Zero. One.\nTwo. 🙂' });
    expect(await writers()).toEqual([]);
    expect(await editsOfDraft(assay.host, { pid, subject: fid })).toEqual([]);
  });

  test('takes in what the API saves on other lines, and leaves the same line for a person to settle', async () => {
    const { path, edit, save } = await scene();
    const { draft, type, shows } = await edit(assay.auditor);
    await type(' Mine.');
    await assay.auditor2.patch(`${path}/update`, { description: 'ONE.\nTwo.' });
    draft.sync();
    await shows('ONE.\nTwo. Mine.');

    await assay.auditor2.patch(`${path}/update`, { description: 'ONE.\nTheirs.' });
    expect(await save()).toMatchObject({
      status: 409,
      body: { conflicts: [{ field: 'description', yours: 'ONE.\nTwo. Mine.', theirs: 'ONE.\nTheirs.' }] },
    });
    const { rev } = await assay.auditor2.patch(`${path}/update`, { title: 'Their title' });
    const both = await assay.auditor.send('PATCH', `${path}/update`, {
      rev: rev - 1,
      title: 'My title',
      sharedDraft: {},
    });
    expect(both.body.conflicts.map(({ field }) => field)).toEqual(['title', 'description']);
    const { body } = await save('auditor', { combined: { description: 'ONE.\nTheirs.' } });
    expect(body.description).toBe('ONE.\nTwo. Mine.');
  });

  test("holds the report's texts too, and a paste too large for a frame reaches a colleague", async () => {
    const { pid, edit } = await scene();
    const [first, second] = [await edit(assay.auditor, 'report'), await edit(assay.auditor2, 'report')];
    const long = 'A long paste. '.repeat(5000);
    await first.type(long);
    await second.shows(long);
    expect((await assay.auditor2.patch(`/api/report/${pid}/update`, { sharedDraft: {} })).description).toBe(
      long,
    );
  });

  test('refuses what is not an edit of this draft, and stays whole', async () => {
    const { pid, fid, save } = await scene();
    const send = (verb, body) => assay.auditor.send('PATCH', `/api/draft/${pid}/${fid}/${verb}`, body);
    const { id, update } = (await send('sync', {})).body;
    expect((await send('edit', { id, tab: 't', update: btoa('nonsense') })).body.reason).toMatch(
      /^update: Not a Yjs/,
    );
    expect((await send('sync', { has: btoa('\xff') })).body.reason).toMatch(/^has: Not a Yjs/);
    expect((await send('edit', { id: 'another', tab: 't', update })).status).toBe(409);
    expect((await save()).body).toMatchObject({ description: 'One.\nTwo.', rev: 1 });
  });

  test('takes no words while its finding is deleted, and has them all once it is restored', async () => {
    const { pid, fid, path, edit, save } = await scene();
    const { draft, type } = await edit(assay.auditor);
    await type(' Before.');
    await assay.auditor2.delete(`${path}/delete`);
    await expect(type(' After.')).rejects.toThrow('This finding has been deleted');
    expect(await editsOfDraft(assay.host, { pid, subject: fid })).toHaveLength(1);
    expect((await save()).status).toBe(409);
    expect((await assay.auditor.send('PATCH', `${path}/update`, { title: 'Unseen' })).status).toBe(409);

    await assay.auditor.patch(`${path}/update`, { deleted: false });
    await until(draft.standing, () => draft.standing.get().status === 'live');
    expect((await save()).body.description).toBe('One.\nTwo. Before. After.');
  });

  test('goes with a purge, as do its watchers, and its writer ends', async () => {
    const { pid, fid, edit } = await scene();
    const { draft, type } = await edit(assay.auditor);
    await type(' Secret.');
    await assay.admin.patch(`/api/project/${pid}/update`, { status: 'deleted' });
    await assay.admin.delete(`/api/project/${pid}/delete`);
    await assay.idle();
    await expect(type(' More.')).rejects.toThrow();
    expect(draft.standing.get().status).toBe('ended');
    const key = { pid, subject: fid };
    expect([
      await drafts.get(assay.host, key),
      await editsOfDraft(assay.host, key),
      await watchersOf(assay.host, pid),
    ]).toEqual([undefined, [], []]);
  });
});

describe('the live channel', () => {
  const hears = (channel, news) =>
    expect.poll(() => channel.heard, { timeout: 20_000 }).toContainEqual(expect.objectContaining(news));

  test('says who is where, and what has changed', async () => {
    const { pid, fid, path, follow } = await scene();
    const [mine, theirs] = [await follow(assay.bd), await follow(assay.auditor)];
    theirs.moveTo({ page: 'Findings', subject: fid });
    await until(mine, () =>
      mine.visitors.some(({ email, place }) => email === assignees[0] && place.subject === fid),
    );
    theirs.close();
    await until(mine, () => mine.visitors.length === 1);

    await assay.auditor.patch(`${path}/update`, { severity: 'major' });
    await hears(mine, { topics: ['findings'], fids: [fid] });
    await assay.auditor.post(`/api/comment/${pid}/create`, { text: 'Look' });
    await hears(mine, { topics: ['comments'] });
    expect(JSON.stringify(mine.heard)).not.toMatch(/Stale price|Look/);
  });

  test('tells a stranger nothing but no', async () => {
    const { follow } = await scene();
    expect((await follow(assay.outsider)).heard[0]).toMatchObject({ type: 'refused', status: 403 });
    expect((await follow({ token: 'none' })).heard[0]).toMatchObject({ type: 'refused', status: 401 });
  });

  test.each([
    [
      'taken off the project',
      403,
      (pid) => assay.lead.patch(`/api/project/${pid}/update`, { assignees: [assignees[0]] }),
    ],
    ['signed out', 401, (_, caller) => caller.post('/api/auth/signout')],
  ])('sends not one more word to someone who is %s', async (_, status, endAccess) => {
    const { pid, edit } = await scene();
    const caller = await assay.signIn(assignees[1]);
    const [stays, goes] = [await edit(assay.auditor), await edit(caller)];
    await endAccess(pid, caller);
    await stays.type(' Secret.');
    await hears(goes.channel, { type: 'refused', status });
    expect(goes.draft.texts.get().description).toBe('One.\nTwo.');
    await expect(goes.type('More')).rejects.toMatchObject({ status });
  });

  test("is closed to other sites' pages, and leaves other offers of an upgrade to the API", async () => {
    const socket = new WebSocket(`${assay.origin.replace('http', 'ws')}/live`, {
      origin: 'https://example.com',
    });
    await expect(once(socket, 'open')).rejects.toThrow();
    const headers = { connection: 'Upgrade', upgrade: 'h2c' };
    const [reply] = await once(request(`${assay.origin}/api/auth/local`, { headers }).end(), 'response');
    expect(reply.resume().statusCode).toBe(200);
  });
});

describe('a suggested edit', () => {
  const passage = { field: 'description', quote: 'fee', before: 'Then the ', after: ' is paid.' };
  async function suggested(fields) {
    const made = await scene('The fee is set.\nThen the fee is paid.');
    const body = { location: `finding:${made.fid}`, passage, suggestion: 'tax', ...fields };
    const comment = await assay.reviewer.post(`/api/comment/${made.pid}/create`, body);
    const accept = () => assay.auditor.send('POST', `/api/comment/${made.pid}/by/${comment.id}/accept`);
    return { ...made, comment, accept };
  }

  test('is made once, to the words that were meant, wherever they have moved', async () => {
    const { path, accept } = await suggested({ suggestion: 'fee and tax' });
    await assay.auditor.patch(`${path}/update`, {
      description: 'A fee.\nThe fee is set.\nThen the fee is paid.',
    });
    for (const { body } of await Promise.all([accept(), accept()]))
      expect(body).toMatchObject({ resolved: true, acceptedBy: assignees[0] });
    expect((await assay.auditor.get(path)).description).toBe(
      'A fee.\nThe fee is set.\nThen the fee and tax is paid.',
    );
  });

  test('is refused once its words are gone, though the text has them elsewhere', async () => {
    const { path, accept } = await suggested();
    await assay.auditor.patch(`${path}/update`, { description: 'The fee is set.\nThen the toll is paid.' });
    expect((await accept()).status).toBe(409);
  });

  test('works on the working report, and is never for the client', async () => {
    const { pid, comment, accept } = await suggested({ location: 'report', internal: false });
    await assay.auditor.patch(`/api/report/${pid}/update`, { description: 'Then the fee is paid.' });
    await accept();
    expect((await assay.auditor.get(`/api/report/${pid}`)).description).toBe('Then the tax is paid.');
    expect(comment.internal).toBe(true);
  });
});
