import { expect, test } from 'vitest';
import { compare, outcomeOf } from '#functions/engines/deployed/comparison.ts';
import { partsOf } from '#functions/engines/deployed/parts.ts';

const PRAGMA = 'pragma solidity ^0.8.20;\n';
const MATH = `uint256 constant FEE = 30;
function net(uint256 x) pure returns (uint256) { return x - FEE; }
library Maths { function half(uint256 x) internal pure returns (uint256) { return x / 2; } }
`;
const VAULT = `using Maths for uint256;
/// Holds deposits.
contract Vault is Owned {
    uint256 total;
    function add(uint256 a, uint256 b) external {
        total = a++ + b;
        (uint256 c, ) = pair();
        require(total > c, "too low");
    }
}
`;
const OWNED = 'contract Owned { address owner; }\n';
const MOCK = 'contract MockVault is Vault { function mint() external {} }\n';
const VENDORED = 'library Strings { uint8 constant WIDTH = 20; }\n';
const LIBRARY = 'contract Context { function sender() internal {} }\ncontract Owned { address admin; }\n';

const scope = {
  'src/Vault.sol': PRAGMA + VAULT,
  'src/Maths.sol': PRAGMA + MATH,
  'src/Owned.sol': PRAGMA + OWNED,
};
const beside = { 'test/Mock.sol': MOCK, 'lib/Strings.sol': VENDORED };
const FLAT = PRAGMA + MATH + OWNED + VAULT;

const partsIn = (files, inScope) =>
  Object.entries(files).flatMap(([path, text]) =>
    partsOf(path, text).map((part) => ({ ...part, inScope, source: 's' })),
  );
const libraries = async () => ({
  prints: new Map(partsOf('L.sol', LIBRARY).map(({ print }) => [print, 'known 1.0.0'])),
  warnings: [],
});

async function against(code, fields = {}, audited = scope, known = libraries) {
  const files = Object.entries(typeof code === 'string' ? { 'Flat.sol': code } : code);
  const contract = { address: '0x1', provider: 'Sourcify', name: 'Vault', isProxy: false, files, ...fields };
  const comparison = await compare([contract], [...partsIn(audited, true), ...partsIn(beside, false)], known);
  const { parts } = comparison.contracts[0];
  const standings = Object.fromEntries(parts.map(({ name, standing }) => [name, standing]));
  return { ...comparison, ...outcomeOf(comparison, 1), parts, standings };
}

test.each([
  ['as audited', scope],
  ['flattened', FLAT],
  ['with Windows line ends', FLAT.replaceAll('\n', '\r\n')],
  ['under other paths', { a: `${PRAGMA}import "b";\n${VAULT}`, b: PRAGMA + OWNED + MATH }],
  ['pinned to an audited compiler', FLAT.replace('^0.8.20', '0.8.24')],
])('code %s is identical', async (_, code) => {
  expect(await against(code)).toMatchObject({ verdict: 'identical', warnings: 0, notDeployed: [] });
});

test.each([
  ['Holds deposits', 'Keeps deposits'],
  ['total = a++ + b;', 'total =\n a++ /* then */ + b; // sum'],
  ['"too low"', "'too low'"],
  ['uint256 total', 'uint total'],
])('%s as %j is only comments and formatting, and is shown', async (from, to) => {
  const { verdict, parts } = await against(FLAT.replace(from, to));
  expect(verdict).toBe('formatting');
  expect(parts[0].diff.added).toBeGreaterThan(0);
});

test.each([
  ['FEE = 30', 'FEE = 31', 'FEE'],
  ['x - FEE', 'x + FEE', 'net'],
  ['x / 2', 'x / 3', 'Maths'],
  ['a++ + b', 'a + ++b', 'Vault'],
  ['(uint256 c, )', '(uint256 c)', 'Vault'],
  ['too low', 'too  low', 'Vault'],
  ['"too low");', '"too low\\\n // "); total = 0;', 'Vault'],
  ['using Maths for uint256;', '', 'Vault'],
  ['^0.8.20', '^0.7.6', 'Vault'],
  ['contract Vault', 'import {Context as Owned} from "x";\ncontract Vault', 'Vault'],
  ['address owner', 'address admin', 'Owned'],
  ['contract Vault', 'contract Safe', 'Safe'],
])('%s as %j changes %s', async (from, to, name) => {
  const { verdict, parts } = await against(FLAT.replace(from, to));
  expect(verdict).toBe('different');
  const { standing, diff, note } = parts.find((part) => part.name === name);
  expect(standing).toBe('changed');
  expect(note ?? diff.hunks[0]).toBeDefined();
});

