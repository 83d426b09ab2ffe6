const longDate = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' });

/** "December 9, 2022": clients abroad would misread 12/09/2022. */
export const dayOf = (date: string | number) => longDate.format(new Date(date));

/** "December 12 – 19, 2022", from the first day to the last. */
export function periodOf(days: readonly string[] = []): string {
  const [first, last] = [days[0], days.at(-1)];
  return first && last ? longDate.formatRange(new Date(first), new Date(last)).replace(/\s/g, ' ') : '';
}

export const utcTimeOf = (time: number) => new Date(time).toISOString().slice(0, 19).replace('T', ' ');
