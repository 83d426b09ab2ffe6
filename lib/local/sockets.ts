import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { TransactWriteItemsCommand } from '@aws-sdk/client-dynamodb';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Host } from '#functions/integrations/host.ts';
import type { Sockets } from '#functions/integrations/sockets.ts';
import { FRAME_BYTES, topicOf } from '#shared/contracts/live.ts';
import { DEFAULT_STAGE } from '#shared/contracts/resources.ts';
import { type Worker, workers } from '#shared/contracts/workers.ts';

/** As API Gateway does. */
const IDLE_MS = 10 * 60_000;

/** A browser that reads nothing would otherwise fill the server's memory. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** Lambda reads a stream four times a second, and takes what has gathered as one batch. */
const GATHER_MS = 50;

/** The rows that a transaction changes, as a stream's records, as far as open screens follow them. */
function recordsOf({ input }: TransactWriteItemsCommand) {
  return (input.TransactItems ?? []).flatMap(({ Put, Delete }) => {
    const { pk, sk } = Put?.Item ?? Delete?.Key ?? {};
    const name = (Put ?? Delete)?.TableName ?? '';
    const isFollowed = topicOf(name.slice(0, -`-${DEFAULT_STAGE}`.length), sk?.S ?? '');
    return isFollowed ? [{ eventSourceARN: `table/${name}/stream`, dynamodb: { Keys: { pk, sk } } }] : [];
  });
}

/** What API Gateway's WebSocket API and DynamoDB's streams do on AWS. `run` calls a worker, and never rejects. */
export function openSockets(run: (worker: Worker, event: unknown) => Promise<void>) {
  const server = new WebSocketServer({ noServer: true, maxPayload: FRAME_BYTES });
  const open = new Map<string, WebSocket>();
  const underWay = new Set<Promise<void>>();
  let isClosed = false;

  /** Runs the events that it is given one after another. */
  function lane(worker: Worker) {
    let last = Promise.resolve();
    return (event: () => unknown) => {
      const next = last
        .then(() => (isClosed ? undefined : run(worker, event())))
        .finally(() => underWay.delete(next));
      underWay.add(next);
      last = next;
    };
  }

  function accept(socket: WebSocket): void {
    const connectionId = randomUUID();
    const inTurn = lane(workers.watchProject);
    const emit = (eventType: string, body?: string) =>
      inTurn(() => ({ requestContext: { connectionId, eventType }, body, isBase64Encoded: false }));
    const idle = setTimeout(() => socket.terminate(), IDLE_MS);
    open.set(connectionId, socket);
    socket.on('message', (data) => {
      idle.refresh();
      emit('MESSAGE', String(data));
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      clearTimeout(idle);
      open.delete(connectionId);
      emit('DISCONNECT');
    });
  }

  const gathered: unknown[] = [];
  const spread = lane(workers.spreadChanges);
  function gather(records: unknown[]): void {
    if (gathered.length === 0 && records.length > 0)
      setTimeout(() => spread(() => ({ Records: gathered.splice(0) })), GATHER_MS);
    gathered.push(...records);
  }

  const sockets: Sockets = {
    async post(id, text) {
      if (Buffer.byteLength(text) > FRAME_BYTES)
        throw new Error("The message is larger than API Gateway's frame");
      const socket = open.get(id);
      if (socket && socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
      else socket?.send(text);
      return Boolean(socket);
    },
    close: async (id) => open.get(id)?.close(),
  };

  return {
    sockets,
    upgrade: (request: IncomingMessage, stream: Duplex, head: Buffer) =>
      server.handleUpgrade(request, stream, head, accept),
    /** The tables, with their changes streamed for as long as anyone is connected. */
    streaming: (db: Host['db']): Host['db'] => ({
      send: (async (command: Parameters<Host['db']['send']>[0]) => {
        const reply = await db.send(command);
        if (open.size > 0 && command instanceof TransactWriteItemsCommand) gather(recordsOf(command));
        return reply;
      }) as Host['db']['send'],
    }),
    async close() {
      isClosed = true;
      server.close();
      for (const socket of open.values()) socket.terminate();
      await Promise.all(underWay);
    },
  };
}
