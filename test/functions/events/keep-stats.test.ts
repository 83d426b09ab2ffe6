import { expect, test, vi } from 'vitest';
import { write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { byMonth, deals, findingLedgers, projectFacts, timeFacts } from '#functions/store/stats.ts';
import { rebuildStatsCommand } from '#lib/cli/rebuild-stats.ts';
import { chanceFrom } from '#lib/demo/history/chance.ts';
import { useAssay } from '#test/support/assay.ts';
import { smallRepository } from '#test/support/samples.ts';

const chance = chanceFrom(Number(process.env.SEED ?? 7));
const pick = (items) => chance.shuffled(items)[0];

/** The queue at its worst: half of the changes' messages come late and out of order, and some come twice. */
const heldBack = [];
const luck = chanceFrom(11);
const assay = useAssay({
  intercept(host) {
    async function send(queue, message, ...rest) {
      const deliver = () => host.queues.send(queue, message, ...rest);
      if (queue !== 'stats') return deliver();
      if ('step' in message) return Promise.all([deliver(), deliver()]);
      const isLate = luck.happens(0.5);
      if (isLate || luck.happens(0.2)) heldBack.push(deliver);
      if (!isLate) await deliver();
    }
    return { ...host, queues: { ...host.queues, send } };
  },
});

async function settle() {
  await assay.idle();
  while (heldBack.length > 0) {
    await Promise.all(luck.shuffled(heldBack.splice(0)).map((deliver) => deliver()));
    await assay.idle();
  }
}

const auditors = ['auditor@example.com', 'auditor2@example.com'];
const [pids, qids] = [[], []];
const fids = new Map();
const send = (...call) => assay.admin.send(...call);
const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

const findingFields = () => ({
  severity: pick(['critical', 'major', 'medium', 'minor', 'info']),
  category: [pick(['data-flow', 'logical-issue', 'coding-style'])],
});

function keep(list, id) {
  if (id && !list.includes(id)) list.push(id);
}

async function addFindings(pid, count) {
  const tool = () =>
    chance.happens(0.4) && { origin: { type: 'tool', toolId: pick(['slither', 'mythril']) } };
  const drafts = Array.from({ length: count }, () => ({ title: 'Flaw', ...findingFields(), ...tool() }));
  const reply = await assay[pick(['auditor', 'auditor2', 'admin'])].send(
    'POST',
    `/api/finding/${pid}/create`,
    drafts,
  );
  if (reply.status === 200) fids.set(pid, [...(fids.get(pid) ?? []), ...reply.body.map(({ fid }) => fid)]);
  return reply;
}

const editFinding = (pid, user, fields) =>
  assay[user].send('PATCH', `/api/finding/${pid}/${pick(fids.get(pid) ?? ['1'])}/update`, fields);

async function wonProject() {
  const max = pick([5, 10]);
  const quote = {
    name: 'Deal',
    assignees: auditors,
    estimation: { min: 3, max },
    price: max * 2000,
    currency: pick(['USD', 'EUR']),
  };
  const { qid } = await assay.bd.post('/api/quote/create', {
    ...quote,
    schedule: [day(-40), day(pick([-20, 3]))],
  });
  for (const status of ['doable', 'paid', 'onboarded'])
    await assay.bd.patch(`/api/quote/${qid}/update`, { status });
  const { pid } = await assay.bd.post(`/api/quote/${qid}/convert`);
  await assay.admin.patch(`/api/project/${pid}/update`, { reviewer: ['reviewer@example.com'] });
  keep(qids, qid);
  keep(pids, pid);
  await addFindings(pid, 4);
  return send('POST', `/api/finding/${pid}/review/request`);
}

/** Any of them may be refused, as when the project has been purged. */
const changes = {
  quote: async () => {
    const requotes = chance.happens(0.3) ? [pick(qids)] : [];
    const reply = await send('POST', '/api/quote/create', { name: 'Deal', requotes });
    keep(qids, reply.body.qid);
    return reply;
  },
  quoteStatus: () =>
    send('POST', `/api/quote/${pick(qids)}/override`, {
      status: pick(['doable', 'signed', 'lost', 'inactive']),
      reason: 'Test',
    }),
  estimate: () =>
    send('PATCH', `/api/quote/${pick(qids)}/update`, {
      estimation: { min: pick([1, 2]), max: 8 },
      price: pick([1, 2]),
    }),
  add: (pid) => addFindings(pid, pick([1, 2, 3, 30])),
  edit: (pid) => editFinding(pid, 'auditor', findingFields()),
  review: (pid) =>
    editFinding(pid, 'reviewer', pick([findingFields(), { description: 'Reworded' }, { visible: false }])),
  triage: (pid) => editFinding(pid, 'auditor2', { triage: { status: pick(['valid', 'invalid']) } }),
  drop: (pid) => editFinding(pid, 'admin', { deleted: chance.happens(0.8) }),
  request: (pid) => send('POST', `/api/finding/${pid}/review/request`),
  staff: (pid) =>
    send('PATCH', `/api/project/${pid}/update`, {
      assignees: pick([auditors, auditors.slice(1)]),
      days: pick([4, 9]),
    }),
  status: (pid) =>
    send('POST', `/api/project/${pid}/override`, {
      status: pick(['delivered', 'delivered', 'ongoing', 'archived', 'canceled']),
      reason: 'Test',
    }),
  visit: (pid) =>
    assay.auditor2.send(
      'POST',
      `/api/log/activity/push?${pick([`pid=${pid}`, 'user=auditor2@example.com'])}`,
      { type: 'page', action: 'view', duration: chance.between(3, 900) },
    ),
  move: () => send('PATCH', `/api/admin/user/${pick(auditors)}/update`, { unit: pick(['CS', 'Shield']) }),
};

const rareChanges = {
  win: wonProject,
  fork: async (pid) => {
    const reply = await send('POST', `/api/project/${pid}/fork`, {});
    keep(pids, reply.body.pid);
    fids.set(reply.body.pid, fids.get(pid));
    return reply;
  },
  purge: async (pid) => {
    await send('DELETE', `/api/project/${pid}/delete`);
    pids.splice(pids.indexOf(pid), 1);
    return send('DELETE', `/api/project/${pid}/delete`);
  },
};

async function everything() {
  const stored = async (name) => (await allOf(byMonth[name](assay.host))).map(({ rev, ...facts }) => facts);
  const names = Object.keys(byMonth);
  const subjects = ['deals', 'estimates', 'findings', 'people'];
  const values = await Promise.all([
    ...names.map(stored),
    ...subjects.map((subject) => assay.admin.get(`/api/stats/${subject}`)),
  ]);
  return Object.fromEntries([...names, ...subjects].map((name, index) => [name, values[index]]));
}

test('rebuilt statistics equal the running ones after a random run of changes', {
  timeout: 240_000,
}, async () => {
  for (let count = 0; count < 3; count++) await wonProject();
  await assay.upload(pids[0], smallRepository());
  const done = new Set();
  for (let round = 0; round < 6; round++) {
    const [rare, rareChange] = Object.entries(rareChanges)[round % 3];
    for (const [name, change] of chance.shuffled([...Object.entries(changes), [rare, rareChange]])) {
      const { status, body } = await change(pick(pids));
      expect(status, `${name}: ${body.reason}`).toBeLessThan(500);
      if (status < 300) done.add(name);
    }
    if (round % 2) await settle();
  }
  expect([...done].sort()).toEqual(Object.keys({ ...changes, ...rareChanges }).sort());
  const running = await everything();
  for (const name of Object.keys(byMonth)) expect(running[name].length, name).toBeGreaterThan(1);

  // Every stored figure is lost or made wrong, and some are made up, so nothing can pass by being left alone.
  const [project, deal, time] = [running.projects[0], running.requested[0], running.time[0]];
  await write(assay.host, [
    ...running.projects.map(projectFacts.remove),
    ...running.projects.map(({ pid }) =>
      findingLedgers.put({ pid, inheritedUntil: 0, bands: { 1: project.findings }, rev: 5 }),
    ),
    ...running.requested.map(deals.remove),
    ...running.time.map((facts) => timeFacts.put({ ...facts, seconds: 1 })),
    projectFacts.put({ ...project, pid: 'gone' }),
    deals.put({ ...deal, qid: 'gone', rev: 1 }),
    timeFacts.put({ ...time, pid: 'gone' }),
  ]);

  const printed = vi.spyOn(console, 'log').mockReturnValue();
  await rebuildStatsCommand.parseAsync(['--url', assay.origin, '--token', assay.admin.token], {
    from: 'user',
  });
  expect(printed).toHaveBeenCalledWith(
    `Rebuilt the statistics from ${pids.length + qids.length + 7} records`,
  );
  expect(await everything()).toEqual(running);
});
