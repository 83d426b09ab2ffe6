import { expect, it } from 'vitest';
import { privileges } from '#functions/checks/privileges/index.ts';
import { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { compileFiles } from '#test/support/source-folder.ts';

const code = `pragma solidity 0.8.17;
interface Token { function transfer(address to, uint amount) external; }
interface Registry { function governor() external view returns (address); }

contract Owned {
  address boss = msg.sender;
  modifier gate() { check(); _; }
  function check() internal view { if (msg.sender != boss) revert(); }
  function abdicate(address heir) external gate { boss = heir; }
}

contract Coin is Owned {
  address guardian;
  bool halted;
  uint cut;
  uint supply;
  mapping(address => uint) held;
  mapping(address => bool) barred;
  mapping(address => bool) exempt;

  function send(address to, uint amount) external {
    require(!halted && !barred[msg.sender]);
    held[msg.sender] -= amount;
    if (exempt[msg.sender]) held[to] += amount;
    else held[to] += amount - amount * cut / 100;
  }
  function print(address to, uint amount) external gate { supply += amount; held[to] += amount; }
  function tune(uint next) external gate { cut = next; }
  function bar(address who) external gate { barred[who] = true; }
  function halt(bool next) external { require(msg.sender == guardian || msg.sender == boss); halted = next; }
}

contract Treasury {
  struct Role { mapping(address => bool) members; bytes32 admin; }
  bytes32 constant ROOT = 0x00;
  bytes32 constant SPENDER = keccak256("spender");
  mapping(bytes32 => Role) roles;
  modifier only(bytes32 role) { require(roles[role].members[msg.sender]); _; }
  function grant(bytes32 role, address to) external only(roles[role].admin) { roles[role].members[to] = true; }
  function spend(Token token, address to, uint amount) external only(SPENDER) { token.transfer(to, amount); }
}

contract Proxy {
  Registry registry;
  address code;
  function point(address next) external { require(registry.governor() == msg.sender); code = next; }
  fallback() external { address to = code; assembly { pop(delegatecall(gas(), to, 0, 0, 0, 0)) } }
}

contract Bank {
  mapping(address => uint) credit;
  mapping(uint => address) holder;
  function deposit() external payable { credit[msg.sender] += msg.value; }
  function withdraw() external { require(credit[msg.sender] > 0); credit[msg.sender] = 0; }
  function pass(uint id, address to) external { require(holder[id] == msg.sender); holder[id] = to; }
}`;

let compiling;
async function run(env = {}) {
  compiling ??= compileFiles({ 'All.sol': code });
  return (await privileges({ compilation: () => compiling, env, log: () => {} })).findings;
}

const powersIn = (findings) =>
  Object.fromEntries(
    findings.map(({ title, description }) => [
      title.replace('Centralization risk: ', '').replaceAll('`', ''),
      [...description.matchAll(/^- \*\*(.+):\*\* `(\w+)/gm)].map(([, power, name]) => `${name}: ${power}`),
    ]),
  );

it('finds each role however it is spelt, with what it may do, and takes no ordinary user for one', async () => {
  expect(powersIn(await run())).toEqual({
    'boss in Coin': [
      'print: Mint tokens',
      'bar: Block or allow accounts',
      'halt: Pause or unpause',
      'tune: Set fees',
      'abdicate: Assign roles',
    ],
    'guardian in Coin': ['halt: Pause or unpause'],
    'ROOT in Treasury': ['grant: Assign roles'],
    'SPENDER in Treasury': ['spend: Move funds'],
    'registry.governor() in Proxy': ['point: Upgrade or replace code'],
  });
});

it('gives privilege findings with a diagram and an identity of their own', async () => {
  const findings = await run();
  for (const finding of findings)
    expect(ToolFinding.parse(finding)).toMatchObject({ category: ['privilege'] });
  expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(findings.length);
  expect(findings[0].diagram).toMatch(/^<svg.*>boss<.*>print\(\)<.*>Mint tokens</s);
});

it('narrows to CONTRACT and FUNCTION', async () => {
  expect(powersIn(await run({ CONTRACT: 'Owned' }))).toEqual({ 'boss in Owned': ['abdicate: Assign roles'] });
  expect(powersIn(await run({ CONTRACT: 'Coin', FUNCTION: 'tune' }))).toEqual({
    'boss in Coin': ['tune: Set fees'],
  });
});

it('fails on a contract or function that is not there', async () => {
  await expect(run({ CONTRACT: 'Nope' })).rejects.toThrow('CONTRACT is "Nope"');
  await expect(run({ CONTRACT: 'Coin', FUNCTION: 'check' })).rejects.toThrow(
    'Coin has no public or external function',
  );
});

it('does not call a fixed contract of the protocol a centralization risk', async () => {
  const compilation = await compileFiles({
    'pool.sol': `pragma solidity 0.8.17;
      contract Pool {
        address immutable manager = msg.sender;
        address keeper = msg.sender;
        uint rate;
        function tune(uint next) external { require(msg.sender == manager); rate = next; }
        function retire() external { require(msg.sender == keeper); rate = 0; }
      }
      contract Manager { Pool immutable pool = new Pool(); function sync() external { pool.tune(block.number); } }`,
  });
  const { findings } = await privileges({ compilation: async () => compilation, env: {}, log: () => {} });
  expect(
    findings.map(({ title, severity, recommendation }) => [
      title,
      severity,
      /multi-signature/.test(recommendation),
    ]),
  ).toEqual([
    ['`manager` in `Pool` is the contract `Manager`', 'info', false],
    ['Centralization risk: `keeper` in `Pool`', 'major', true],
  ]);
});
