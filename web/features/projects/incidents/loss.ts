import { formatAmount } from '#shared/domain/common/numbers.ts';
import type { Project } from '#shared/domain/projects/project.ts';

export const formatLoss = (loss: Project['loss']) => (loss ? formatAmount(loss.amount, loss.currency) : '');
