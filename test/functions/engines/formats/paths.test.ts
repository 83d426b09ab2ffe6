import { expect, test } from 'vitest';
import { pathMatcher } from '#functions/engines/formats/import/paths.ts';

const match = pathMatcher(
  ['src/Vault.sol', 'Pool.sol', 'src/Pool.sol', 'a/Token.sol', 'b/Token.sol'].map((path) => ({
    root: 'root',
    path,
  })),
);

test.each([
  ['src/Vault.sol', 'root/src/Vault.sol'],
  ['Vault.sol', 'root/src/Vault.sol'],
  ['../src/Vault.sol', 'root/src/Vault.sol'],
  ['C:/work/app/src/Vault.sol', 'root/src/Vault.sol'],
  ['Pool.sol', 'root/Pool.sol'],
  ['/ci/src/Pool.sol', 'root/src/Pool.sol'],
  ['$/github/acme/app/abc1234/a/Token.sol', 'root/a/Token.sol'],
  ['Token.sol', undefined],
  ['ault.sol', undefined],
  ['lib/Vault.sol', undefined],
])('%s is %s', (given, found) => expect(match(given)).toBe(found));
