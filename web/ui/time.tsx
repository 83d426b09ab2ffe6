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
  return (
    <time dateTime={new Date(at).toISOString()} title={`${day.format(at)} ${clock.format(at)}`}>
      {ago(at)}
    </time>
  );
}
