import type { Project } from '#shared/domain/project.ts';

/** "1,250,000 USD". Token amounts keep their small fractions. */
export const formatLoss = (loss: Project['loss']) =>
  loss ? `${loss.amount.toLocaleString('en-US', { maximumFractionDigits: 8 })} ${loss.currency}` : '';
