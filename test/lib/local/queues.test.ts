import { setTimeout } from 'node:timers/promises';
import { ClassicLevel } from 'classic-level';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_DELAY_SECONDS } from '#functions/integrations/queues.ts';
import { type LocalQueues, openQueues } from '#lib/local/queues.ts';
import { MAX_RECEIVES } from '#shared/contracts/messages.ts';
import { queuesContract } from '#test/support/contract-suites/queues.ts';
import { scratchFolder, startScript } from './scratch.ts';

const patiently = { visibilitySeconds: 900 };
const never = () => new Promise<void>(() => {});

let folder: string;
let queues: LocalQueues;

beforeEach(async () => {
  folder = await scratchFolder();
  queues = await openQueues(folder);
  onTestFinished(() => queues.close());
});

async function restart() {
  await queues.close();
  queues = await openQueues(folder);
}

const sendAll = (...jids: string[]) => Promise.all(jids.map((jid) => queues.send('checks', { jid })));

/** Consumes the checks queue, and gives a growing list of its deliveries, each as `{jid}{receiveCount}`. */
function watch(handle = async (_delivery: string) => {}, options = patiently) {
  const seen: string[] = [];
  queues.consume(
    'checks',
    ({ body, receiveCount }) => {
      seen.push(JSON.parse(body).jid + receiveCount);
      return handle(seen.at(-1));
    },
    options,
  );
  return seen;
}

queuesContract(() => ({
  queues,
  async drain(queue, handle) {
    queues.consume(queue, handle, patiently);
    await queues.idle();
  },
  deadLetters: queues.deadLetters,
}));

it('hands over one message at a time, in the order sent', async () => {
  const events = [];
  watch(async (delivery) => {
    events.push(`start ${delivery}`);
    await setTimeout(5);
    events.push(`end ${delivery}`);
  });
  await sendAll('a', 'b', 'c');
  await queues.idle();
  expect(events).toEqual(['start a1', 'end a1', 'start b1', 'end b1', 'start c1', 'end c1']);
});

it('refuses a second consumer', () => {
  watch();
  expect(() => watch()).toThrow('only one consumer');
});

it('lets a queue run while another is busy', async () => {
  const released = new Promise<void>((release) =>
    queues.consume('results', async () => release(), patiently),
  );
  const seen = watch(() => released);
  await sendAll('a', 'b');
  await queues.send('results', { tid: 't' });
  await queues.idle();
  expect(seen).toEqual(['a1', 'b1']);
});

it('lets later messages pass one that fails, and keeps its last cause across a restart', async () => {
  await sendAll('a', 'b');
  const seen = watch(async (delivery) => {
    if (delivery.startsWith('a')) throw new Error(`No luck with ${delivery}`);
  });
  await queues.idle();
  expect(seen).toEqual(['a1', 'b1', 'a2', 'a3', 'a4', 'a5']);
  await restart();
  await queues.idle();
  expect(await queues.deadLetters('checks')).toEqual([
    { id: expect.any(String), body: '{"jid":"a"}', receiveCount: 5, cause: 'No luck with a5' },
  ]);
});

it('delivers again a message whose handler outlasts the visibility timeout', async () => {
  await sendAll('a', 'b');
  const seen = watch(async (delivery) => (delivery === 'a1' ? never() : undefined), {
    visibilitySeconds: 0.05,
  });
  await queues.idle();
  expect(seen).toEqual(['a1', 'b1', 'a2']);
});

it('is not idle until what a handler sends has been handled too', async () => {
  const seen = watch();
  queues.consume('results', async () => void sendAll('a'), patiently);
  await queues.send('results', { tid: 't' });
  await queues.idle();
  expect(seen).toEqual(['a1']);
});

it('finishes the message in flight on closing, and keeps the rest in order for the next start', async () => {
  await sendAll('a', 'b');
  watch(() => setTimeout(20));
  await restart();
  await sendAll('c');
  await restart();
  const seen = watch();
  await queues.idle();
  expect(seen).toEqual(['b1', 'c1']);
});

it('closes in spite of a handler that hangs, whose message comes again at the next start', async () => {
  await sendAll('a');
  watch(never);
  const idle = queues.idle();
  await queues.close();
  await idle;
  await expect(sendAll('late')).rejects.toThrow('not open');
  await restart();
  const seen = watch();
  await queues.idle();
  expect(seen).toEqual(['a2']);
});

describe('when the clock is set back', () => {
  /** The clock is a month fast while `jid` is sent, and right again before it reaches the disk. */
  function sendTooEarly(jid: string, delaySeconds = 0) {
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 30 * 86_400_000);
    const sent = queues.send('checks', { jid }, delaySeconds);
    now.mockRestore();
    return sent;
  }

  it('holds a message back for its own delay, and no longer', async () => {
    const seen = watch();
    await Promise.all([sendTooEarly('a', 0.5), sendTooEarly('b')]);
    await expect.poll(() => seen, { timeout: 20_000 }).toEqual(['b1', 'a1']);
  });

  it('holds none back past the longest delay after a restart', async () => {
    await Promise.all([sendTooEarly('a', 5), sendTooEarly('b')]);
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    await restart();
    expect(Math.max(...timers.mock.calls.map(([, wait]) => wait))).toBe(MAX_DELAY_SECONDS * 1000);
    const seen = watch();
    await expect.poll(() => seen, { timeout: 20_000 }).toEqual(['b1']);
  });
});

it('holds on to a message while the disk is full', async () => {
  await sendAll('a');
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(ClassicLevel.prototype, 'batch').mockRejectedValueOnce(new Error('No space left on device'));
  onTestFinished(() => vi.restoreAllMocks());
  const seen = watch();
  await queues.idle();
  expect(seen).toEqual(['a1']);
  expect(logged).toHaveBeenCalledWith(expect.stringContaining('No space left on device'));
});

it('counts the deliveries of a message that crashes the process, then gives up on it', async () => {
  await sendAll('a', 'b');
  await queues.close();
  for (let receiveCount = 1; receiveCount <= MAX_RECEIVES; receiveCount++) {
    const crasher = startScript(new URL('queues/crasher.ts', import.meta.url), folder);
    expect(JSON.parse((await crasher.lines.next()).value)).toMatchObject({
      body: '{"jid":"a"}',
      receiveCount,
    });
    await crasher.kill();
  }
  await restart();
  const seen = watch();
  await queues.idle();
  expect(seen).toEqual(['b1']);
  expect(await queues.deadLetters('checks')).toMatchObject([
    { cause: expect.stringContaining('Assay stopped') },
  ]);
});
