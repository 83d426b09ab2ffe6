import { expect, it } from 'vitest';
import { deployedVersion } from '#functions/engines/sources/builds.ts';
import { compilersFor } from '#functions/engines/vyper/releases.ts';

it.each([
  ['# @version 0.2.4', '0.2.4'],
  ['# @version ^0.3.0', '0.3.10'],
  ['# @version >=0.2.7 <0.3.0', '0.2.16'],
  ['#pragma version ~=0.4.0', '0.4.3'],
  ['# pragma version ==0.4.1', '0.4.1'],
  ['# pragma version >=0.3.10,<0.4', '0.3.10'],
  ['# pragma version 0.4.0rc6', '0.4.0'],
  ['# pragma version 0.5.1', '0.5.1'],
  ['# @version 0.2.13', '0.3.10'],
  ['x: uint256', '0.4.3'],
])('reads "%s" with Vyper %s first', (text, version) => {
  expect(compilersFor(`# A contract\n${text}\n`).versions[0]).toBe(version);
});

it('refuses the betas, whose language differs', () => {
  expect(() => compilersFor('# @version 0.1.0b17')).toThrow('nothing before 0.2');
});

it('reads a fetched contract with the compiler that it was deployed with', () => {
  const deployed = deployedVersion({ compiler: 'vyper:0.3.1' }, 'Vyper');
  expect(compilersFor('# @version ^0.3.0\n', deployed).versions[0]).toBe('0.3.1');
});
