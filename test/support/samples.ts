import { expect } from 'vitest';
import { tarGzOf } from './archives.ts';

export const VAULT = `pragma solidity ^0.8.0;

// Holds ether.
contract Vault {
    mapping(address => uint256) balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }
}
`;

/** Seven code lines in scope, and a test that starts out of it. */
export const smallRepository = (vault = VAULT) =>
  tarGzOf({
    'contracts/Vault.sol': vault,
    'test/Vault.t.sol': 'contract VaultTest {}\n',
    'README.md': '# Vault\n',
  });

export const at = (file, start, end = start) => ({ file, start: { line: start }, end: { line: end } });

/** A refusal with this status whose reason contains `reason`. */
export const refusal = (status, reason = '') => ({
  status,
  body: { reason: expect.stringContaining(reason) },
});

/** Every record of a list, page by page. */
export async function everyPage(caller, path) {
  const records = [];
  let cursor = '';
  do {
    const reply = await caller.send('GET', `${path}${path.includes('?') ? '&' : '?'}cursor=${cursor}`);
    if (reply.status !== 200) throw new Error(`${path}: ${reply.body.reason}`);
    records.push(...reply.body);
    cursor = reply.headers.get('x-next-cursor');
  } while (cursor);
  return records;
}

export const filtered = (condition) => `filters=${encodeURIComponent(JSON.stringify(condition))}`;
