import { expect, it } from 'vitest';
import { chosenFiles } from '#functions/runner/folders.ts';
import { automaticChecks, checkIds, checks } from '#shared/catalogue/checks.ts';
import { contractName, folders, functionName, requiredSolcVersion } from '#shared/catalogue/parameters.ts';
import { readParameters } from '#shared/catalogue/read-parameters.ts';

const BAD_ADDRESS = 'Address of the contract should be 40-digit hexadecimal number prepended with 0x';
const dependency = checks['unverified-dependency'].env;

it.each([
  [dependency, { CHAIN: 'Binance', ADDRESS: `0X${'aF'.repeat(20)}` }, []],
  [dependency, { CHAIN: 'Ethereum', ADDRESS: `0x${'a'.repeat(39)}` }, [BAD_ADDRESS]],
  [dependency, { CHAIN: 'Ethereum', ADDRESS: 'a'.repeat(42) }, [BAD_ADDRESS]],
  [dependency, {}, ['CHAIN is required']],
  [dependency, { CHAIN: 'Polygon' }, ['CHAIN must be Ethereum or Binance']],
  [
    folders,
    { PROJECT_DIR: ' ', CONTRACTS_DIR: '' },
    ['PROJECT_DIR is required', 'CONTRACTS_DIR is required'],
  ],
  [folders, { CONTRACTS_DIR: '%2E%2E/other' }, ['CONTRACTS_DIR must be a folder inside the source']],
  [[requiredSolcVersion], {}, ['SOLC_VERSION is required']],
  [
    [requiredSolcVersion],
    { SOLC_VERSION: 'new' },
    ['SOLC_VERSION must be a version such as 0.8.17, not "new"'],
  ],
  [[contractName, functionName], { FUNCTION: 'mint' }, ['CONTRACT is required if FUNCTION is given']],
  [[contractName, functionName], { CONTRACT: 'Token' }, []],
  [[], { TIME_LIMIT: '0' }, ['TIME_LIMIT must be a whole number from 1 to 7,200']],
])('judges parameters, case %#', (env, given, messages) => {
  expect(readParameters({ env }, given, {}).problems.map(({ message }) => message)).toEqual(messages);
});

it('fills in and decodes the folders', () => {
  const read = (given, prefix) => readParameters({ env: folders }, given, { prefix }).env;
  expect(read({}, 'a%20b')).toEqual({ PROJECT_DIR: 'a%20b', CONTRACTS_DIR: './contracts' });
  expect(read({ CONTRACTS_DIR: 'my%20code' }, '')).toEqual({ PROJECT_DIR: '.', CONTRACTS_DIR: 'my code' });
  expect(read({ CONTRACTS_DIR: '100%' }, '').CONTRACTS_DIR).toBe('100%');
});

it.each([
  [{}, ['a/contracts/A.sol', 'a/Other.sol', 'b/src/B.sol']],
  [{ PROJECT_DIR: 'a', CONTRACTS_DIR: './contracts' }, ['a/contracts/A.sol']],
  [{ PROJECT_DIR: './b/', CONTRACTS_DIR: './contracts' }, ['b/src/B.sol']],
  [{ PROJECT_DIR: 'b', CONTRACTS_DIR: 'typo' }, []],
])('the folders %o choose their files', (env, chosen) => {
  const files = ['a/contracts/A.sol', 'a/Other.sol', 'b/src/B.sol'];
  expect(chosenFiles({ files, prefix: '', base: '' }, env)).toEqual(chosen);
});

it('every automatic check can start without a form', () => {
  for (const id of checkIds.filter((each) => checks[each].autorun))
    expect(readParameters(checks[id], {}, { unattended: true }).problems, id).toEqual([]);
});

it('starts each automatic check only on its languages', () => {
  expect(automaticChecks(['Vyper'])).toContain('slither');
  expect(automaticChecks(['Vyper'])).not.toContain('solidity-rs');
  expect(automaticChecks(['Rust'])).toContain('clippy');
  expect(automaticChecks(['Solidity'])).not.toContain('clippy');
});

it('solidity-rs and Slither wait for no check that first sets up the known libraries', () => {
  const order = ['cloc', 'solidity-rs', 'slither', 'cloc2', 'assaysec-check'];
  expect(automaticChecks(['Solidity']).filter((id) => order.includes(id))).toEqual(order);
});
