import { formatDate } from '#shared/domain/format.ts';

/** The value of a datetime-local input that stands for UTC, whatever the browser's time zone. */
export const toUtcInput = (time: number) => new Date(time).toISOString().slice(0, 19);

/** NaN while the input is incomplete. */
export const fromUtcInput = (value: string) => Date.parse(value && `${value}Z`);

export const formatUtc = (time: number) => `${formatDate(time)} ${toUtcInput(time).slice(11)} UTC`;
