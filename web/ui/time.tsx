import { createStore, useStore } from './store.ts';

/** Moves on each minute, so that a page left open doesn't say "just now" all day. */
const now = createStore(Date.now());
setInterval(() => now.set(Date.now()), 60_000);

const day = new Intl.DateTimeFormat('en-US', { month: '2-digit', day: '2-digit', year: 'numeric' });
const clock = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' });

function ago(at: number) {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : day.format(at);
}

/** A moment: "5 min ago" within a day, then MM/DD/YYYY. Hovering gives the time of day. */
export function Time({ at }: { at: number }) {
  useStore(now);
  return (
    <time dateTime={new Date(at).toISOString()} title={`${day.format(at)} ${clock.format(at)}`}>
      {ago(at)}
    </time>
  );
}
