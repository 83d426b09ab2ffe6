import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { createClient } from '#shared/contracts/client.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { NoResponse } from '#shared/domain/common/refusal.ts';
import { launch } from '#test/e2e/support/server.ts';
import { httpAs } from '#test/support/assay.ts';
import { watch } from '#test/support/live.ts';
import { SharedDraft } from '#web/api/live/shared-draft.ts';
import { scratchFolder } from './scratch.ts';

const CLIENTS = 4;
const STEPS = 150;

const weights = {
  type: 30,
  erase: 3,
  loseRequest: 3,
  loseReply: 4,
  cut: 3,
  reload: 2,
  crash: 1,
  save: 3,
  api: 2,
};
const step = fc.record({
  kind: fc.oneof(
    ...Object.entries(weights).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })),
  ),
  who: fc.nat(CLIENTS - 1),
  at: fc.nat(),
  pause: fc.nat(40),
});
const script = fc.record({
  steps: fc.array(step, { minLength: STEPS, maxLength: STEPS }),
  kills: fc.uniqueArray(fc.nat(STEPS - 1), { minLength: 2, maxLength: 2 }),
});

const wordsIn = (text) => [...text.matchAll(/\[\w+\]/g)];

/** A browser tab with the app's own client, on a network that loses what it is told to. */
async function tabOn(origin, token, { pid, fid }) {
  const real = createClient({ baseUrl: origin, token: () => token });
  const tab = { loses: [], socket: undefined, kept: undefined, draft: undefined, lost: 0 };
  const channel = await watch(
    origin,
    token,
    pid,
    class extends WebSocket {
      constructor(url) {
        super(url);
        tab.socket = this;
      }
    },
  );

  /** A page that has gone away sends nothing more, and keeps nothing more. */
  function load() {
    const isGone = () => tab.draft !== draft;
    async function call(...request) {
      await undefined;
      const loses = isGone() ? 'request' : tab.loses.shift();
      const reply = loses === 'request' ? undefined : await real.call(...request);
      if (!loses) return reply;
      tab.lost++;
      throw new NoResponse('Lost');
    }
    const earlier = [tab.kept ?? []].flat();
    const shelf = { take: () => earlier, keep: (unsent) => isGone() || Object.assign(tab, { kept: unsent }) };
    tab.draft?.close();
    const draft = new SharedDraft({ api: { call }, channel, pid, subject: fid, me: '', shelf });
    tab.draft = draft;
  }
  load();
  const close = () => [tab.draft, channel].map((part) => part.close());
  return Object.assign(tab, { load, close });
}

test('clients edit, disconnect and retry while the server is killed, and each acknowledged word is there once', async () => {
  const data = await scratchFolder();
  let server = await launch(data, '0', {}, ['--empty']);
  onTestFinished(() => server.stop());
  const { url } = server;
  const { token } = await httpAs(() => url).post('/api/auth/local', { email: 'admin@example.com' });
  const api = createClient({ baseUrl: url, token: () => token });
  const { pid } = await httpAs(() => url, token).post('/api/project/create', { name: 'Together' });
  const seen = { acknowledged: 0, lost: 0, saves: 0 };

  async function play({ steps, kills }) {
    const body = { title: 'One paragraph', description: '[start]' };
    const params = { pid, fid: (await api.call(findingApi.create, { params: { pid }, body })).fid };
    const update = (body) => api.call(findingApi.update, { params, body });
    const tabs = await Promise.all(Array.from({ length: CLIENTS }, () => tabOn(url, token, params)));
    /** Words that must be there, and those that may: an unacknowledged word goes with a crashed browser. */
    const [owed, typed, erased] = [new Set(['[start]']), new Set(['[start]']), new Set()];
    const unconfirmed = tabs.map(() => new Set());
    const underWay = [];
    const attempt = (work) => underWay.push(work.catch(() => undefined));

    const actions = {
      type({ draft }, { who, at }, word) {
        const text = draft.doc.getText('description');
        const gaps = [0, ...wordsIn(text.toString()).map((found) => found.index + found[0].length)];
        text.insert(gaps[at % gaps.length], word + ['\n', ' ', ' ', ' '][at % 4]);
        typed.add(word);
        unconfirmed[who].add(word);
        attempt(draft.flush().then(() => owed.add(word) && seen.acknowledged++));
      },
      erase({ draft }, { at }) {
        const text = draft.doc.getText('description');
        const words = wordsIn(text.toString());
        const found = words[at % words.length];
        if (!found) return;
        text.delete(found.index, found[0].length);
        typed.add(found[0]);
        erased.add(found[0]);
        attempt(draft.flush().then(() => typed.delete(found[0])));
      },
      loseRequest: (tab) => tab.loses.push('request'),
      loseReply: (tab) => tab.loses.push('reply'),
      cut: (tab) => tab.socket.terminate(),
      reload: (tab) => tab.load(),
      crash(tab, { who }) {
        unconfirmed[who].clear();
        Object.assign(tab, { kept: undefined }).load();
      },
      save: () => attempt(update({ sharedDraft: {} }).then(() => seen.saves++)),
      api(_tab, _step, word) {
        typed.add(word);
        const read = api.call(findingApi.get, { params });
        attempt(
          read
            .then(({ rev, description }) => update({ rev, description: `${word}\n${description}` }))
            .then(() => owed.add(word)),
        );
      },
    };

    try {
      let restarted;
      for (const [index, step] of steps.entries()) {
        // However slow the machine, a kill finds only the last ten steps' calls under way. The next ten have no server.
        if (kills.includes(index + 10)) await Promise.all([restarted, ...underWay]);
        if (kills.includes(index)) {
          await restarted;
          restarted = server.stop('SIGKILL').then(async () => {
            server = await launch(data, new URL(url).port, {});
          });
        }
        if (kills.includes(index - 10)) await restarted;
        const tab = tabs[step.who];
        if (tab.draft.standing.get().isOpen) actions[step.kind](tab, step, `[w${index}]`);
        await sleep(step.pause);
      }
      await restarted;
      await Promise.all(underWay);

      for (const tab of tabs) tab.loses.length = 0;
      async function saveAll() {
        for (const { draft } of tabs) {
          expect(draft.standing.get().isOpen).toBe(true);
          await draft.flush();
        }
        const { description } = await update({ sharedDraft: {} });
        for (const { draft } of tabs) draft.sync();
        return tabs.every(({ draft }) => draft.texts.get().description === description);
      }
      await expect.poll(saveAll, { timeout: 60_000, interval: 200 }).toBe(true);

      const words = wordsIn((await api.call(findingApi.get, { params })).description).map(([word]) => word);
      const due = [...owed, ...unconfirmed.flatMap((some) => [...some])].filter((word) => !erased.has(word));
      expect(words, 'doubled').toEqual([...new Set(words)]);
      expect(
        due.filter((word) => !words.includes(word)),
        'lost',
      ).toEqual([]);
      expect(
        words.filter((word) => !typed.has(word)),
        'erased, but back',
      ).toEqual([]);
    } finally {
      for (const tab of tabs) {
        seen.lost += tab.lost;
        tab.close();
      }
    }
  }

  const { ASSAY_FUZZ_SEED: seed = 17, ASSAY_FUZZ_TIMES: times = 1 } = process.env;
  await fc.assert(fc.asyncProperty(script, play), {
    seed: Number(seed),
    numRuns: 3 * Number(times),
    endOnFailure: true,
  });
  expect(Math.min(seen.acknowledged / 10, seen.lost, seen.saves)).toBeGreaterThan(2);
}, 900_000);
