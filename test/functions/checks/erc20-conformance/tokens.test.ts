import { expect, test } from 'vitest';
import { erc20Conformance } from '#functions/checks/erc20-conformance/index.ts';
import { tokensIn } from '#functions/engines/evm/erc20/tokens.ts';
import { inputOf } from '#test/support/bytecode.ts';

test('a base whose functions are empty is an interface, and no token', async () => {
  const input = await inputOf({
    'Coin.sol': `pragma solidity ^0.4.24;
      contract Face {
        function totalSupply() public view returns (uint) {}
        function balanceOf(address) public view returns (uint) {}
        function allowance(address, address) public view returns (uint) {}
        function transfer(address, uint) public returns (bool) {}
        function transferFrom(address, address, uint) public returns (bool) {}
        function approve(address, uint) public returns (bool) {}
      }
      contract Base is Face { function transfer(address, uint) public returns (bool) { return true; } }
      contract Coin is Base {}
      contract Idle is Face {}`,
  });
  const tokens = tokensIn((await input.compilation()).units, (await input.bytecode()).artifacts);
  expect(tokens.map(({ artifact }) => artifact.name).sort()).toEqual(['Base', 'Coin', 'Idle']);
});

test('a source without a token says so, and needs no bytecode', async () => {
  const input = await inputOf({
    'Payer.sol': `pragma solidity ^0.4.24;
      interface Coin { function transfer(address, uint) external; function balanceOf(address) external; }
      contract Payer { function transfer(Coin coin) public { coin.transfer(msg.sender, 1); } }`,
  });
  const bytecode = () => Promise.reject(new Error('Bytecode was asked for'));
  expect(await erc20Conformance({ ...input, bytecode })).toEqual({
    findings: [],
    modelCheckerResults: [],
    warnings: [{ reason: 'The source has no deployable ERC-20 token.' }],
  });
});
