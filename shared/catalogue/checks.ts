import { keysOf } from '#shared/domain/common/fields.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';
import { type CheckCategory, type CheckDefinition, paces } from './definition.ts';
import { dependencyChecks } from './dependencies.ts';
import { foundryChecks } from './foundry.ts';
import { fuzzingChecks } from './fuzzing.ts';
import { generalChecks } from './general.ts';
import { proofChecks } from './proofs.ts';
import { rustChecks } from './rust.ts';
import { similarityChecks } from './similarity.ts';
import { staticChecks } from './static.ts';

const definitions = {
  ...generalChecks,
  ...fuzzingChecks,
  ...dependencyChecks,
  ...rustChecks,
  ...foundryChecks,
  ...similarityChecks,
  ...proofChecks,
  ...staticChecks,
};

export type CheckId = keyof typeof definitions;

/** Every check that Assay can run. */
export const checks: Record<CheckId, CheckDefinition> = definitions;

/** In the order that a job runs them, the quick ones first. */
export const checkIds = keysOf(checks).sort(
  (a, b) => paces.indexOf(checks[a].pace) - paces.indexOf(checks[b].pace),
);

export const isCheckId = (id: string): id is CheckId => Object.hasOwn(checks, id);

/** A check's place in a job. One that the catalogue no longer has comes last. */
export const placeOf = (id: string) => (isCheckId(id) ? checkIds.indexOf(id) : checkIds.length);

export const checksIn = (category: CheckCategory) =>
  checkIds.filter((id) => ['all-checks', checks[id].category, checks[id].stage].includes(category));

/** Whether a check has anything to read in code of these languages. */
export const suits = (id: CheckId, languages: readonly string[]) =>
  checks[id].languages?.some((language) => languages.includes(language)) ?? true;

/** The ids of the files in scope that a check answers for: those in its languages. */
export const filesFor = (id: string, scope: readonly ScopeFile[]) =>
  scope.flatMap((file) =>
    file.selected && (!isCheckId(id) || suits(id, [file.language ?? ''])) ? file.id : [],
  );

/** The checks that start by themselves on code in these languages. */
export const automaticChecks = (languages: readonly string[]) =>
  checkIds.filter((id) => checks[id].autorun && suits(id, languages));
