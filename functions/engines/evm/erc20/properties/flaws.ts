import type { Severity } from '#shared/domain/findings/severity.ts';
import type { Violation } from '#shared/domain/proofs/proof.ts';
import type { Flaw } from './property.ts';

const flaw =
  (violation: Violation) =>
  (
    id: string,
    severity: Severity,
    title: string,
    impact: string,
    recommendation: string,
    swc?: string[],
  ): Flaw => ({
    id,
    violation,
    severity,
    title,
    impact,
    recommendation,
    swc,
  });

const [breach, surprise] = [flaw('breach'), flaw('surprise')];

const TELL = 'If this is intended, say so wherever integrators will look.';

export const missingFunction = breach(
  'missing-function',
  'medium',
  'A required function is missing',
  'Wallets and contracts that call it fail, or run the fallback function and take that for success.',
  'Implement all six functions of ERC-20, with their exact parameter types.',
);
export const missingReturn = breach(
  'missing-return-value',
  'medium',
  'No boolean is returned',
  'A caller compiled with Solidity 0.4.22 or later reverts when it decodes the result, so tokens sent to it can be stuck.',
  'Declare `returns (bool)`, and return `true` on success.',
);
export const falseSuccess = breach(
  'false-on-success',
  'major',
  'Returns false although it took effect',
  'A caller that checks the result takes a completed call for a failure, and may revert or pay again.',
  'Return `true` when the call takes effect, and change nothing when it fails.',
);
export const zeroRefused = breach(
  'zero-transfer-refused',
  'minor',
  'Transfers of zero are refused',
  'ERC-20 says that they are normal transfers. A contract that pays out a computed amount fails when it is zero.',
  'Let a transfer of zero succeed and emit its event.',
);
export const overdraft = breach(
  'overdraft',
  'critical',
  'More than the balance can be sent',
  'An account spends tokens that it does not have, or a caller is told of a payment that never happened.',
  "Revert when the amount exceeds the sender's balance.",
);
export const selfOverdraft = breach(
  'self-overdraft',
  'minor',
  'More than the balance can be sent to oneself',
  'No balance changes, but the call succeeds and logs a transfer of tokens that the account does not have.',
  'Debit the sender before crediting the recipient.',
);
export const inflation = breach(
  'tokens-created',
  'critical',
  'A transfer creates tokens',
  'A holder can repeat it to get any number of tokens.',
  'Take from the sender what the recipient gets, and read each balance after the other has been written.',
);
export const wrongBalances = breach(
  'wrong-balances',
  'major',
  'Balances do not move by the amount',
  'The call reports success, but the sender or the recipient is left with another balance than it promises.',
  "Subtract the amount from the sender's balance, and add it to the recipient's.",
);
export const bystanderLoses = breach(
  'unrelated-balance-changed',
  'major',
  'A balance that the call should leave alone changes',
  'An account gains or loses tokens without having sent or been sent any.',
  "Change only the sender's and the recipient's balances, and only in a transfer.",
);
export const supplyChanges = breach(
  'supply-changed',
  'major',
  'The total supply changes without a mint or a burn',
  'Prices, shares and votes that are computed from the supply go wrong.',
  'Change the supply only together with a balance, by the same amount.',
);
export const allowanceIgnored = breach(
  'allowance-exceeded',
  'critical',
  'More than the allowance can be spent',
  "An account moves another's tokens without its approval.",
  "Revert when the amount exceeds the caller's allowance from the owner.",
);
export const allowanceMisspent = breach(
  'allowance-not-spent',
  'major',
  'The allowance does not fall by the amount spent',
  'A spender can take more in all than the owner approved, or less than it was promised.',
  "Subtract the amount from the caller's allowance, unless that is unlimited.",
);
export const allowanceNotSet = breach(
  'allowance-not-set',
  'major',
  'The allowance is not set to the amount',
  'An owner who lowers or revokes an approval stays exposed, or a spender gets less than was approved.',
  "Overwrite the spender's allowance from the caller with the amount.",
);
export const strayAllowance = breach(
  'unrelated-allowance-changed',
  'major',
  'An allowance that the call should leave alone changes',
  'A spender gains or loses rights that the owner never changed.',
  'Change only the allowance that the call names.',
);
export const missingTransferEvent = breach(
  'transfer-event',
  'minor',
  'The Transfer event is missing or wrong',
  'Explorers, wallets and exchanges follow balances by this event, and will show the wrong ones.',
  'Emit `Transfer(from, to, amount)` once for every transfer, with both addresses indexed.',
);
export const missingApprovalEvent = breach(
  'approval-event',
  'minor',
  'The Approval event is missing or wrong',
  'Tools that list and revoke approvals will miss this one.',
  'Emit `Approval(owner, spender, amount)` from every successful `approve`, with both addresses indexed.',
);
export const brokenGetter = breach(
  'getter-fails',
  'medium',
  'A getter gives no answer',
  'Contracts that read it revert.',
  'Return a `uint256` for every argument.',
);
export const impureGetter = breach(
  'getter-writes',
  'medium',
  'A getter changes state',
  'Callers use `staticcall`, which reverts on any write.',
  'Make it a `view` function.',
);
export const partialGetter = breach(
  'getter-depends-on-caller',
  'major',
  'A getter answers according to who asks',
  'A wallet and a contract see different values for one account.',
  'Compute the result from the arguments and the state alone.',
);
export const supplyUnderstated = breach(
  'supply-understated',
  'medium',
  'The balances exceed the total supply',
  'Prices, shares and votes that are computed from the supply go wrong.',
  'Add to the supply whatever the constructor gives out.',
);

