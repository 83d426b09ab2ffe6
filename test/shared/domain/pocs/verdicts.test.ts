import { expect, it } from 'vitest';
import { checkResolved, pocHistory } from '#shared/domain/pocs/poc.ts';
import { testsLost } from '#shared/domain/pocs/suite.ts';

const runs = (...outcomes) =>
  outcomes.map((outcome, index) => ({ sid: `$/github/acme/vault/${String(index).repeat(40)}`, outcome }));
const verdicts = (...outcomes) => pocHistory(runs(...outcomes)).map(({ verdict }) => verdict);

it('says "no longer" only of a proof that did reproduce', () => {
  expect(verdicts('reproduced', 'unknown', 'reproduced', 'not-reproduced')).toEqual([
    'Reproduced',
    "Can't tell",
    'Still reproduces',
    'No longer reproduces',
  ]);
  expect(verdicts('unknown', 'not-reproduced')).toEqual(["Can't tell", 'Does not reproduce']);
});

it('asks for a reason to resolve a finding only while its last run reproduces', () => {
  const resolve = (...outcomes) =>
    checkResolved({ title: 'A', status: 'pending', pocRuns: runs(...outcomes) }, 'resolved');
  expect(() => resolve('not-reproduced', 'reproduced')).toThrow('still reproduces at 1111111');
  expect(() => resolve('reproduced', 'not-reproduced')).not.toThrow();
});

it('tells a removed test from one that moved, was failing already, or can no longer be built', () => {
  const test = (name, status, file = 'A.t.sol') => ({ file, contract: 'A', name, status });
  const before = ['broken', 'moved', 'removed'].map((name) => test(name, 'passed'));
  const lost = testsLost(
    [...before, test('failing', 'failed'), test('unbuilt', 'passed', 'B.t.sol')],
    [test('broken', 'failed'), test('moved', 'passed', 'C.t.sol'), test('failing', 'failed')],
    ['B.t.sol'],
  );
  expect(lost.map(({ name, change }) => `${name} ${change}`)).toEqual([
    'broken broken',
    'removed removed',
    'unbuilt skipped',
  ]);
});
