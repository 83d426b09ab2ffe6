/**
 * Ten people type in one text at once: `npm run bench typing [SECONDS]`. One is in Chromium, and nine use the app's
 * own client from Node. It times each key of the nine, until the frame in which Chromium shows it.
 */
import './support/quiet.ts';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import * as Y from 'yjs';
import { toBase64 } from '#shared/domain/live/shared-text.ts';
import { launch } from '#test/e2e/support/server.ts';
import { findChromium } from '#test/support/chromium.ts';
import { openDraft, watch } from '#test/support/live.ts';
import { held, percentile } from './support/figures.ts';
import { STAFF, signIn } from './support/large-firm.ts';

const [SECONDS = 20] = process.argv.slice(2).map(Number);
const KEYS_A_SECOND = 5;
const MOST_P95_MS = 300;

/** Each person types one letter, so that its nth appearance is their nth key. */
const LETTERS = [...'abcdefghij'];

/** Presses keys on the clock, so that a slow server can't lighten its own load. Resolves to when each was due. */
async function typeOn(start: number, press: (count: number) => unknown) {
  const times = [];
  for (let count = 0; count < SECONDS * KEYS_A_SECOND; count++) {
    times.push(start + ((count + Math.random()) * 1000) / KEYS_A_SECOND);
    await sleep(times[count] - Date.now());
    await press(count);
  }
  return times;
}

/** Runs in the page. */
const WATCH_SCREEN = `{
  const box = document.querySelector('[data-text=description]');
  window.shown = {};
  new MutationObserver(() => {
    const text = box.textContent;
    requestAnimationFrame(() => {
      for (const letter of ${JSON.stringify(LETTERS)}) {
        const times = (shown[letter] ??= []);
        while (times.length < text.split(letter).length - 1) times.push(Date.now());
      }
    });
  }).observe(box, { subtree: true, childList: true, characterData: true });
}`;

const data = await mkdtemp(join(tmpdir(), 'assay-bench-'));
const server = await launch(data, '0', {}, ['--empty']);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const origin = server.url;
  const admin = await signIn(origin, 'admin@example.com');
  const assignees = STAFF.slice(0, LETTERS.length);
  const tokens = [];
  for (const email of assignees) {
    await admin('POST', '/api/admin/user/create', { email, name: email.split('@')[0] });
    tokens.push((await signIn(origin, email)).headers.authorization.replace('Bearer ', ''));
  }
  const { pid } = JSON.parse(await admin('POST', '/api/project/create', { name: 'Typing', assignees }));
  const description = '.\n'.repeat(LETTERS.length);
  const { fid } = JSON.parse(
    await admin('POST', `/api/finding/${pid}/create`, { title: 'Typing', description }),
  );
  await admin('PATCH', `/api/report/${pid}/update`, { description });

  const screens = {
    'A finding': [fid, `findings?fid=${fid}&edit=${fid}`],
    'The report, beside its preview': ['report', 'report'],
  };
  for (const [name, [subject, path]] of Object.entries(screens)) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(`localStorage.setItem('assay.token', ${JSON.stringify(tokens.at(-1))})`);
    await page.goto(`${origin}/project/${pid}/${path}`);
    await page.getByRole('textbox', { name: 'Description' }).press('Control+End');
    await page.evaluate(WATCH_SCREEN);
    const others = await Promise.all(
      tokens.slice(0, -1).map(async (token) => {
        const channel = await watch(origin, token, pid);
        return { channel, draft: await openDraft({ origin, token, channel, pid, subject }) };
      }),
    );

    const start = Date.now() + 2000;
    const own = typeOn(start, (count) => page.keyboard.type(count % 6 ? LETTERS[9] : ` ${LETTERS[9]}`));
    const pressed = await Promise.all(
      others.map(({ draft }, person) =>
        typeOn(start, (count) => {
          const text = draft.doc.getText('description');
          const at = text
            .toString()
            .split('\n', person + 1)
            .join('\n').length;
          text.insert(at, count % 6 ? LETTERS[person] : ` ${LETTERS[person]}`);
          const position = toBase64(
            Y.encodeRelativePosition(Y.createRelativePositionFromTypeIndex(text, at)),
          );
          draft.moveCursor({ field: 'description', anchor: position, head: position });
        }),
      ),
    );
    await own;
    await page.waitForFunction(
      (keys) => Object.values(shown).flat().length >= keys,
      LETTERS.length * SECONDS * KEYS_A_SECOND,
    );
    const shownAt = await page.evaluate('shown');
    const delays = pressed.flatMap((times, person) =>
      times.map((time, count) => shownAt[LETTERS[person]][count] - time),
    );
    const [median, p95] = [0.5, 0.95].map((share) => percentile(delays, share));
    console.log(
      `${name}: ${delays.length} keys, median ${median.toFixed(0)} ms, p95 ${held(p95, MOST_P95_MS, 0)} ms`,
    );
    for (const { draft, channel } of others) for (const part of [draft, channel]) part.close();
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
  await rm(data, { recursive: true, force: true });
}
