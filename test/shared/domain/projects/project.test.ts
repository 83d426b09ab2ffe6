import { expect, test } from 'vitest';
import { addDays } from '#shared/domain/overview/days-off.ts';
import { daysWithin, mondayOf } from '#shared/domain/overview/workload.ts';
import { missingReasons } from '#shared/domain/projects/project.ts';
import { newProject } from '#shared/domain/projects/project-rules.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';

test('an audit says what it still lacks', () => {
  const blank = newProject({ pid: 'p', name: 'P' }, 'a@example.com');
  expect(missingReasons(blank)).toEqual([
    'Source Missing',
    'Language Missing',
    'Category Missing',
    'Scope Missing',
  ]);
  expect(
    missingReasons({ ...blank, type: 'pentest', targets: [{ url: 'x' }], language: ['Pentest'] }),
  ).toEqual(['Category Missing']);
  expect(missingReasons({ ...blank, type: 'incident' })).toEqual([]);
});

test.each([
  ['src/Pair.sol', false],
  ['src/lib/math/Full.sol', false],
  ['contracts/libraries/Path.sol', false],
  ['contracts/Attestation.sol', false],
  ['lib/solmate/src/ERC20.sol', true],
  ['packages/core/lib/forge-std/src/Test.sol', true],
  ['contracts/test/Helper.sol', true],
  ['contracts/ERC20Mock.sol', true],
  ['script/Deploy.s.sol', true],
  ['@openzeppelin/contracts/Ownable.sol', true],
])('%s is side code: %s', (path, expected) => {
  expect(isSideCode(path)).toBe(expected);
});

test('a week starts on Monday', () => {
  expect(['2030-01-06', '2030-01-07', '2030-01-13', '1969-01-01'].map(mondayOf)).toEqual([
    '2029-12-31',
    '2030-01-07',
    '2030-01-07',
    '1968-12-30',
  ]);
});

test('days that fall on a weekend alone still count, in their own week', () => {
  const project = { schedule: ['2030-01-12', '2030-01-13'], days: 2, assignees: ['a'] };
  expect(
    ['2030-01-07', '2030-01-14'].map((monday) =>
      daysWithin({ ...project, booked: true }, new Set(), monday, addDays(monday, 6)),
    ),
  ).toEqual([2, 0]);
});
