import { calendarDate } from '#shared/domain/common/fields.ts';
import { formatDate } from '#shared/domain/common/format.ts';

/** "11/03/2026 23:40:05 UTC", whatever the browser's time zone. */
export const formatUtc = (time: number) =>
  `${formatDate(time)} ${new Date(time).toISOString().slice(11, 19)} UTC`;

/** Reads what `formatUtc` writes, or an ISO time. Seconds and the zone may be left out. Anything else is NaN. */
export function readUtc(text: string): number {
  const [, date, clock = '', zone = 'Z'] =
    /^([\d/-]{10})[T, ]+(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) *(?:UTC|Z|([+-]\d\d:\d\d))?$/i.exec(text.trim()) ??
    [];
  const day = calendarDate.safeParse(date).data;
  return day ? Date.parse(`${day}T${clock.replace(/^\d:/, '0$&')}${zone}`) : Number.NaN;
}
