import * as Y from 'yjs';
import type { createClient } from '#shared/contracts/client.ts';
import { type Cursor, draftApi, HEARTBEAT_MS } from '#shared/contracts/live.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { NoResponse, Refusal } from '#shared/domain/common/refusal.ts';
import { keepBoth } from '#shared/domain/common/three-way.ts';
import type { Texts } from '#shared/domain/live/draft.ts';
import { fromBase64, rewrite, textsOfDoc, toBase64 } from '#shared/domain/live/shared-text.ts';
import { createStore } from '#web/ui/store.ts';
import { backOffMs, type Channel, type ChannelEvent } from './channel.ts';

/** Edits that the server has not acknowledged, for the draft with this id. */
export interface Unsent {
  id: string;
  update: string;
}

interface DraftOptions {
  api: Pick<ReturnType<typeof createClient>, 'call'>;
  channel: Channel;
  pid: string;
  subject: string;
  me: string;
  /** Where unsent edits outlast a reload. `take` hands over those of earlier visits. */
  shelf?: { take(): Unsent[]; keep(unsent: Unsent | undefined): void };
}

export interface Standing {
  /** While `cut` or `deleted`, typing goes on and is sent later. `ended` is final. */
  status: 'opening' | 'live' | 'cut' | 'deleted' | 'ended';
  isOpen: boolean;
  reason?: string;
  writers: string[];
  /** Of the saved record, when the draft last caught up. */
  rev?: number;
}

/** Without a socket, as behind a proxy that passes none, colleagues' words come this often. */
const POLL_MS = 2000;

/** Keys that come faster than this travel together. */
const PAUSE_MS = 40;

/** Longer than the gateway lets a call run. One that hangs on a dead connection would hold back all the rest. */
const TIMEOUT_MS = 35_000;

/** The origin of edits that a button makes, as against those that are typed. */
const SETTLING = Symbol('settling');

/** One browser tab's copy of a shared draft. It sends one call at a time, and repeats it until it is acknowledged. */
export class SharedDraft {
  readonly doc = new Y.Doc();
  readonly standing = createStore<Standing>({ status: 'opening', isOpen: false, writers: [] });
  readonly texts = createStore<Texts>({});
  /** Colleagues' cursors, by browser tab. */
  readonly cursors = createStore<Record<string, Cursor & { by: string }>>({});
  /** Counts the edits typed in this tab. */
  ownEdits = 0;

  private id?: string;
  private unsent: Uint8Array[] = [];
  private cursor?: Cursor;
  private owes = { sync: true, cursor: false };
  private sending?: Promise<void>;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;
  private lastSync = 0;
  private isHeard = false;
  private isClosed = false;
  private readonly stops: (() => void)[];

  constructor(private readonly options: DraftOptions) {
    const { channel, subject, me } = options;
    this.doc.on('update', (update, origin) => {
      this.texts.set(textsOfDoc(subject, this.doc));
      if (origin === this) return;
      if (origin !== SETTLING) this.ownEdits++;
      this.unsent.push(update);
      this.shelve();
      this.credit(me);
      // The editor moves its cursor next, and that should go in the same call.
      queueMicrotask(() => this.send());
    });
    const poll = setInterval(() => {
      if (!this.isHeard || Date.now() - this.lastSync > HEARTBEAT_MS) this.sync();
    }, POLL_MS);
    this.stops = [
      channel.subscribe((event) => this.hear(event)),
      channel.edit(subject),
      () => clearInterval(poll),
    ];
    this.send();
  }

  /** Catches up, as after the record has been saved. */
  sync(): void {
    this.owes.sync = true;
    this.send();
  }

  moveCursor(cursor: Cursor | undefined): void {
    if (isSame(cursor, this.cursor)) return;
    this.cursor = cursor;
    this.owes.cursor = true;
    this.send();
  }

  leaveField(field: string): void {
    if (this.cursor?.field === field) this.moveCursor(undefined);
  }

  /** Resolves once the server has stored all that was typed before the call, and rejects if it can't. */
  async flush(): Promise<void> {
    const last = this.unsent.at(-1);
    while (last && this.unsent.includes(last)) await this.next();
  }

  /** Makes a text that read `from` read `to`. What has been typed since stays. */
  change(field: string, from: string, to: string): void {
    const text = this.doc.getText(field);
    this.doc.transact(() => rewrite(text, keepBoth(from, text.toString(), to)), SETTLING);
  }

