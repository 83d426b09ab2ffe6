import type { Project } from '#shared/domain/projects/project.ts';

/** "1,250,000 USD". Token amounts keep their small fractions. */
export const formatLoss = (loss: Project['loss']) =>
  loss ? `${loss.amount.toLocaleString('en-US', { maximumFractionDigits: 8 })} ${loss.currency}` : '';

const AMOUNT = /^(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?$/;

/** Commas count only between thousands, so that "1,5" is refused (as NaN) rather than read as 15. */
export const readAmount = (text: string) =>
  AMOUNT.test(text.trim()) ? Number(text.replaceAll(',', '')) : Number.NaN;