test('dropping any one token is never taken for the same code', async () => {
  for (const { 0: token, index } of FLAT.matchAll(/\w+|[^\s\w]/g)) {
    const line = FLAT.slice(FLAT.lastIndexOf('\n', index) + 1, FLAT.indexOf('\n', index));
    if (/^(pragma|\/\/\/)/.test(line)) continue;
    const { verdict } = await against(`${FLAT.slice(0, index)} ${FLAT.slice(index + token.length)}`);
    expect(verdict, `${token} in ${line}`).toBe('different');
  }
});

test('a diff has the lines of each side as its own file numbers them', async () => {
  const [{ diff }] = (await against(FLAT.replace('total > c', 'total >= c'))).parts;
  const rows = diff.hunks.flat().filter(({ after }) => after?.changed);
  expect(rows).toMatchObject([{ before: { number: 9 }, after: { number: 13 } }]);
});

test('tells code that was out of scope, and known libraries, from unknown code', async () => {
  const accounted = `${FLAT}${VENDORED}${LIBRARY.split('\n')[0]}`;
  expect(await against(accounted)).toMatchObject({
    verdict: 'identical',
    standings: { Strings: 'out-of-scope', Context: 'library' },
  });
  for (const [name, extra] of [
    ['drain', 'function drain() {}'],
    ['using Strings for address', 'using Strings for address;'],
    ['pragma abicoder v1', 'pragma abicoder v1;'],
  ])
    expect(await against(accounted + extra)).toMatchObject({
      verdict: 'different',
      standings: { [name]: 'unaudited' },
    });
  expect((await against(accounted.replace('WIDTH = 20', 'WIDTH = 2'))).standings.Strings).toBe('changed');
});

test('audited code beside the deployed contract does not vouch for it', async () => {
  expect((await against(FLAT + MOCK, { name: 'MockVault' })).verdict).toBe('different');
  expect(await against(VENDORED)).toMatchObject({ verdict: 'different', notDeployed: ['Vault', 'Owned'] });
});

test("a proxy's library may share a name with audited code, unless the proxy was audited", async () => {
  expect((await against(LIBRARY, { isProxy: true, name: 'Context' })).standings.Owned).toBe('library');
  const swapped = FLAT.replace('address owner', 'address admin');
  expect((await against(swapped, { isProxy: true })).standings.Owned).toBe('changed');
});

test('without the libraries their code counts as unaudited, with the cause', async () => {
  const offline = () => Promise.reject(new Error('No library could be fetched'));
  expect(await against(FLAT + LIBRARY, {}, scope, offline)).toMatchObject({
    verdict: 'different',
    warnings: 1,
    standings: { Context: 'unaudited' },
  });
});

test('in Vyper indentation is code, and comments are not', async () => {
  const code =
    '# @version 0.3.10\n@external\ndef f(a: bool):\n    if a:\n        self.x = 1\n        self.y = 2\n';
  const verdictOf = async (text) =>
    (await against({ 'Vyper_contract.vy': text }, {}, { 'Pool.vy': code })).verdict;
  expect(await verdictOf(code)).toBe('identical');
  expect(await verdictOf(code.replace('= 1', '= 1  # one\n'))).toBe('formatting');
  expect(await verdictOf(code.replace('        self.y', '    self.y'))).toBe('different');
  expect(await verdictOf(code.replace('0.3.10', '0.2.15'))).toBe('different');
});

test('an unaudited namesake beside the audited contract leaves open which of them runs', async () => {
  const own = { 'src/Strings.sol': 'library Strings { uint8 constant WIDTH = 32; }' };
  const audited = { ...scope, ...own };
  expect((await against(audited, {}, audited)).verdict).toBe('identical');
  const both = await against({ ...audited, 'lib/Strings.sol': VENDORED }, {}, audited);
  expect(both).toMatchObject({ verdict: 'inconclusive', warnings: 1 });
});
