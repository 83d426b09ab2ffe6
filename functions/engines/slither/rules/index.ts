import { accessRules } from './access.ts';
import { callRules } from './calls.ts';
import { integrationRules } from './integrations.ts';
import { languageRules } from './language.ts';
import { logicRules } from './logic.ts';
import { qualityRules } from './quality.ts';
import { reentrancyRules } from './reentrancy.ts';
import type { Rule } from './rule.ts';

/** Every detector of the pinned Slither, by its name there. */
export const rules: Record<string, Rule> = {
  ...reentrancyRules,
  ...accessRules,
  ...callRules,
  ...integrationRules,
  ...logicRules,
  ...languageRules,
  ...qualityRules,
};
