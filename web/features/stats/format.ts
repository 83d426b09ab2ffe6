import { spellDay } from '#web/ui/today.ts';

const NONE = '–';

export const monthName = (month: string) => spellDay(`${month}-01`, { month: 'short', year: 'numeric' });

export const shown = (value: number | null | undefined, digits = 1) =>
  typeof value === 'number' ? value.toLocaleString('en-US', { maximumFractionDigits: digits }) : NONE;

export const percent = (share: number | null) => (share === null ? NONE : `${Math.round(100 * share)}%`);

/** For a table, where a figure stays a number. */
export const rounded = (value: number | null, digits = 1) =>
  value === null ? null : Number(value.toFixed(digits));

export const inPercent = (share: number | null) => (share === null ? null : rounded(100 * share));
