import type { Check } from '#functions/checks/check.ts';
import { analysesOf, gapsIn } from '#functions/engines/solidity/analyse.ts';
import { painter } from '#functions/engines/solidity/drawing.ts';
import { fingerprints } from '#functions/engines/solidity/model/locations.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { findingFor, grantsOf, graphOf } from './finding.ts';
import { rolesOf } from './roles.ts';

/** The contracts asked for, or else those that nothing inherits: a base's roles are reported with its heirs. */
function chosenFrom(all: Contract[], { CONTRACT, FUNCTION }: Record<string, string>): Contract[] {
  if (!CONTRACT) {
    const nameOf = ({ program }: Contract, definition: Contract['definition']) =>
      `${program.fileOf(definition).path}:${definition.name}`;
    const inherited = new Set(all.flatMap((each) => each.bases.slice(1).map((base) => nameOf(each, base))));
    return all.filter((each) => !inherited.has(nameOf(each, each.definition)));
  }
  const named = all.filter(({ definition }) => definition.name === CONTRACT);
  // An abstract contract is traced only as part of its heirs.
  const chosen =
    named.length > 0 ? named : all.filter(({ bases }) => bases.some(({ name }) => name === CONTRACT));
  if (chosen.length === 0) throw new Error(`CONTRACT is "${CONTRACT}", but the source has no such contract`);
  if (FUNCTION && !chosen.some(({ entryPoints }) => entryPoints.some(({ name }) => name === FUNCTION)))
    throw new Error(
      `FUNCTION is "${FUNCTION}", but ${CONTRACT} has no public or external function of that name`,
    );
  return chosen;
}

/** One finding for each privileged role of each contract. docs/using/roles.md describes it. */
export const privileges: Check = async ({ compilation, env, log }) => {
  const { units } = await compilation('with partial units');
  const analyses = analysesOf(units);
  const contracts = chosenFrom(
    analyses
      .flatMap((analysis) => analysis.contracts)
      .filter(({ definition }) => definition.contractKind === 'contract'),
    env,
  );
  log(`Looking for roles in ${countOf(contracts.length, 'contract')}`);
  const paint = await painter();
  const fingerprint = fingerprints();
  const findings = contracts.flatMap((contract) => {
    const roles = rolesOf(contract);
    return roles.flatMap((role) => {
      const grants = grantsOf(role, roles).filter(
        ({ run }) => !env.FUNCTION || run.entry?.name === env.FUNCTION,
      );
      if (grants.length === 0) return [];
      return {
        ...findingFor(role, contract, grants, fingerprint),
        diagram: paint(graphOf(role, contract, grants)),
      };
    });
  });
  return { findings, warnings: analyses.flatMap(gapsIn) };
};
