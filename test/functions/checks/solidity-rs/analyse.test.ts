import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { reentrancy } from '#functions/checks/solidity-rs/detectors/reentrancy.ts';
import { unprotectedSelfdestruct } from '#functions/checks/solidity-rs/detectors/unprotected-selfdestruct.ts';
import { unsafeDelegatecall } from '#functions/checks/solidity-rs/detectors/unsafe-delegatecall.ts';
import { analyse, analysesOf, analysisOf, combined } from '#functions/engines/solidity/analyse.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';

const bank = `
contract Bank {
  mapping(address => uint) credit; // crédit, 信用
  function withdraw() public {
    pay(credit[msg.sender]);
    credit[msg.sender] = 0;
  }
  function pay(uint amount) internal {
    (bool sent, ) = msg.sender.call{value: amount}("");
    require(sent);
  }
}`;

const doubling = Array.from(
  { length: 24 },
  (_, n) => `function f${n}(uint x) internal returns (uint) { return f${n + 1}(x) + f${n + 1}(x); }`,
);

const sources = {
  'bank.sol': bank,
  'heirs.sol': 'import "./bank.sol"; contract Savings is Bank {} contract Current is Bank {}',
  'diamond.sol': `
    abstract contract Base { function close() public virtual { selfdestruct(payable(msg.sender)); } }
    abstract contract Logged is Base { function close() public virtual override { super.close(); } }
    abstract contract Owned is Base {
      address owner;
      function close() public virtual override { require(msg.sender == owner); super.close(); }
    }
    contract Guarded is Owned, Logged { function close() public override(Owned, Logged) { super.close(); } }`,
  'upgradeable.sol': `abstract contract Upgradeable {
    function upgrade(address code) external { authorise(); (bool ok, ) = code.delegatecall(""); require(ok); }
    function authorise() internal virtual;
  }`,
  'open.sol': `import "./upgradeable.sol";
    contract Open is Upgradeable { function authorise() internal override {} }`,
  'tokens.sol': bank.replace('Bank', 'MockBank'),
  'deep.sol': `contract Deep {
    function start(uint x) public { f0(x); }
    ${doubling.join('\n')}
    function f24(uint x) internal returns (uint) { return f0(x); }
  }`,
};

async function compile(texts) {
  const root = mkdtempSync(join(tmpdir(), 'assay-analyzer-'));
  try {
    for (const [name, text] of Object.entries(texts))
      writeFileSync(join(root, name), `pragma solidity 0.8.17;${text}`);
    return (await compileSolidity({ root, files: Object.keys(texts), env: {}, log: () => {} })).units[0];
  } finally {
    rmSync(root, { recursive: true });
  }
}

let unit;
beforeAll(async () => {
  unit = await compile(sources);
});
const analyseOnly = (targets, detectors) => analyse(analysisOf({ ...unit, targets }), detectors);

it('names the path and the variable, and shows the call, its caller and the late write', () => {
  const [finding] = analyseOnly(['bank.sol'], [reentrancy]).findings;
  expect(finding.title).toBe('Reentrancy in `withdraw()` before `credit` is updated');
  expect(finding.description).toContain(
    '`withdraw()` → `pay()` calls out with `msg.sender.call{value: amount}("")`',
  );
  expect(finding.locations.map(({ start, end }) => [start.line, end.line])).toEqual([
    [9, 9],
    [5, 5],
    [6, 6],
  ]);
});

it('reports an inherited flaw once', () => {
  expect(analyseOnly(['bank.sol', 'heirs.sol'], [reentrancy]).findings).toHaveLength(1);
});

it('reports nothing in a file that is only imported', () => {
  expect(analyseOnly(['heirs.sol'], [reentrancy]).findings).toEqual([]);
});

it('follows `super` along the linearised order, to a guard in a sibling', () => {
  expect(analyseOnly(['diamond.sol'], [unprotectedSelfdestruct]).findings).toEqual([]);
});

it('keeps a fingerprint when the code moves', async () => {
  const [before] = analyseOnly(['bank.sol'], [reentrancy]).findings;
  const [after] = analyse(analysisOf(await compile({ 'bank.sol': `\n\ncontract Other {}${bank}` })), [
    reentrancy,
  ]).findings;
  expect(after.locations).not.toEqual(before.locations);
  expect(after.fingerprint).toBe(before.fingerprint);
});

it('warns of a detector that throws, and keeps the findings of the others', () => {
  const broken = {
    ...reentrancy,
    id: 'broken',
    detect() {
      throw new Error('No such node');
    },
  };
  const { findings, warnings } = analyseOnly(['bank.sol'], [broken, reentrancy]);
  expect(findings.map(({ rule }) => rule)).toEqual(['reentrancy']);
  expect(warnings).toEqual([
    { gap: 'part', reason: expect.stringMatching(/broken detector failed.*No such node/) },
  ]);
});

it('stops following calls that multiply without end, and says so', () => {
  expect(analyseOnly(['deep.sol'], [reentrancy]).warnings).toContainEqual({
    file: 'deep.sol',
    gap: 'part',
    reason: 'In `Deep`, `start()` makes too many calls to follow them all.',
  });
});

it('blames the empty hook when a dependency delegates for anyone', () => {
  const { findings } = analyseOnly(['open.sol'], [unsafeDelegatecall]);
  expect(findings).toMatchObject([{ severity: 'critical', locations: [{ file: 'open.sol' }] }]);
});

it('shows the flaws of a file that is there twice once, at both places', () => {
  const copy = {
    ...unit,
    sources: { 'hardhat/bank.sol': structuredClone(unit.sources['bank.sol']) },
    targets: ['hardhat/bank.sol'],
  };
  const analyses = analysesOf([copy, { ...unit, targets: ['bank.sol'] }]);
  const { findings } = combined(analyses.map((analysis) => analyse(analysis, [reentrancy])));
  expect(findings.map(({ locations }) => [...new Set(locations.map(({ file }) => file))])).toEqual([
    ['bank.sol', 'hardhat/bank.sol'],
  ]);
});

it('follows a call through an interface into a contract that was compiled apart', async () => {
  const shop = await compile({
    'shop.sol': `interface IBank { function pay(address to) external; }
      contract Shop {
        IBank bank;
        mapping(address => bool) paid;
        function claim() external { require(!paid[msg.sender]); bank.pay(msg.sender); paid[msg.sender] = true; }
      }`,
  });
  const payer = await compile({
    'payer.sol': `contract Bank {
      address shop;
      function pay(address to) external { require(msg.sender == shop); (bool ok, ) = to.call{value: 1}(""); require(ok); }
    }`,
  });
  const [finding] = analyse(analysesOf([shop, payer])[0], [reentrancy]).findings;
  expect(finding.description).toContain('`claim()` → `Bank.pay()` calls out');
  expect(finding.locations.map(({ file }) => file)).toEqual(['shop.sol', 'shop.sol', 'payer.sol']);
});

it('only notes a flaw in a stand-in for tests', () => {
  expect(analyseOnly(['tokens.sol'], [reentrancy]).findings).toMatchObject([
    { severity: 'info', description: expect.stringContaining('If it is deployed, this is major.') },
  ]);
});
