import { countOf } from '#shared/domain/format.ts';
import type { Quote } from '#shared/domain/quote.ts';

export const formatPrice = ({ price, currency }: Pick<Quote, 'price' | 'currency'>) =>
  price === null ? '' : `${price.toLocaleString('en-US')} ${currency}`;

/** "8–12 days", or nothing while there is no estimation. */
export function formatDays(estimation: Quote['estimation']): string {
  const [min, max] = [estimation?.min ?? estimation?.max, estimation?.max ?? estimation?.min];
  if (typeof max !== 'number') return '';
  return min === max ? countOf(max, 'day') : `${min}–${max} days`;
}

export const formatLines = (lines: number) => (lines > 0 ? lines.toLocaleString('en-US') : '');
