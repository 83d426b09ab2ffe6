import type { DemoClients } from '#lib/demo/clients.ts';
import type { Category } from '#shared/domain/findings/category.ts';
import type { Severity } from '#shared/domain/findings/severity.ts';

export const pastClients: DemoClients = {
  'Alder Protocol': ['Marta Kowalska, CTO', 'Jonas Weber, Engineer'],
  'Basalt Markets': ['Kwame Boateng, Founder'],
  'Cinder Games': ['Lucia Romano, Producer', 'Theo Marsh, Engineer'],
  'Kestrel DAO': ['Amara Diallo, Steward'],
  'Ember Credit': ['Felix Brandt, Head of risk'],
  'Fathom Exchange': ['Wen Zhao, CTO', 'Oscar Lund, Counsel'],
  'Granite Custody': ['Leila Haddad, CISO'],
  'Juniper Yield': ['Rafael Ortiz, Founder'],
};

/** What clients build: its category, and its contracts. */
export const products = [
  { name: 'Staking', tag: 'Staking', contracts: ['StakingPool', 'RewardSchedule', 'Unbonding'] },
  { name: 'Lending', tag: 'Lending', contracts: ['Market', 'Liquidator', 'RateModel', 'PriceFeed'] },
  { name: 'Swap', tag: 'DEX', contracts: ['Pair', 'Router', 'Factory'] },
  { name: 'Vesting', tag: 'ERC-20', contracts: ['Token', 'VestingWallet'] },
  { name: 'Auctions', tag: 'NFT', contracts: ['AuctionHouse', 'Collection', 'Royalties'] },
  { name: 'Stablecoin', tag: 'StableCoin', contracts: ['Minter', 'Collateral', 'PegKeeper'] },
  { name: 'Options', tag: 'Option', contracts: ['OptionSeries', 'Settlement', 'Margin'] },
];

type Flaw = [
  title: string,
  severity: Severity,
  category: Category,
  description: string,
  recommendation: string,
];

// biome-ignore format: a table
export const flaws: Flaw[] = [
  ['A withdrawal can be re-entered before the balance is cleared', 'critical', 'logical-issue', 'Funds are sent before the balance is reduced, so a receiving contract can withdraw it again.', 'Reduce the balance first, and guard against re-entry.'],
  ['Anyone can initialise the implementation', 'critical', 'control-flow', 'The implementation behind the proxy is never initialised, so its first caller becomes its owner.', 'Disable initialisers in the constructor.'],
  ['One key controls upgrades and fees', 'major', 'privilege', 'The owner can replace the code and set any fee at once.', 'Put the role behind a multi-signature wallet and a timelock.'],
  ['A signed order can be replayed on another chain', 'major', 'logical-issue', 'The signed message leaves out the chain id.', 'Sign over an EIP-712 domain.'],
  ['Prices are read from a pool that a flash loan can move', 'major', 'data-flow', 'The price is the ratio of two live reserves.', 'Use a time-weighted price or an outside feed.'],
  ['Rounding favours the caller', 'medium', 'math-operations', 'Amounts owed are rounded down, so many small calls pay less than one large one.', 'Round in favour of the protocol.'],
  ['Tokens that take a fee on transfer are over-credited', 'medium', 'volatile-code', 'The amount asked for is credited, whatever arrives.', 'Credit the change in balance.'],
  ['A long queue blocks every payout', 'medium', 'control-flow', 'Payouts loop over a list that anyone can lengthen.', 'Let each user claim their own.'],
  ['A change of rate applies to the past', 'medium', 'logical-issue', 'Nothing is accrued before the new rate is stored.', 'Accrue first.'],
  ['Missing zero-address check', 'minor', 'volatile-code', 'An address is stored without being checked.', 'Revert when it is zero.'],
  ['Ownership moves in one step', 'minor', 'privilege', 'A mistyped address loses the role for good.', 'Have the new owner accept it.'],
  ['The pause does not cover every entry point', 'minor', 'inconsistency', 'One function that moves funds works while the contract is paused.', 'Add the modifier there too.'],
  ['Division before multiplication loses precision', 'minor', 'math-operations', 'An intermediate result is truncated.', 'Multiply first.'],
  ['Storage is read on each turn of a loop', 'optimization', 'gas-optimization', 'The same slot is loaded many times.', 'Keep the value in a local variable.'],
  ['Values set once could be immutable', 'optimization', 'gas-optimization', 'They are written only in the constructor.', 'Declare them immutable.'],
  ['Setters emit no events', 'info', 'coding-style', 'Changes of configuration are hard to monitor.', 'Emit the old and the new value.'],
  ['The compiler version is not pinned', 'info', 'language-specific', 'The code may be deployed with a compiler that it was not tested with.', 'Pin the version.'],
  ['Unnamed constants', 'info', 'magic-numbers', 'Literals stand for scales and periods.', 'Give them names.'],
];

/** What checks raise, and how often an auditor agrees. */
// biome-ignore format: a table
export const alarms: [check: string, valid: number, ...Flaw][] = [
  ['solidity-rs', 0.75, 'The result of a token transfer is ignored', 'medium', 'volatile-code', 'Some tokens return false and do not revert.', 'Use a safe transfer.'],
  ['solidity-rs', 0.55, 'An oracle answer is used without checking its age', 'medium', 'data-flow', 'A feed that has stopped still gives its last price.', 'Refuse stale answers.'],
  ['slither', 0.25, 'A comparison relies on the block timestamp', 'minor', 'volatile-code', 'A proposer can shift it slightly.', 'Allow for the drift.'],
  ['slither', 0.45, 'An event follows an external call', 'minor', 'control-flow', 'Re-entry can put events out of order.', 'Emit it before the call.'],
  ['assay-syntactic-analyzer', 0.85, 'An import is never used', 'info', 'coding-style', 'It makes the code harder to follow.', 'Remove it.'],
];
