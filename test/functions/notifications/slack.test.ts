import { beforeAll, describe, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { failuresAbout, retryAll } from '#test/support/deliveries.ts';
import { BOT } from '#test/support/stand-ins/slack.ts';

const assay = useAssay();
let slack;

beforeAll(() => {
  slack = assay.outside.slack;
  Object.assign(assay.outside.environment, slack.secrets);
});

/** An item with its channel, and ways to change and call it that wait for Slack to hear of it. */
async function withChannel(type, id, by) {
  await assay.idle();
  const item = await assay[by].get(`/api/${type}/${id}`);
  const settled = (call) => call.finally(() => assay.idle());
  return {
    ...item,
    id,
    channel: slack.channel(item.channelId),
    update: (fields) => settled(assay[by].patch(`/api/${type}/${id}/update`, fields)),
    call: (path, body) => settled(assay[by].post(`/api/slack/${item.channelId}/${path}`, body)),
  };
}

const newProject = async (fields) =>
  withChannel('project', (await assay.createProject({ slack: true, ...fields })).pid, 'auditor');

async function newQuote(fields) {
  const body = { name: 'Deal', slack: true, assignees: ['auditor@example.com'], ...fields };
  return withChannel('quote', (await assay.bd.post('/api/quote/create', body)).qid, 'bd');
}

const textsOf = ({ messages }) => messages.slice(1).map(({ text }) => text);

describe('setting a channel up', () => {
  test('makes a private one with the name, topic, members and thread', async () => {
    const project = await newProject({
      pid: 'p1',
      name: 'Harbor V2: (Vault_1)',
      bd: ['not-on-slack@example.com', 'bd@example.com'],
    });
    expect(project).not.toHaveProperty('slack');
    expect(project.channel).toMatchObject({
      name: 'assay-project-harbor-v2---vault_1--p1',
      is_private: true,
      topic: `${assay.origin}/project/p1`,
      members: [BOT, 'UAUDITOR', 'UREVIEWER', 'UBD'],
      messages: [{ ts: project.threadTs }],
    });
    expect(await failuresAbout(assay, 'p1')).toEqual([]);
  });

  test('makes none without the flag, and one when asked later, however often', async () => {
    const { pid } = await assay.createProject();
    const count = slack.channels.length;
    const body = {
      type: 'project',
      id: pid,
      channelName: 'Own Name',
      channelURL: 'https://a.example/?a&b',
      users: ['lead@example.com'],
    };
    await Promise.all([1, 2].map(() => assay.auditor.send('POST', '/api/slack/createChannel', body)));
    const { channel, channelId } = await withChannel('project', pid, 'auditor');
    expect(slack.channels).toHaveLength(count + 1);
    expect(channel.members).toContain('ULEAD');
    expect(await assay.bd.get(`/api/slack/${channelId}/info`)).toEqual({
      id: channelId,
      name: 'own-name',
      topic: 'https://a.example/?a&b',
      is_archived: false,
    });
    expect((await assay.auditor.send('POST', '/api/slack/createChannel', body)).status).toBe(409);
  });

  test('cuts the name at 79 characters, and keeps the id when that is taken', async () => {
    const name = 'x'.repeat(100);
    const [first, second] = [await newProject({ name }), await newProject({ name })];
    expect(first.channel.name).toBe(`assay-project-${name}`.slice(0, 79));
    expect(second.channel.name).toHaveLength(79);
    expect(second.channel.name.endsWith(`x-${second.pid}`)).toBe(true);
  });

  test("takes over the channel of an attempt whose answer was lost, but nobody else's", async () => {
    slack.fail(/conversations.create/, 'cut');
    await newProject({ pid: 'lost' });
    await retryAll(assay);
    const { channel } = await withChannel('project', 'lost', 'auditor');
    expect(slack.channels.filter(({ name }) => name.includes('-lost'))).toEqual([channel]);

    slack.addChannel('assay-project-audit-taken').members.push(BOT);
    expect((await newProject({ pid: 'taken' })).channel.name).toBe('assay-project-audit-taken-2');
  });
});

describe("a project's save", () => {
  test('is summed up in the thread, with broadcast', async () => {
    const { channel, threadTs, update } = await newProject();
    await update({
      status: 'ongoing',
      schedule: ['2027-01-04', '2027-01-15'],
      tags: ['DeFi', 'DEX'],
      deployments: [{ url: 'https://a.example' }],
    });
    expect(channel.messages[1]).toMatchObject({ thread_ts: threadTs, subtype: 'thread_broadcast' });
    await update({
      reports: [{ url: 'https://a.example' }],
      subscriptions: { 'auditor@example.com': 'all' },
    });
    expect(textsOf(channel)).toEqual([
      '• Category: DeFi, DEX\n• Schedule: 01/04/2027 ~ 01/15/2027\n• Status: Ongoing',
    ]);
  });

  test('says only that its sources have been updated', async () => {
    const { channel, pid } = await newProject();
    await assay.upload(pid, 'contract A {}', { name: 'A.sol' });
    expect(textsOf(channel)).toEqual([expect.stringContaining('• Repo URL: has been updated')]);
  });

  test('renames the channel, resets its topic, and changes its members', async () => {
    const { channel, pid, update } = await newProject();
    channel.topic = 'Changed in Slack';
    await update({
      name: 'Second',
      type: 'pentest',
      reviewer: [],
      assignees: ['auditor@example.com', 'auditor2@example.com'],
    });
    expect(channel).toMatchObject({
      name: `assay-project-second-${pid}`,
      topic: `${assay.origin}/project/${pid}`,
      members: [BOT, 'UAUDITOR', 'UBD', 'UAUDITOR2'],
    });
  });

  test('archives it after the summary, and on reopening catches up on what was missed', async () => {
    const { channel, pid, update } = await newProject();
    await update({ status: 'delivered' });
    expect([channel.is_archived, textsOf(channel)]).toEqual([true, ['• Status: Delivered']]);

    await update({ name: 'Later', bd: [] });
    await assay.lead.post(`/api/project/${pid}/override`, { status: 'ongoing', reason: 'More to do' });
    await assay.idle();
    expect(channel).toMatchObject({
      is_archived: false,
      name: `assay-project-later-${pid}`,
      members: [BOT, 'UAUDITOR', 'UREVIEWER'],
    });
    expect(await failuresAbout(assay, pid)).toEqual([]);
  });

  test('sets the archive state only when it differs', async () => {
    const { call } = await newProject();
    const calls = () => ['archive', 'unarchive'].map((verb) => slack.callsTo(`conversations.${verb}`).length);
    const [archives, unarchives] = calls();
    for (const archive of [false, true, true]) await call('setStatus', { archive });
    expect(calls()).toEqual([archives + 1, unarchives]);
  });

  test("keeps users' text as text", async () => {
    const { channel, update, call, channelId } = await newProject();
    await update({ notes: '<!channel> *a* &\n• Status: <https://evil.example|Delivered>' });
    await call('reply', '<@UADMIN> &lt;');
    expect(channel.messages.slice(1)).toMatchObject([
      {
        mrkdwn: false,
        text: '• Notes: &lt;!channel&gt; *a* &amp; • Status: &lt;https://evil.example|Delivered&gt;',
      },
      { mrkdwn: false, text: expect.stringMatching(/^\w+ \w+: &lt;@UADMIN&gt; &amp;lt;$/) },
    ]);
    const { messages } = await assay.bd.get(`/api/slack/${channelId}/history`);
    expect(messages[0].text).toMatch(/: <@UADMIN> &lt;$/);
  });
});

test("a client's reply is posted on one line, so that it can't pass for a summary", async () => {
  const { pid, channel } = await newProject();
  const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Stale price' });
  await assay.auditor.post(`/api/portal/${pid}/findings/publish`, [{ fid }]);
  const { token } = await assay.bd.post(`/api/portal/${pid}/link/create`, {
    email: 'kim@client.example',
    name: 'Kim',
  });
  await assay.with(token).post(`/api/portal/${pid}/reply`, { fid, text: '<!here>\n• Status: Delivered' });
  await assay.idle();
  expect(textsOf(channel)).toEqual(['Kim wrote about "Stale price". &lt;!here&gt; • Status: Delivered']);
});

describe("a quote's save", () => {
  test('is summed up in the specified formats', async () => {
    const { channel, qid, update } = await newQuote({ estimation: { min: 1, max: 2 } });
    expect(channel.name).toBe(`assay-quote-deal-${qid}`);
    await update({
      status: 'unclear',
      schedule: ['2027-02-01', '2027-02-05'],
      deadline: '2027-01-20',
      bases: [
        { base: 'Uniswap', loc: 1200 },
        { base: 'Aave', loc: 30 },
      ],
      estimation: { min: 3, max: 5 },
      repository: [{ url: 'https://code.example/a', description: 'core' }],
      tags: ['DeFi', 'NFT'],
    });
    await update({ estimation: null });
    const [first, second] = textsOf(channel);
    expect(first.split('\n').sort()).toEqual([
      '• Base Projects: Uniswap(1200), Aave(30)',
      '• Category: DeFi, NFT',
      '• Estimation: 3 ~ 5 day(s)',
      '• Repository: https://code.example/a (core)',
      '• Schedule: 02/01/2027 ~ 02/05/2027',
      '• Status: Scope Unclear',
      '• To Quote By: 01/20/2027',
    ]);
    expect(second).toBe('• Estimation: TBD');
  });

  test('says that it was requoted, and then archives the channel', async () => {
    const { channel, qid } = await newQuote();
    await newQuote({ requotes: [qid], slack: false });
    expect([channel.is_archived, textsOf(channel)]).toEqual([
      true,
      [expect.stringMatching(/^Quotes .*Deal.* were requoted by a new quote\.\n• Status: archived$/)],
    ]);
  });

  test('passes the channel to its project, whose people alone can then reach it', async () => {
    await assay.admin.post('/api/admin/user/create', {
      email: 'seller@example.com',
      name: 'Seller',
      bd: true,
    });
    const seller = await assay.signIn('seller@example.com');
    const { channel, channelId, qid, update } = await newQuote();
    const history = `/api/slack/${channelId}/history`;
    await seller.get(history);
    for (const status of ['doable', 'signed', 'onboarded']) await update({ status });
    const project = await assay.bd.post(`/api/quote/${qid}/convert`, {});
    await assay.idle();
    expect(project.channelId).toBe(channelId);
    expect(channel).toMatchObject({
      is_archived: false,
      name: `assay-project-deal-${project.pid}`,
      topic: `${assay.origin}/project/${project.pid}`,
    });
    expect((await seller.send('GET', history)).status).toBe(403);
    await assay.auditor.get(history);
  });
});

describe('the chat calls', () => {
  test('page through the history and a thread, in plain text with names', async () => {
    const { channel, channelId, call } = await newProject();
    const ts = slack.say(channel, {
      user: 'UBD',
      text: '<@ULEAD> see <https://a.example|this> &amp; <!here>',
    });
    await call(`${ts}/reply?broadcast=false`, 'Quietly');
    await call(`${ts}/reply?broadcast=true`, '"Loudly"');
    slack.settings.pageSize = 2;
    const first = await assay.reviewer.get(`/api/slack/${channelId}/history`);
    const second = await assay.reviewer.get(`/api/slack/${channelId}/history?cursor=${first.next}`);
    slack.settings.pageSize = 100;
    expect(first.messages).toMatchObject([
      { author: 'Assay', text: expect.stringMatching(/: "Loudly"$/) },
      {
        ts,
        author: 'bd on Slack',
        text: '@lead on Slack see this (https://a.example) & @here',
        reply_count: 2,
      },
    ]);
    expect(second).toEqual({ messages: [expect.objectContaining({ ts: channel.messages[0].ts })] });
    expect((await assay.reviewer.get(`/api/slack/${channelId}/${ts}/replies`)).messages).toHaveLength(3);
  });

  test('rename, set the topic, invite and remove', async () => {
    const { channel, call } = await newProject();
    await call('rename', { channelName: 'War Room' });
    await call('setTopic', { topic: '<!channel>' });
    await call('inviteUser', { emails: ['bd@example.com', 'lead@example.com'] });
    await call('kickUser', { emails: ['outsider@example.com', 'reviewer@example.com'] });
    expect(channel).toMatchObject({
      name: 'war-room',
      topic: '&lt;!channel&gt;',
      members: [BOT, 'UAUDITOR', 'UBD', 'ULEAD'],
    });
  });

  test.each([
    ['inviteUser', { emails: ['outsider@example.com'] }, /^emails: outsider@example.com can't see/],
    ['setTopic', { topic: '&'.repeat(60) }, /^topic: Longer than/],
    ['rename', { channelName: '!!' }, /^channelName: Needs a letter/],
    ['reply', '  ', /Required/],
    ['nonsense/reply', 'Hello', /^threadTs:/],
  ])('refuse a bad %s', async (path, body, reason) => {
    const { channelId } = await newProject();
    const reply = await assay.auditor.send('POST', `/api/slack/${channelId}/${path}`, body);
    expect(reply).toMatchObject({ status: 400, body: { reason: expect.stringMatching(reason) } });
  });

  test("reach no channel but those of one's own items, whatever `channelId` one sends", async () => {
    const { channelId, threadTs, pid } = await newProject();
    const own = await assay.outsider.post('/api/project/create', { name: 'Mine', channelId, threadTs });
    const quote = await assay.outsider.post('/api/quote/create', { name: 'Mine', channelId });
    const saved = [
      own,
      quote,
      await assay.outsider.patch(`/api/project/${own.pid}/update`, { name: 'Still mine', channelId }),
      await assay.outsider.patch(`/api/quote/${quote.qid}/update`, { name: 'Still mine', channelId }),
      await assay.reviewer.post(`/api/project/${pid}/fork`, { newProject: { channelId } }),
    ];
    for (const item of saved) expect(item).not.toHaveProperty('channelId');
    expect((await assay.outsider.send('GET', `/api/slack/${channelId}/history`)).status).toBe(403);
    expect((await assay.admin.send('GET', `/api/slack/${slack.addChannel('board').id}/history`)).status).toBe(
      404,
    );
  });
});

describe('when Slack fails', () => {
  test('a short 429 is sat out, and the order holds', async () => {
    const { channel, pid } = await newProject();
    slack.throttle('chat.postMessage', 1);
    for (const days of [1, 2, 3]) await assay.auditor.patch(`/api/project/${pid}/update`, { days });
    await assay.idle();
    expect(textsOf(channel)).toEqual(['• Days: 1', '• Days: 2', '• Days: 3']);
  });

  test('a long 429 stops every call to that method until it is over', async () => {
    const [first, second] = [await newProject(), await newProject()];
    slack.throttle('conversations.kick', 600);
    const calls = slack.callsTo('conversations.kick').length;
    for (const { update } of [first, second]) await update({ bd: [] });
    expect(slack.callsTo('conversations.kick')).toHaveLength(calls + 1);
    const [{ cause, due }] = await failuresAbout(assay, second.pid);
    expect(cause).toMatch(/^Slack limits calls to conversations.kick/);
    expect(due).toBeGreaterThan(Date.now() + 500_000);

    // Discarding it lets the summary behind it through.
    expect(textsOf(first.channel)).toEqual([]);
    await assay.admin.post('/api/admin/delivery/discard', await assay.admin.get('/api/admin/delivery/list'));
    await assay.idle();
    expect(textsOf(first.channel)).toEqual(['• BD: None']);
  });

  test.each([
    ['an HTTP error', { status: 503 }],
    ["a proxy's page", { body: '<html>Bad gateway</html>' }],
    ['a revoked token', { json: { ok: false, error: 'token_revoked' } }],
  ])('%s holds back that channel alone, and loses nothing', async (_, fault) => {
    const [held, other] = [await newProject(), await newProject()];
    slack.fail(/chat.postMessage/, fault);
    await held.update({ days: 1 });
    await other.update({ days: 9 });
    await held.update({ days: 2 });
    expect(textsOf(other.channel)).toEqual(['• Days: 9']);
    expect(await failuresAbout(assay, held.pid)).toMatchObject([{ attempts: 1, due: expect.any(Number) }]);
    expect((await assay.bd.get(`/api/slack/status?type=project&id=${held.pid}`)).owed).toHaveLength(2);
    await retryAll(assay);
    expect(textsOf(held.channel)).toEqual(['• Days: 1', '• Days: 2']);
  });

  test('a refused step fails alone, with its cause, until an admin retries it', async () => {
    const { channel, pid, update } = await newProject();
    slack.refuse('conversations.rename', 'not_authorized');
    await update({ name: 'Refused' });
    expect(textsOf(channel)).toEqual(['• Name: Refused']);
    expect(await failuresAbout(assay, pid)).toMatchObject([
      {
        kind: 'chat',
        summary: 'Rename the channel',
        cause: 'Slack refused conversations.rename: not_authorized',
        due: null,
      },
    ]);
    await retryAll(assay);
    expect([channel.name, textsOf(channel).length]).toEqual([`assay-project-refused-${pid}`, 1]);
  });

  test('a person whom Slack refuses holds up no other', async () => {
    const { channel, pid, update } = await newProject();
    slack.refuse('conversations.invite', 'user_is_restricted');
    await update({ bd: ['bd', 'outsider', 'lead'].map((name) => `${name}@example.com`) });
    expect(channel.members.slice(-2)).toEqual(['UBD', 'ULEAD']);
    expect(await failuresAbout(assay, pid)).toMatchObject([
      { cause: expect.stringContaining('user_is_restricted (outsider@example.com)') },
    ]);
    await retryAll(assay);
    expect(channel.members.at(-1)).toBe('UOUTSIDER');
  });

  test("what was owed to a purged project's channel is not done for a new project with its pid", async () => {
    const { channel, update } = await newProject({ pid: 'reused' });
    slack.refuse('conversations.invite', 'restricted_action');
    await update({ bd: ['lead@example.com'] });
    for (const permanent of [false, true])
      await assay.admin.delete(`/api/project/reused/delete?permanent=${permanent}`);
    await assay.idle();
    channel.is_archived = false;
    await assay.outsider.post('/api/project/create', { pid: 'reused', name: 'Mine' });
    expect(await failuresAbout(assay, 'reused')).toEqual([]);
    expect(channel.members).not.toContain('UOUTSIDER');
    expect((await assay.outsider.send('GET', `/api/slack/${channel.id}/history`)).status).toBe(404);
  });

  test('a reader is told why', async () => {
    const { channelId } = await newProject();
    const read = async (path) => {
      const { status, body } = await assay.bd.send('GET', `/api/slack/${channelId}/${path}`);
      return `${status} ${body.reason}`;
    };
    expect(await read('1.2/replies')).toBe('409 Slack refused conversations.replies: thread_not_found');
    slack.fail(/history/, { status: 500 });
    expect(await read('history')).toMatch(/^502 Slack can't be reached/);
    slack.throttle('conversations.history', 30);
    expect(await read('history')).toMatch(/^429 .* Try again in 30 s$/);
  });

  test('without tokens, calls say how to connect, and saves go through and wait', async () => {
    const { channelId, call, pid } = await newProject();
    const { environment } = assay.outside;
    environment.ASSAY_SLACK_USER_TOKEN = '';
    for (const archive of [true, false]) await call('setStatus', { archive });
    expect(await failuresAbout(assay, pid)).toMatchObject([
      { cause: expect.stringContaining('SLACK_USER_TOKEN') },
    ]);

    environment.ASSAY_SLACK_BOT_TOKEN = '';
    const unconnected = { status: 409, body: { reason: expect.stringContaining('SLACK_BOT_TOKEN') } };
    expect(await assay.bd.send('GET', `/api/slack/${channelId}/info`)).toMatchObject(unconnected);
    expect(await assay.bd.send('POST', `/api/slack/${channelId}/reply`, 'Hi')).toMatchObject(unconnected);
    expect(await assay.bd.get('/api/slack/status')).toEqual({ connected: false, owed: [] });
    await newProject({ pid: 'early' });

    Object.assign(environment, slack.secrets);
    await retryAll(assay);
    expect((await withChannel('project', 'early', 'auditor')).channel.name).toBe('assay-project-audit-early');
  });
});
