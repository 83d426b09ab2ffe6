/** The day of a moment on the user's own calendar, as YYYY-MM-DD. */
export const localDay = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const today = () => localDay(Date.now());

/** Negative when `to` comes first. */
export const daysBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / 86_400_000;

/** A day in words, such as "Dec 21" for `{ month: 'short', day: 'numeric' }`. */
export const spellDay = (day: string, parts: Intl.DateTimeFormatOptions) =>
  new Date(day).toLocaleDateString('en-US', { ...parts, timeZone: 'UTC' });
