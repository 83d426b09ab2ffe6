import { type CheckId, isCheckId } from '#shared/catalogue/checks.ts';
import type { CheckHooks } from './hooks.ts';

const registry: Partial<Record<CheckId, () => Promise<CheckHooks>>> = {
  // Most checks need nothing of the server.
};

export const hooksOf = async (checkId: string): Promise<CheckHooks> =>
  (isCheckId(checkId) && (await registry[checkId]?.())) || {};
