import { storedImplementation } from '#functions/integrations/explorers/etherscan.ts';
import type { Verified } from '#functions/integrations/explorers/verified.ts';
import type { Host } from '#functions/integrations/host.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { explorersFor } from '#functions/services/sources/fetching/explorers.ts';
import { invalid, Refusal } from '#shared/domain/common/refusal.ts';
import { isAddress } from '#shared/domain/sources/chains.ts';
import type { SourceRef } from '#shared/domain/sources/source.ts';

const MAX_ADDRESSES = 50;

export interface VerifiedContract extends Verified {
  address: string;
  provider: string;
  isProxy: boolean;
}

export interface OnChain {
  /** The address itself comes first. */
  contracts: VerifiedContract[];
  /** Every address behind it, verified or not. */
  implementations: string[];
  /** Why some of those have no code. */
  unverified: string[];
}

/** What runs at an address now, through every proxy. A stored snapshot would hide an upgrade, so none is used. */
export async function readOnChain(host: Host, source: SourceRef): Promise<OnChain> {
  const explorers = await explorersFor(host, source, 'Ask the client to verify it');
  const { key = '', chainId, lookUp } = explorers;

  async function inSlotOf(address: string) {
    try {
      return await storedImplementation(host.outside.ASSAY_ETHERSCAN_API, key, chainId, address);
    } catch (error) {
      // A free key may not read some chains. But after a passing fault, a stale record would pass for a downgrade.
      if (error instanceof Refusal && !(error instanceof Unavailable)) return undefined;
      throw error;
    }
  }

  const addresses = new Set([source.commit]);
  const found: Omit<OnChain, 'implementations'> = { contracts: [], unverified: [] };
  for (const address of addresses) {
    const code = await lookUp(address);
    if (!code) {
      if (address === source.commit) throw invalid(explorers.unverified(address));
      found.unverified.push(`The implementation can't be read. ${explorers.unverified(address)}`);
      continue;
    }
    const stored = code.provider === 'Etherscan' ? await inSlotOf(address) : undefined;
    const behind = [stored ?? code.implementation ?? '', ...(code.facets ?? [])]
      .map((next) => next.toLowerCase())
      .filter((next) => isAddress(next) && !addresses.has(next));
    found.contracts.push({ ...code, address, isProxy: behind.length > 0 });
    for (const next of behind) addresses.add(next);
    if (addresses.size > MAX_ADDRESSES) throw invalid(`More than ${MAX_ADDRESSES} contracts stand behind it`);
  }
  return { ...found, implementations: [...addresses].slice(1).sort() };
}
