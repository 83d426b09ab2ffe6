import {
  HEARTBEAT_MS,
  LIVE_PATH,
  type News,
  type Place,
  type Visitor,
  type Watch,
} from '#shared/contracts/live.ts';

/** `connected` comes at first and after each cut. Whatever was sent meanwhile has been missed. */
export type ChannelEvent = News | { type: 'connected' };

interface ChannelOptions {
  origin: string;
  pid: string;
  token: () => string | null;
  /** Node 20 has no WebSocket of its own. */
  Socket?: typeof WebSocket;
}

/** Waits longer after each failure, and by chance, so that a restarted server doesn't get everyone at once. */
export const backOffMs = (failures: number) =>
  Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);

/** One browser tab's socket to one project or quote. It reconnects until it is refused. */
export class Channel {
  readonly tab = Math.random().toString(36).slice(2);
  visitors: Visitor[] = [];
  private place: Place = { page: '' };
  private edited?: string;
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private failures = 0;
  private isAnswered = false;
  private readonly listeners = new Set<(event: ChannelEvent) => void>();

  constructor(private readonly options: ChannelOptions) {}

  subscribe = (listener: (event: ChannelEvent) => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  open(): void {
    const { origin, Socket = WebSocket } = this.options;
    const socket = new Socket(origin.replace(/^http/, 'ws') + LIVE_PATH);
    this.socket = socket;
    socket.onopen = () => this.watch();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = socket.onerror = () => this.reopen();
    this.expectAnswer();
  }

  close(): void {
    clearTimeout(this.timer);
    const { socket } = this;
    this.socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => undefined;
    socket.close();
    this.receive({ type: 'present', visitors: [] });
  }

  /** Says which page, and which finding on it, is open. */
  moveTo(place: Place): void {
    this.place = place;
    this.watch();
  }

  /** Asks for the edits to a draft, until the result is called. */
  edit(subject: string): () => void {
    this.edited = subject;
    this.watch();
    return () => {
      if (this.edited === subject) this.edited = undefined;
      this.watch();
    };
  }

  private reopen(): void {
    this.close();
    this.timer = setTimeout(() => this.open(), backOffMs(this.failures++));
  }

  /** A cut cable closes no socket, so a silent one counts as closed. */
  private expectAnswer(): void {
    clearTimeout(this.timer);
    this.isAnswered = false;
    this.timer = setTimeout(() => (this.isAnswered ? this.watch() : this.reopen()), HEARTBEAT_MS);
  }

  private watch(): void {
    const { socket, tab, edited, options } = this;
    if (!socket || socket.readyState !== socket.OPEN) return;
    const place = edited ? { ...this.place, subject: edited, editing: true } : this.place;
    socket.send(
      JSON.stringify({ token: options.token() ?? '', pid: options.pid, tab, place } satisfies Watch),
    );
    this.expectAnswer();
  }

  private receive(news: News): void {
    this.isAnswered = true;
    const events: ChannelEvent[] = [news];
    if (news.type === 'present') {
      if (this.visitors.length === 0 && news.visitors.length > 0) {
        this.failures = 0;
        events.push({ type: 'connected' });
      }
      this.visitors = news.visitors;
    }
    for (const event of events) for (const listener of this.listeners) listener(event);
    if (news.type !== 'refused') return;
    if ([401, 403, 404].includes(news.status)) this.close();
    else this.reopen();
  }
}
