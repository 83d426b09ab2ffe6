import type { FileCoverage } from '#shared/domain/pocs/suite.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import type { ForgeProject, Plan } from './plan.ts';
import { NotCompiled, withForge } from './run.ts';
import { sourceName } from './stage.ts';

/** One record of an LCOV file. */
function coverageIn(record: string, file: string): FileCoverage {
  const rows = (tag: string) =>
    [...record.matchAll(new RegExp(`^${tag}:(\\d+),(?:.*,)?([\\d-]+)$`, 'gm'))].map(([, line, hits]) => ({
      line: Number(line),
      ran: Number(hits) > 0,
    }));
  const [lines, branches] = [rows('DA'), rows('BRDA')];
  const untaken = new Set(branches.filter(({ ran }) => !ran).map(({ line }) => line));
  const run = new Set(lines.filter(({ ran }) => ran).map(({ line }) => line));
  return {
    file,
    covered: [...run].filter((line) => !untaken.has(line)),
    partial: [...run].filter((line) => untaken.has(line)),
    missed: [...new Set(lines.map(({ line }) => line))].filter((line) => !run.has(line)),
    branches: branches.length,
    branchesTaken: branches.filter(({ ran }) => ran).length,
  };
}

/** Runs the suite again, compiled without the optimizer, and says what it ran of the client's own code. */
export function measureCoverage(project: ForgeProject, plan: Plan): Promise<FileCoverage[]> {
  return withForge(project, plan, async (forge) => {
    const args = ['coverage', '--report', 'lcov', '--no-match-test', '^testFail'];
    await forge.run(...args).catch((error: unknown) => {
      if (!(error instanceof NotCompiled && /stack too deep/i.test(error.message))) throw error;
      return forge.run(...args, '--ir-minimum');
    });
    return forge
      .read('lcov.info')
      .split('end_of_record')
      .flatMap((record) => {
        const staged = /^SF:(.+)$/m.exec(record)?.[1];
        return staged && !isSideCode(staged) ? coverageIn(record, sourceName(project, staged)) : [];
      });
  });
}
