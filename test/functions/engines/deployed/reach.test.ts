import { expect, test } from 'vitest';
import { partsOf } from '#functions/engines/deployed/parts.ts';
import { linkedLibraries, passesCallsOn } from '#functions/engines/deployed/reach.ts';

const SHARED = `
library Address { function run(address to, bytes memory data) internal { to.delegatecall(data); } }
library Fees {
  function cut(uint a) public pure returns (uint) { return a / 100; }
  function half(uint a) internal pure returns (uint) { return a / 2; }
}
abstract contract Upgradeable { function upgrade(address to) external { Address.run(to, ""); } }
abstract contract Proxy {
  function forward() internal { assembly { let ok := delegatecall(gas(), sload(0), 0, 0, 0, 0) } }
  fallback() external { forward(); }
}
`;
const partsWith = (main) => partsOf('All.sol', `${SHARED}contract Main ${main}`);

test.each([
  ['inherits a forwarding fallback', 'is Proxy {}', true],
  ['forwards through a library', '{ fallback() external { Address.run(target, msg.data); } }', true],
  ['forwards from an unnamed function', '{ function() external { target.delegatecall(msg.data); } }', true],
  ['only makes proxies', '{ function make() external { new Proxy(); } }', false],
  [
    'is upgradeable, and takes ether',
    'is Upgradeable { fallback() external payable { /* delegatecall */ } }',
    false,
  ],
])('a contract that %s', (_, main, expected) => {
  expect(passesCallsOn(partsWith(main), 'Main')).toBe(expected);
});

test.each([
  ['a public function', '{ uint fee = Fees.cut(1); }', ['Fees']],
  ['one through `using`', '{ using Fees for uint; uint fee = total.cut(); }', ['Fees']],
  ['only an internal one', '{ uint fee = Fees.half(1); }', []],
  ['none', '{ }', []],
])("a contract that calls %s of a library's", (_, main, expected) => {
  expect(linkedLibraries(partsWith(main), 'Main')).toEqual(expected);
});
