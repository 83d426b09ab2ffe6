import type { OutsideUrls } from '#shared/contracts/environment.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { Snapshot } from '#shared/domain/sources/snapshot.ts';
import { fromEtherscan } from './etherscan.ts';
import { fromSourcify } from './sourcify.ts';
import type { Verified } from './verified.ts';

export interface Explorers {
  outside: OutsideUrls;
  /** Without one, only Sourcify is asked. */
  key: string | undefined;
  chainId: number;
}

/** Sourcify steps in whatever kept Etherscan from answering. If it can't, Etherscan's error stands. */
export async function verifiedCode(
  { outside, key, chainId }: Explorers,
  address: string,
): Promise<(Verified & Required<Pick<Snapshot, 'provider'>>) | undefined> {
  let failure: Refusal | undefined;
  try {
    const code = key && (await fromEtherscan(outside.ASSAY_ETHERSCAN_API, key, chainId, address));
    if (code) return { ...code, provider: 'Etherscan' };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure = error;
  }
  const code = await fromSourcify(outside.ASSAY_SOURCIFY_API, chainId, address);
  if (!code && failure) throw failure;
  return code && { ...code, provider: 'Sourcify' };
}
