import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { splitFile } from '#shared/domain/sources/location.ts';

/** The check that runs the client's tests. */
export const SUITE_CHECK = 'foundry-tests';

/** Worst first. */
export const testStatuses = {
  failed: { label: 'Failed', color: 'red' },
  skipped: { label: 'Skipped', color: 'gold' },
  passed: { label: 'Passed', color: 'green' },
} as const;

/** One of the client's Foundry tests. */
export const ClientTest = z.object({
  file: z.string(),
  contract: z.string(),
  /** With its parameters' types only where two tests share the name. */
  name: z.string(),
  status: z.enum(keysOf(testStatuses)),
  /** Why it failed or was skipped. */
  reason: z.string().optional(),
});
export type ClientTest = z.infer<typeof ClientTest>;

/** Such as "190 passed, 2 skipped". */
export const testTally = (tests: readonly ClientTest[]) =>
  keysOf(testStatuses)
    .reverse()
    .map((status) => ({ status, count: tests.filter((test) => test.status === status).length }))
    .flatMap(({ status, count }) => (count > 0 ? `${count.toLocaleString('en-US')} ${status}` : []))
    .join(', ') || countOf(0, 'test');

/** What the client's tests run of one file. The three lists are line numbers, and share none. */
export const FileCoverage = z.object({
  file: z.string(),
  covered: z.array(z.int()),
  /** These ran, but one of their branches never did. */
  partial: z.array(z.int()),
  missed: z.array(z.int()),
  branches: z.int(),
  branchesTaken: z.int(),
});
export type FileCoverage = z.infer<typeof FileCoverage>;

/** Rounded down, so that 100% means all. Undefined where there is nothing to cover. */
const percent = (part: number, whole: number) => (whole > 0 ? Math.floor((100 * part) / whole) : undefined);

export function coveredShare(files: readonly FileCoverage[]) {
  const sum = (count: (file: FileCoverage) => number) =>
    files.reduce((total, file) => total + count(file), 0);
  const run = sum(({ covered, partial }) => covered.length + partial.length);
  return {
    lines: percent(run, run + sum(({ missed }) => missed.length)),
    branches: percent(
      sum((file) => file.branchesTaken),
      sum((file) => file.branches),
    ),
  };
}

/** Such as "85% of lines, 50% of branches". */
export function testedText(files: readonly FileCoverage[]): string {
  const shares = Object.entries(coveredShare(files)).filter(([, share]) => share !== undefined);
  return shares.map(([what, share]) => `${share}% of ${what}`).join(', ');
}

const identityOf = ({ file, contract, name }: ClientTest) => `${splitFile(file).path}:${contract}.${name}`;

/** The tests that a fix broke, stopped from running, or removed. One that only moved to another file is followed. */
export function testsLost(
  before: readonly ClientTest[],
  after: readonly ClientTest[],
  unbuilt: readonly string[],
) {
  const known = new Set(before.map(identityOf));
  const byIdentity = new Map(after.map((test) => [identityOf(test), test]));
  const arrivals = after.filter((test) => !known.has(identityOf(test)));
  const moved = new Map(arrivals.map((test) => [`${test.contract}.${test.name}`, test]));
  return before.flatMap((test): (ClientTest & { change: 'broken' | 'skipped' | 'removed' })[] => {
    const now = byIdentity.get(identityOf(test)) ?? moved.get(`${test.contract}.${test.name}`);
    if (!now && unbuilt.includes(splitFile(test.file).path))
      return [{ ...test, reason: 'Its file can no longer be built.', change: 'skipped' }];
    if (!now) return [{ ...test, reason: undefined, change: 'removed' }];
    if (test.status !== 'passed' || now.status === 'passed') return [];
    return [{ ...now, change: now.status === 'failed' ? 'broken' : 'skipped' }];
  });
}
