import { z } from 'zod';
import { invalid } from '#shared/domain/common/refusal.ts';
import { addDays } from '#shared/domain/overview/days-off.ts';
import { monthOf } from './facts.ts';

export const Month = z.string().regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'Not a month (YYYY-MM)');

const MAX_MONTHS = 120;

const ordinal = (month: string) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1;

export const addMonths = (month: string, count: number) =>
  monthOf(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)) - 1 + count));

export const lastDayOf = (month: string) => addDays(`${addMonths(month, 1)}-01`, -1);

/** Whole months, both ends included, and perhaps one business unit. */
export interface Period {
  from: string;
  to: string;
  unit?: string;
}

export function periodOf({
  to = monthOf(Date.now()),
  from = addMonths(to, -11),
  unit,
}: Partial<Period>): Period {
  if (from > to) throw invalid('from: The period ends before it starts');
  if (ordinal(to) - ordinal(from) >= MAX_MONTHS)
    throw invalid(`from: A period is at most ${MAX_MONTHS} months`);
  return { from, to, unit };
}

export const monthsOf = ({ from, to }: Period) =>
  Array.from({ length: ordinal(to) - ordinal(from) + 1 }, (_, index) => addMonths(from, index));

export const isDuring = ({ from, to }: Period, month = '') => from <= month && month <= to;

export const isInUnit = ({ unit }: Period, { units }: { units: string[] }) => !unit || units.includes(unit);
