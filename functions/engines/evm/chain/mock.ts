import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { exchange, fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { valueAt } from '#functions/engines/solidity/compile/tree.ts';
import { cached } from '#functions/engines/toolchain/cache.ts';
import { bytesOfWords, keccak } from './bytes.ts';

/**
 * Stands in for any contract that the source lacks. It is a token, since most are. A call that it doesn't
 * know is taken by its length for a token's function under another name, or else answered with ones.
 */
const SOURCE = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;
contract Mock {
  mapping(address => uint256) public balanceOf;
  mapping(address => mapping(address => uint256)) public allowance;
  uint256 public totalSupply;
  uint8 public constant decimals = 18;
  string public constant name = "Mock";
  string public constant symbol = "MOCK";

  function approve(address to, uint256 amount) external returns (bool) { allowance[msg.sender][to] = amount; return true; }
  function transfer(address to, uint256 amount) external returns (bool) { return transferFrom(msg.sender, to, amount); }
  function transferFrom(address from, address to, uint256 amount) public returns (bool) {
    balanceOf[from] -= amount;
    balanceOf[to] += amount;
    return true;
  }
  function mint(address to, uint256 amount) external returns (bool) { totalSupply += amount; balanceOf[to] += amount; return true; }
  function burn(uint256 amount) external returns (bool) { return burn(msg.sender, amount); }
  function burnFrom(address from, uint256 amount) external returns (bool) { return burn(from, amount); }
  function burn(address from, uint256 amount) public returns (bool) { balanceOf[from] -= amount; totalSupply -= amount; return true; }
  function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80) {
    return (1, 1e8, block.timestamp, block.timestamp, 1);
  }

  receive() external payable {}
  fallback(bytes calldata data) external payable returns (bytes memory) {
    if (data.length == 36) return abi.encode(balanceOf[abi.decode(data[4:], (address))]);
    if (data.length == 68) {
      (address to, uint256 amount) = abi.decode(data[4:], (address, uint256));
      transferFrom(msg.sender, to, amount);
    } else if (data.length == 100) {
      (address from, address to, uint256 amount) = abi.decode(data[4:], (address, address, uint256));
      transferFrom(from, to, amount);
    }
    return abi.encode(1, 1, 1, 1, 1, 1, 1, 1);
  }
}`;

const slots = new Map<bigint, bigint>();

/** Where a mock keeps an account's balance. */
export function mockBalanceSlot(account: bigint): bigint {
  const slot = slots.get(account) ?? keccak(bytesOfWords(account, 0n));
  slots.set(account, slot);
  return slot;
}

/** The mock's creation code, compiled on first use. */
export async function mockCode(log: (line: string) => void): Promise<Buffer> {
  const version = createHash('sha256').update(SOURCE).digest('hex').slice(0, 12);
  const folder = await cached(`mock-${version}`, async (draft) => {
    const { contracts } = await exchange(await fetchCompiler('0.8.17', log), {
      language: 'Solidity',
      sources: { 'Mock.sol': { content: SOURCE } },
      settings: { optimizer: { enabled: true }, outputSelection: { '*': { Mock: ['evm.bytecode.object'] } } },
    });
    const code = z.string().parse(valueAt(contracts, 'Mock.sol', 'Mock', 'evm', 'bytecode', 'object'));
    await writeFile(join(draft, 'Mock.bin'), Buffer.from(code, 'hex'));
  });
  return readFile(join(folder, 'Mock.bin'));
}
