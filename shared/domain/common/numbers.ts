/** A typed number, or why it can't be taken as one. */
export type Reading = { value: number; problem?: undefined } | { value?: undefined; problem: string };

const POWERS: Record<string, number> = { '': 0, k: 3, m: 6 };

const SHAPE = /^(-?)[$€£]?\s*([\d.,'’\s]*\d[.,]?)\s*(?:([km])|e([+-]?\d+))?\s*[$€£]?$/i;

/** Thousands set apart by one kind of mark, then perhaps a fraction after the other. India groups by two. */
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{3}\2)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})(?:(?!\2)[.,](\d*))?$/;
const PLAIN = /^(\d*)(?:[.,](\d*))?$/;

/** One point before three digits is a decimal point, unless a last zero suggests that it sets thousands apart. */
const ONE_POINT = /^[1-9]\d{0,2}\.\d{3}$/;

/** Reads "12500,50", "12,500.50", "1 250 000" and "12.5k". It never drops a character that it doesn't understand. */
export function readNumber(typed: string): Reading {
  const [, sign, figure = '', unit = '', exponent] = SHAPE.exec(typed.trim().slice(0, 100)) ?? [];
  const digits = figure.replace(/\s/g, ' ').trim();
  // Nobody writes thousands of thousands, so before a unit the mark is a decimal one.
  const isDecimal = ONE_POINT.test(digits) || (unit !== '' && PLAIN.test(digits));
  if (isDecimal && !unit && digits.endsWith('0'))
    return { problem: `Type ${digits.replace('.', '')} or ${Number(digits)}: this could be either` };
  const grouped = isDecimal ? null : GROUPED.exec(digits);
  const [, whole, fraction] = grouped
    ? [0, grouped[1]?.replace(/\D/g, ''), grouped[3]]
    : (PLAIN.exec(digits) ?? []);
  const value = Number(`${sign}${whole || 0}.${fraction || 0}e${exponent ?? POWERS[unit.toLowerCase()]}`);
  return digits && whole !== undefined && Number.isFinite(value)
    ? { value }
    : { problem: 'Not a number. Type one such as 12500.50 or 12.5k' };
}

/** However small it is. Fifteen digits is what a float holds, so this drops only the noise of adding decimals. */
export const formatNumber = (value: number) =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 15 });

/** "9,500 USD", "9,500.50 USD" or "0.003 ETH". */
export function formatAmount(amount: number, currency: string): string {
  return `${formatNumber(amount).replace(/\.\d$/, '$&0')} ${currency}`.trim();
}
