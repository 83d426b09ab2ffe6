import type { Check, CheckInput } from '#functions/checks/check.ts';
import { measureCoverage } from '#functions/engines/evm/forge/coverage.ts';
import {
  type ForgeProject,
  forgeProject,
  projectFolders,
  solidityIn,
} from '#functions/engines/evm/forge/plan.ts';
import { NotCompiled, withBuild } from '#functions/engines/evm/forge/run.ts';
import { runSuite } from '#functions/engines/evm/forge/suite.ts';
import { treeAt } from '#functions/engines/solidity/compile/tree.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { type ClientTest, type FileCoverage, testTally } from '#shared/domain/pocs/suite.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

const DECLARES_TEST = /\bfunction\s+(test|invariant|statefulFuzz|table)/;

/** The files that forge would build for `forge test`, less the scripts. None, if there is no test among them. */
function entriesOf(project: ForgeProject): string[] {
  const scripted = solidityIn(project, 'script').filter((file) => file.endsWith('.t.sol'));
  const entries = [...new Set([...solidityIn(project, 'test'), ...solidityIn(project, 'src'), ...scripted])];
  return entries.some((file) => DECLARES_TEST.test(project.tree.text(file))) ? entries : [];
}

async function runProject(project: ForgeProject, entries: string[]) {
  const { plan, tests } = await withBuild(project, entries, async (forge) => ({
    plan: forge.plan,
    tests: await runSuite(project, forge),
  })).catch((error: unknown) => {
    throw error instanceof NotCompiled ? new Error(`The tests do not compile. ${error.message}`) : error;
  });
  const [missing] = plan.leftOut;
  if (tests.length === 0)
    throw new Error(
      missing ? `No test can be built. ${missing.file}: ${missing.reason}` : 'Forge found no test',
    );
  const warnings: CheckWarning[] = [
    ...plan.leftOut.map(({ file, reason }) => ({
      file,
      reason: `Not built. ${reason}`,
      gap: 'whole' as const,
    })),
    ...(missing
      ? [{ reason: 'Some files could not be built, so any tests in them did not run.', gap: 'part' as const }]
      : []),
    ...plan.notes.map((reason) => ({ reason })),
  ];
  return { project, plan, tests, warnings };
}

export const foundryTests: Check = async (input: CheckInput) => {
  const suites = projectFolders(treeAt(input.root), input.files)
    .map((folder) => forgeProject(input, folder))
    .map((project) => ({ project, entries: entriesOf(project) }))
    .filter(({ entries }) => entries.length > 0);
  if (suites.length === 0) throw new Error('The source has no Foundry tests');

  const [tests, coverage, warnings]: [ClientTest[], FileCoverage[], CheckWarning[]] = [[], [], []];
  const runs = [];
  for (const { project, entries } of suites) {
    try {
      const run = await runProject(project, entries);
      runs.push(run);
      tests.push(...run.tests);
      warnings.push(...run.warnings);
    } catch (error) {
      if (suites.length === 1) throw error;
      warnings.push({
        reason: `The tests in ${project.folder} did not run. ${messageOf(error)}`,
        gap: 'part',
      });
    }
  }
  if (runs.length === 0) throw new Error(warnings.map(({ reason }) => reason).join('\n'));
  input.log(`Tests: ${testTally(tests)}`);
  if (input.env.COVERAGE !== 'on') return { findings: [], tests, warnings };

  input.checkpoint({ findings: [], tests, warnings });
  for (const { project, plan } of runs) {
    input.log('Measuring coverage, which compiles and runs the tests again');
    await measureCoverage(project, plan).then(
      (files) => coverage.push(...files),
      (error) => warnings.push({ reason: `Coverage could not be measured. ${messageOf(error)}` }),
    );
  }
  return { findings: [], tests, testCoverage: coverage, warnings };
};
