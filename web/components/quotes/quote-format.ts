import { countOf } from '#shared/domain/common/format.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';

/** "9,500 USD" or "9,500.50 USD". A price in a coin keeps its further digits. */
export function formatPrice({ price, currency }: Pick<Quote, 'price' | 'currency'>): string {
  if (price === null) return '';
  const digits = { minimumFractionDigits: Number.isInteger(price) ? 0 : 2, maximumFractionDigits: 8 };
  return `${price.toLocaleString('en-US', digits)} ${currency}`;
}

/** "8–12 days", or nothing while there is no estimation. */
export function formatDays(estimation: Quote['estimation']): string {
  const [min, max] = [estimation?.min ?? estimation?.max, estimation?.max ?? estimation?.min];
  if (typeof max !== 'number') return '';
  return min === max ? countOf(max, 'day') : `${min}–${max} days`;
}

export const formatLines = (lines: number) => (lines > 0 ? lines.toLocaleString('en-US') : '');