export const supplyUnowned = surprise(
  'supply-unowned',
  'info',
  'Part of the total supply belongs to no account',
  'The supply overstates the tokens that exist.',
  `Count tokens when they are given out. ${TELL}`,
);
export const silentFailure = surprise(
  'false-instead-of-revert',
  'minor',
  'Returns false instead of reverting',
  'A caller that ignores the result takes a failed call for a success.',
  'Revert on failure, as ERC-20 advises.',
);
export const refusal = surprise(
  'valid-call-refused',
  'minor',
  'A valid call can be refused',
  'A pause, a lock, a block list or a limit can trap tokens, also in contracts that hold them for others.',
  `Limit who can impose the restriction, and for how long. ${TELL}`,
);
export const selfRefused = surprise(
  'self-transfer-refused',
  'info',
  'Transfers to oneself are refused',
  'A contract that pays an address chosen by its user fails when that is the payer.',
  TELL,
);
export const minimumAmount = surprise(
  'minimum-amount',
  'minor',
  'Small amounts are refused, zero among them',
  'A contract that pays out a computed amount fails when it is under the minimum.',
  `Let a transfer of zero succeed, as ERC-20 asks. ${TELL}`,
);
export const fee = surprise(
  'transfer-fee',
  'minor',
  'A transfer takes a fee',
  'Contracts that credit the amount sent, and not the amount received, end up owing more than they hold.',
  `Integrators must measure their balance before and after. ${TELL}`,
);
export const approvalRace = surprise(
  'approval-needs-reset',
  'info',
  'An allowance must be reset before it is changed',
  'A contract that approves a new amount over a leftover one fails. ERC-20 leaves this precaution to clients.',
  `Integrators must approve zero first. ${TELL}`,
);
export const zeroApprovalRefused = surprise(
  'zero-approval-refused',
  'minor',
  'Approving zero is refused',
  'Owners can fail to revoke an approval, and contracts that reset one first fail too.',
  'Accept an amount of zero.',
);
export const cappedApproval = surprise(
  'approval-capped',
  'info',
  'The largest approval is not stored as given',
  'A contract that approves the largest amount and then checks the allowance finds another.',
  TELL,
);
export const hiddenState = surprise(
  'other-state-changed',
  'info',
  'The call changes other state variables',
  'Anyone who can make the call can change them, which matters if they govern rights or prices.',
  'Check that the change is intended.',
);
export const zeroRecipient = surprise(
  'zero-recipient-refused',
  'info',
  'Transfers to the zero address are refused',
  'This is a common safeguard. A contract that burns by sending tokens there fails.',
  'Nothing needs to change, unless an integration burns that way.',
);
export const zeroSpender = surprise(
  'zero-spender-refused',
  'info',
  'Approvals of the zero address are refused',
  'This is a common safeguard. A contract that approves an address which may be unset fails.',
  'Nothing needs to change, unless an integration does that.',
);
