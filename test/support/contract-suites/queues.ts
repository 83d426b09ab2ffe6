import { beforeEach, describe, expect, it } from 'vitest';
import type { Queues } from '#functions/integrations/queues.ts';
import { MAX_RECEIVES, type Queue } from '#shared/contracts/messages.ts';

type Handle = (message: { id: string; body: string; receiveCount: number }) => Promise<void>;

/** An implementation of `Queues`, and its receiving end. */
export interface QueuesUnderTest {
  queues: Queues;
  /** Delivers the queue's messages until none is left. One whose handler throws is delivered again. */
  drain(queue: Queue, handle: Handle): Promise<void>;
  deadLetters(queue: Queue): Promise<{ body: string }[]>;
}

/** What every implementation of `Queues` promises. `setup` runs before each test, and gives empty queues. */
export function queuesContract(setup: () => QueuesUnderTest | Promise<QueuesUnderTest>) {
  describe('the contract of queues', () => {
    let host: QueuesUnderTest;

    beforeEach(async () => {
      host = await setup();
    });

    async function deliveries(queue: Queue, fails = (_receiveCount: number) => false) {
      const seen = [];
      await host.drain(queue, async ({ id, body, receiveCount }) => {
        seen.push({ id, message: JSON.parse(body), receiveCount });
        if (fails(receiveCount)) throw new Error('The handler failed');
      });
      return seen;
    }

    it('delivers a message as its JSON, whatever text it holds', async () => {
      const message = { pid: 'é監🔒 "quoted" <&>\n\u0000', version: 3 };
      await host.queues.send('reports', message);
      expect(await deliveries('reports')).toEqual([{ id: expect.any(String), message, receiveCount: 1 }]);
    });

    it('delivers each of many messages, equal ones too, under an id of its own', async () => {
      const jids = [...'aabcdefghijkl'];
      await Promise.all(jids.map((jid) => host.queues.send('checks', { jid })));
      const seen = await deliveries('checks');
      expect(seen.map(({ message }) => message.jid).sort()).toEqual(jids);
      expect(new Set(seen.map(({ id }) => id)).size).toBe(jids.length);
    });

    it('lets a later message pass a delayed one, which then comes too', async () => {
      await host.queues.send('checks', { jid: 'delayed' }, 2);
      await host.queues.send('checks', { jid: 'prompt' });
      const jids = [];
      while (jids.length < 2) jids.push(...(await deliveries('checks')).map(({ message }) => message.jid));
      expect(jids).toEqual(['prompt', 'delayed']);
    });

    it("delivers every call to a courier's lane, though they are equal", async () => {
      for (const lane of ['a', 'b', 'a']) await host.queues.send('chat', { lane });
      expect((await deliveries('chat')).map(({ message }) => message.lane).sort()).toEqual(['a', 'a', 'b']);
    });

    it('keeps queues apart', async () => {
      await host.queues.send('checks', { jid: 'j1' });
      await host.queues.send('results', { tid: 't1' });
      const seen = await Promise.all([deliveries('results'), deliveries('checks')]);
      expect(seen).toMatchObject([[{ message: { tid: 't1' } }], [{ message: { jid: 'j1' } }]]);
    });

    it('delivers a failed message again, under the same id', async () => {
      await host.queues.send('checks', { jid: 'j1' });
      const [first, ...later] = await deliveries('checks', (receiveCount) => receiveCount === 1);
      expect(later).toEqual([{ ...first, receiveCount: 2 }]);
      expect(await host.deadLetters('checks')).toEqual([]);
    });

    it('moves a message that keeps failing to the dead letters of its queue', async () => {
      await host.queues.send('checks', { jid: 'j1' });
      expect(await deliveries('checks', () => true)).toHaveLength(MAX_RECEIVES);
      expect(await host.deadLetters('checks')).toMatchObject([{ body: '{"jid":"j1"}' }]);
      expect(await host.deadLetters('results')).toEqual([]);
    });
  });
}
