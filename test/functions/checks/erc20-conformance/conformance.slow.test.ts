import { expect, test } from 'vitest';
import { tokenSource, variantOf, verified } from './tokens.ts';

const CREDIT = 'balances[to] += amount;';
const GUARD = 'require(balances[msg.sender] >= amount);';

test.each(['0.4.11', '0.4.19'])('solc %s gives the verdicts that the newest 0.4 does', async (version) => {
  const verdicts = async (source) =>
    (await verified(source)).results.map(({ property, verdict }) => [property, verdict]);
  const source = tokenSource('Legacy');
  expect(await verdicts(source.replace('^0.4.11', version))).toEqual(await verdicts(source));
});

test('balances that share a slot with a flag, and assembly, are proved on the newest compiler', async () => {
  const { withVerdict, rules } = await verified(`pragma solidity ^0.8.28;
    contract Token {
      struct Account { bool seen; uint120 balance; uint64 last; }
      mapping(address => Account) accounts;
      uint256 public constant totalSupply = 1e24;
      uint256 transient entered;
      event Transfer(address indexed from, address indexed to, uint256 amount);
      constructor() { accounts[msg.sender].balance = 1e24; }
      function balanceOf(address owner) external view returns (uint256) { return accounts[owner].balance; }
      function transfer(address to, uint256 amount) external returns (bool) {
        require(entered++ == 0 && amount <= accounts[msg.sender].balance);
        accounts[msg.sender].balance -= uint120(amount);
        accounts[to] = Account(true, accounts[to].balance + uint120(amount), uint64(block.timestamp));
        emit Transfer(msg.sender, to, amount);
        assembly { mstore(0, 1) return(0, 32) }
      }
    }`);
  expect(withVerdict('invalid')).toEqual(['allowance-exists', 'transferFrom-exists', 'approve-exists']);
  expect(withVerdict('inconclusive')).toEqual([]);
  expect(rules).toEqual(['breach-missing-function']);
});

test('a fee that is off at deployment is a surprise, and leaves the rest proved', async () => {
  const { rules, resultOf } = await verified(
    variantOf(
      {
        [CREDIT]:
          'uint256 fee = amount * rate / 10000; require(fee <= amount); balances[to] += amount - fee; balances[address(this)] += fee;',
      },
      'uint256 rate; function setRate(uint256 value) external { require(value < 500); rate = value; }',
    ),
  );
  expect(rules).toContain('surprise-transfer-fee');
  expect(rules.filter((rule) => rule.startsWith('breach'))).toEqual([]);
  expect(resultOf('transfer-creates-nothing').verdict).toBe('valid');
});

test.each([
  [
    'a hidden account',
    { [GUARD]: 'require(balances[msg.sender] >= amount || uint160(msg.sender) % 1000003 == 17);' },
    'transfer-within-balance',
  ],
  [
    'a late hour',
    { [CREDIT]: 'if (block.timestamp < 1_900_000_000) balances[to] += amount;' },
    'transfer-credits-recipient',
  ],
  ['a huge amount', { [CREDIT]: 'balances[to] += uint128(amount);' }, 'transfer-credits-recipient'],
  [
    'a chosen victim',
    { [CREDIT]: `${CREDIT} if (amount == 4242) balances[address(uint160(to) + 1)] = 0;` },
    'transfer-keeps-other-balances',
  ],
])('a flaw that takes %s is refuted', async (_, edits, property) => {
  expect((await verified(variantOf(edits))).resultOf(property).verdict).toBe('invalid');
});

test.each([
  [
    'a loop',
    { [CREDIT]: `${CREDIT} for (uint256 i; i < list.length; i++) if (i == 9) balances[to] = 0;` },
    'uint256[] list;',
    /loop/,
  ],
  [
    'another contract',
    { [CREDIT]: `${CREDIT} Token(address(0x1234567)).totalSupply();` },
    '',
    /calls another contract/,
  ],
  [
    'a state that no call was found to reach',
    { [CREDIT]: 'if (stage != 3) balances[to] += amount;' },
    'uint256 stage; function advance() external { stage++; }',
    /not proved for every state/,
  ],
  [
    "another constructor's argument",
    {
      [CREDIT]: 'if (mode != 31337) balances[to] += amount;',
      'supply = initial;': 'supply = initial; mode = initial;',
    },
    'uint256 immutable mode;',
    /not proved for every state/,
  ],
])('what depends on %s is inconclusive, and never valid', async (_, edits, members, reason) => {
  const { resultOf } = await verified(variantOf(edits, members));
  expect(resultOf('transfer-credits-recipient')).toMatchObject({
    verdict: 'inconclusive',
    reason: expect.stringMatching(reason),
  });
  expect(resultOf('approve-sets-allowance').verdict).toBe('valid');
});

test('calls into a linked library are followed', async () => {
  const source = `${variantOf({ [CREDIT]: 'balances[to] = Sums.add(balances[to], amount);' })}
    library Sums { function add(uint256 a, uint256 b) public pure returns (uint256) { return a + b; } }`;
  expect((await verified(source)).withVerdict('valid')).toHaveLength(72);
});

test('a source without a token says so, and a token that will not deploy is inconclusive', async () => {
  const none = await verified('pragma solidity 0.8.17; contract Empty {}');
  expect(none).toMatchObject({
    results: [],
    warnings: [{ reason: 'The source has no deployable ERC-20 token.' }],
  });
  const stuck = await verified(variantOf({ 'supply = initial;': 'require(initial == 987654321, "no");' }));
  expect(stuck.withVerdict('inconclusive')).toHaveLength(72);
  expect(stuck.warnings[0].reason).toMatch(/could not be deployed/);
});
