/** MM/DD/YYYY for a calendar date, or for the UTC day of a timestamp. */
export function formatDate(date: string | number): string {
  const day = typeof date === 'number' ? new Date(date).toISOString() : date;
  return `${day.slice(5, 7)}/${day.slice(8, 10)}/${day.slice(0, 4)}`;
}

export const formatSchedule = (schedule: readonly string[]) => schedule.map(formatDate).join(' ~ ');

/** "1 task", "1,200 tasks". */
export const countOf = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;

export const shortId = (id: string) => (id.length > 20 ? id.slice(0, 7) : id);

export function truncate(value: string, length = 30): string {
  const characters = [...value];
  return characters.length > length ? `${characters.slice(0, length).join('')}...` : value;
}
