import type { Detector } from '#functions/engines/solidity/detector.ts';
import { approvalRace } from './detectors/approval-race.ts';
import { arbitraryCall } from './detectors/arbitrary-call.ts';
import { arbitraryStorageWrite } from './detectors/arbitrary-storage-write.ts';
import { arbitraryTransferFrom } from './detectors/arbitrary-transfer-from.ts';
import { blockingPayment } from './detectors/blocking-payment.ts';
import { constructorStateBehindProxy } from './detectors/constructor-state-behind-proxy.ts';
import { couldBeCalldata } from './detectors/could-be-calldata.ts';
import { couldBeImmutable } from './detectors/could-be-immutable.ts';
import { divideBeforeMultiply } from './detectors/divide-before-multiply.ts';
import { frontRunnableSecret } from './detectors/front-runnable-secret.ts';
import { integerOverflow } from './detectors/integer-overflow.ts';
import { lockedEther } from './detectors/locked-ether.ts';
import { missingDeadline } from './detectors/missing-deadline.ts';
import { missingSlippageLimit } from './detectors/missing-slippage-limit.ts';
import { narrowingCast } from './detectors/narrowing-cast.ts';
import { orderDependentPayout } from './detectors/order-dependent-payout.ts';
import { packedHashCollision } from './detectors/packed-hash-collision.ts';
import { reentrancy } from './detectors/reentrancy.ts';
import { reusedMsgValue } from './detectors/reused-msg-value.ts';
import { shadowedStateVariable } from './detectors/shadowed-state-variable.ts';
import { signatureReplay } from './detectors/signature-replay.ts';
import { spotPrice } from './detectors/spot-price.ts';
import { staleOraclePrice } from './detectors/stale-oracle-price.ts';
import { storageLengthInLoop } from './detectors/storage-length-in-loop.ts';
import { strictBalanceEquality } from './detectors/strict-balance-equality.ts';
import { timestampDependence } from './detectors/timestamp-dependence.ts';
import { txOrigin } from './detectors/tx-origin.ts';
import { unboundedLoop } from './detectors/unbounded-loop.ts';
import { uncheckedCall } from './detectors/unchecked-call.ts';
import { uncheckedSigner } from './detectors/unchecked-signer.ts';
import { uncheckedTokenTransfer } from './detectors/unchecked-token-transfer.ts';
import { uninitialisedStoragePointer } from './detectors/uninitialised-storage-pointer.ts';
import { unprotectedBalanceChange } from './detectors/unprotected-balance-change.ts';
import { unprotectedInitializer } from './detectors/unprotected-initializer.ts';
import { unprotectedRole } from './detectors/unprotected-role.ts';
import { unprotectedSelfdestruct } from './detectors/unprotected-selfdestruct.ts';
import { unprotectedUpgrade } from './detectors/unprotected-upgrade.ts';
import { unprotectedWithdrawal } from './detectors/unprotected-withdrawal.ts';
import { unsafeDelegatecall } from './detectors/unsafe-delegatecall.ts';
import { vaultInflation } from './detectors/vault-inflation.ts';
import { weakRandomness } from './detectors/weak-randomness.ts';

export const detectors: Detector[] = [
  approvalRace,
  arbitraryCall,
  arbitraryStorageWrite,
  arbitraryTransferFrom,
  blockingPayment,
  constructorStateBehindProxy,
  couldBeCalldata,
  couldBeImmutable,
  divideBeforeMultiply,
  frontRunnableSecret,
  integerOverflow,
  lockedEther,
  missingDeadline,
  missingSlippageLimit,
  narrowingCast,
  orderDependentPayout,
  packedHashCollision,
  reentrancy,
  reusedMsgValue,
  shadowedStateVariable,
  signatureReplay,
  spotPrice,
  staleOraclePrice,
  storageLengthInLoop,
  strictBalanceEquality,
  timestampDependence,
  txOrigin,
  unboundedLoop,
  uncheckedCall,
  uncheckedSigner,
  uncheckedTokenTransfer,
  uninitialisedStoragePointer,
  unprotectedBalanceChange,
  unprotectedInitializer,
  unprotectedRole,
  unprotectedSelfdestruct,
  unprotectedUpgrade,
  unprotectedWithdrawal,
  unsafeDelegatecall,
  vaultInflation,
  weakRandomness,
];
