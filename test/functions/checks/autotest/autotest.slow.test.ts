import { expect, test } from 'vitest';
import { autotest } from '#functions/checks/autotest/index.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { faults, originals } from '#test/support/seeded-faults.ts';

const brief = { N_EXECUTIONS: '2' };
const tested = async (contracts, env = {}) =>
  autotest(await inputOf(Object.fromEntries(contracts.map(({ file, source }) => [file, source])), env));

async function missedOf(seeded, env = {}) {
  const { findings } = await tested(seeded, env);
  return seeded.filter(
    ({ file, rule }) => !findings.some((found) => found.locations[0].file === file && found.rule === rule),
  );
}

test('seeded faults are caught under other names, but for the one that the manual lists', async () => {
  // A brief run is the start of the usual one, so only what it misses needs the rest.
  const missed = await missedOf(await missedOf(faults, brief));
  expect(missed.map(({ fault }) => fault)).toEqual(['a starting time that is not checked']);
});

test('the originals raise nothing', async () => {
  const { findings, autotestRequests } = await tested(originals, brief);
  expect(findings).toEqual([]);
  const held = autotestRequests.filter(({ outcome }) => outcome === 'held');
  expect(new Set(held.map(({ location }) => location.file))).toEqual(
    new Set(originals.map(({ file }) => file)),
  );
});
