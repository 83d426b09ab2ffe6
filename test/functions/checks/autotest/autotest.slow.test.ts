import { expect, test } from 'vitest';
import { autotest } from '#functions/checks/autotest/index.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { faults, originals } from '#test/support/seeded-faults.ts';

test('each seeded fault is caught under other names, and the originals raise nothing', async () => {
  const files = Object.fromEntries([...originals, ...faults].map(({ file, source }) => [file, source]));
  const { findings, autotestRequests } = await autotest(await inputOf(files));
  const rulesIn = (file) =>
    findings.filter(({ locations }) => locations[0].file === file).map(({ rule }) => rule);
  for (const { file, fault, rule } of faults) expect(rulesIn(file), fault).toContain(rule);
  for (const { file } of originals) {
    const outcomes = autotestRequests
      .filter(({ location }) => location.file === file)
      .map(({ outcome }) => outcome);
    expect(new Set(outcomes), file).toEqual(new Set(['held']));
  }
});