  /** Stops following. What is unsent still goes if it can, and otherwise waits on the shelf. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.retry);
    for (const stop of this.stops) stop();
    this.flush().catch(() => undefined);
  }

  private stand(changes: Partial<Standing>): void {
    const next = { ...this.standing.get(), ...changes };
    if (!isSame(next, this.standing.get())) this.standing.set(next);
  }

  private credit(writer: string): void {
    this.stand({ writers: [...new Set([...this.standing.get().writers, writer])] });
  }

  private shelve(): void {
    const { id, unsent } = this;
    this.options.shelf?.keep(
      id && unsent.length > 0 ? { id, update: toBase64(Y.mergeUpdates(unsent)) } : undefined,
    );
  }

  private hear(event: ChannelEvent): void {
    const { channel, subject } = this.options;
    if (event.type === 'present') {
      const here = event.visitors.filter(({ place }) => place.editing && place.subject === subject);
      const isHere = (tab: string) => here.some((visitor) => visitor.tab === tab);
      this.cursors.set(Object.fromEntries(Object.entries(this.cursors.get()).filter(([tab]) => isHere(tab))));
      // Edits are pushed only from now on, and a newcomer has yet to see this cursor.
      this.owes.sync ||= isHere(channel.tab) && !this.isHeard;
      this.owes.cursor ||= Boolean(this.cursor) && here.length > 1;
      this.isHeard = isHere(channel.tab);
      this.send();
    } else if (event.type === 'edited' && event.subject === subject) {
      const { id, tab, by, update, cursor } = event;
      const applies = id === this.id && update !== 'too-large';
      if (applies && update) {
        Y.applyUpdate(this.doc, fromBase64(update), this);
        this.credit(by);
      }
      const { [tab]: _moved, ...others } = this.cursors.get();
      this.cursors.set(cursor ? { ...others, [tab]: { ...cursor, by } } : others);
      // Yjs holds back an edit that builds on one that it has missed.
      if (!applies || this.doc.store.pendingStructs || this.doc.store.pendingDs) this.sync();
    }
  }

  private send(): void {
    const isOwing = this.unsent.length > 0 || this.owes.sync || this.owes.cursor;
    if (isOwing && !this.sending && !this.retry && !this.isClosed && this.standing.get().status !== 'ended')
      this.next().catch(() => undefined);
  }

  /** The call that is under way, or else the next one. */
  private next(): Promise<void> {
    clearTimeout(this.retry);
    this.retry = undefined;
    const again = (delay: number) => {
      this.sending = undefined;
      if (this.isClosed) return;
      this.retry = setTimeout(() => {
        this.retry = undefined;
        this.send();
      }, delay);
    };
    this.sending ??= (
      this.id && (this.unsent.length > 0 || !this.owes.sync) ? this.push() : Promise.resolve()
    )
      .then(() => (this.owes.sync && !this.isClosed ? this.pull() : undefined))
      .then(
        () => {
          this.failures = 0;
          this.stand({ status: 'live', isOpen: true, reason: undefined });
          again(PAUSE_MS);
        },
        (error: unknown) => {
          this.fail(error);
          again(backOffMs(this.failures++));
          throw error;
        },
      );
    return this.sending;
  }

  private fail(error: unknown): void {
    this.owes.sync = true;
    // A 409 with neither mark is contention, which passes.
    const isRefused = error instanceof Refusal && !(error instanceof NoResponse) && error.status < 500;
    if (isRefused && error.extra.deleted) this.stand({ status: 'deleted' });
    else if (!isRefused || ([409, 429].includes(error.status) && !error.extra.replaced))
      this.stand({ status: 'cut' });
    else {
      this.stand({ status: 'ended', reason: error.message });
      // A purged project leaves nothing behind in the browser either.
      if (error.status === 404) this.options.shelf?.keep(undefined);
    }
  }

  private get call() {
    const { pid, subject } = this.options;
    return { params: { pid, subject }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  }

  private async push(): Promise<void> {
    const { api, channel } = this.options;
    const { id = '', cursor, unsent } = this;
    const count = unsent.length;
    const update = count > 0 ? toBase64(Y.mergeUpdates(unsent)) : undefined;
    this.owes.cursor = false;
    await api.call(draftApi.edit, { ...this.call, body: { id, tab: channel.tab, update, cursor } });
    unsent.splice(0, count);
    if (count > 0) this.shelve();
  }

  private async pull(): Promise<void> {
    const { api, shelf, me } = this.options;
    const had = Y.encodeStateVector(this.doc);
    const wasAllSent = this.unsent.length === 0;
    this.owes.sync = false;
    const { id, update, has, writers, rev } = await api.call(draftApi.sync, {
      ...this.call,
      body: { has: toBase64(had) },
    });
    if (this.id && id !== this.id) throw new Refusal(409, 'This draft no longer exists', { replaced: true });
    const isFirst = !this.id;
    this.id = id;
    this.lastSync = Date.now();
    Y.applyUpdate(this.doc, fromBase64(update), this);
    this.texts.set(textsOfDoc(this.options.subject, this.doc));

    for (const kept of (isFirst && shelf?.take()) || []) {
      if (kept.id !== id) continue;
      Y.applyUpdate(this.doc, fromBase64(kept.update), this);
      this.unsent.push(fromBase64(kept.update));
    }
    // A server that has been restored from a backup lacks edits that it once acknowledged, and later ones build on them.
    const clocks = Y.decodeStateVector(fromBase64(has));
    if (
      wasAllSent &&
      [...Y.decodeStateVector(had)].some(([client, clock]) => clock > (clocks.get(client) ?? 0))
    )
      this.unsent.push(Y.encodeStateAsUpdate(this.doc, fromBase64(has)));
    this.shelve();
    this.stand({ writers, rev });
    if (this.unsent.length > 0) this.credit(me);
  }
}
