import { readFileSync } from 'node:fs';

export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/fuzzing/${name}.sol`, import.meta.url), 'utf8');

/** A fixture with some of its code replaced. */
export function seeded(name, from, to = '') {
  const source = fixture(name);
  const changed = source.replace(from, to);
  if (changed === source) throw new Error(`${name} has no ${from}`);
  return changed;
}

const WORDS = `pragma solidity contract interface library is using for struct enum event emit error modifier function constructor
  receive fallback returns return if else while do break continue new delete mapping address bool string bytes payable public private
  internal external view pure constant immutable indexed memory storage calldata virtual override abstract unchecked assembly true
  false require assert revert msg sender value block timestamp this type max days ether length push pop transfer balance call _`;

/** Gives every identifier a meaningless name, other than Solidity's own and those in `kept`. */
export function renamed(source, kept = []) {
  const names = new Map([...WORDS.split(/\s+/), ...kept].map((word) => [word, word]));
  return source.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|\b[A-Za-z_]\w*/g, (word) => {
    if (word.startsWith('/')) return '';
    if (word.startsWith('"')) return '""';
    if (!names.has(word) && !/^(u?int|bytes)\d*$/.test(word)) names.set(word, `x${names.size}`);
    return names.get(word) ?? word;
  });
}

/** Each is the fixture, the fault, the rule that should catch it, and what to replace. */
export const faults = [
  [
    'Vault',
    'an open setter',
    'role-changes-state',
    'setFee(uint256 bps) external onlyOwner',
    'setFee(uint256 bps) external',
  ],
  ['Vault', 'an open switch', 'role-changes-state', 'unpause() external onlyOwner', 'unpause() external'],
  ['Vault', 'an inverted guard', 'role-changes-state', 'msg.sender == owner', 'msg.sender != owner'],
  [
    'Vault',
    'an open payout',
    'role-moves-funds',
    'collect(address to) external onlyOwner',
    'collect(address to) external',
  ],
  ['Vault', 'a total that never falls', 'sum-conserved', 'totalDeposits -= amount;'],
  ['Vault', 'a balance that never falls', 'sum-conserved', 'deposits[msg.sender] -= amount;'],
  [
    'Vault',
    'an overwritten balance',
    'sum-conserved',
    'deposits[msg.sender] += msg.value',
    'deposits[msg.sender] = msg.value',
  ],
  [
    'Vault',
    'an unrecorded withdrawal',
    'records-backed',
    /deposits\[msg.sender\] -= amount;\s+totalDeposits -= amount;/,
  ],
  ['Vault', 'a flag that is not checked', 'runs-once', '!initialized && '],
  ['Vault', 'a flag that is not set', 'runs-once', 'initialized = true;'],
  ['Staking', 'an open appointment', 'role-changes-state', 'require(msg.sender == governor, "governor");'],
  ['Staking', 'an open rate', 'role-changes-state', 'require(keepers[msg.sender], "keeper");'],
  ['Staking', 'a total that misses an exit', 'sum-conserved', 'totalStaked -= amount;'],
  [
    'Staking',
    'a stake that is not paid for',
    'role-changes-state',
    'coin.transferFrom(msg.sender, address(this), amount);',
  ],
  ['Staking', 'a reward that is not cleared', 'pays-once', 'positions[msg.sender].earned = 0;'],
  ['Staking', 'an initializer with no latch', 'runs-once', 'require(governor == address(0), "started");'],
  ['Token', 'an open mint', 'role-changes-state', 'require(msg.sender == minter, "minter");'],
  ['Token', 'a mint that the supply misses', 'sum-conserved', 'totalSupply += amount;'],
  ['Token', 'an allowance that is not spent', 'holder-consents', 'allowance[from][msg.sender] -= amount;'],
  ['Token', 'no allowance at all', 'holder-consents', /require\(allowance.*\s+allowance.*/],
  [
    'Token',
    'a transfer to oneself that doubles',
    'sum-conserved',
    /balanceOf\[from\] -= amount;\s+balanceOf\[to\] \+= amount;/,
    'uint256 had = balanceOf[to]; balanceOf[from] -= amount; balanceOf[to] = had + amount;',
  ],
  ['Locker', 'an open skim', 'role-moves-funds', /(?<=skim.*)_auth\(\);/],
  ['Locker', 'an open fee', 'role-changes-state', /(?<=tune.*)_auth\(\);/],
  ['Locker', 'a version that is not set', 'runs-once', 'cfg.version = 1;'],
  ['Locker', 'a total that misses an emergency exit', 'sum-conserved', /(?<=delete .*\s+)locked -= n;/],
  ['Pool', 'an open list of wards', 'role-changes-state', /(?<=rely.*) auth/],
  ['Pool', 'a starting time that is not checked', 'runs-once', 'require(opened == 0);'],
  [
    'Pool',
    'a gift that is copied',
    'sum-conserved',
    'stakes[msg.sender] -= w;',
    'require(stakes[msg.sender] >= w);',
  ],
  ['Issued', 'an open burn', 'holder-consents', '_spend(from, n);', 'require(from != address(0));'],
  ['Issued', 'a stale balance', 'sum-conserved', 'held[to] += n', 'held[to] = had + n'],
  ['Issued', 'a first mint that is not recorded', 'runs-once', 'born = true;'],
].map(([name, fault, rule, from, to], index) => ({
  file: `Fault${index}.sol`,
  name,
  fault,
  rule,
  source: renamed(seeded(name, from, to)),
}));

export const originals = ['Vault', 'Staking', 'Token', 'Locker', 'Pool', 'Issued'].map((name) => ({
  file: `${name}.sol`,
  name,
  source: renamed(fixture(name)),
}));

export const ERC20 = ['balanceOf', 'totalSupply', 'transferFrom', 'approve', 'allowance'];
export const UNISWAP = ['factory', 'WETH', 'createPair'];

/** The reflection token that gives an account its old shares back. */
export const staleShares = seeded('Reflection', 'shares[account] = plain[account] * allShares / pooled;');
export const honeypot = seeded(
  'Reflection',
  'uint256 rate =',
  'require(to != pair || from == owner); uint256 rate =',
);
