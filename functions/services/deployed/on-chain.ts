import { partsOf } from '#functions/engines/deployed/parts.ts';
import { linkedLibraries, passesCallsOn } from '#functions/engines/deployed/reach.ts';
import { type Found, verifiedCode } from '#functions/integrations/explorers/index.ts';
import type { Explorers } from '#functions/integrations/explorers/verified.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

const MAX_ADDRESSES = 100;

export interface VerifiedContract extends Found {
  address: string;
  isProxy: boolean;
  isLibrary: boolean;
  /** What could not be established about the code that runs for it. */
  doubts: string[];
}

export interface OnChain {
  /** The address itself comes first. */
  contracts: VerifiedContract[];
  /** Every address that its calls are passed on to, verified or not. */
  implementations: string[];
  /** Those of them that have no verified code. */
  unverified: string[];
}

function doubtsAbout(
  contract: Omit<VerifiedContract, 'doubts'>,
  verified: Omit<VerifiedContract, 'doubts'>[],
) {
  const { address, name, files, isProxy, isHearsay, libraries } = contract;
  const parts = files.flatMap(([path, text]) => partsOf(path, text));
  const linked = verified.filter((other) => libraries.includes(other.address));
  const unread = libraries.filter((library) => !linked.some((other) => other.address === library));
  const missing = linkedLibraries(parts, name).filter(
    (library) => !linked.some((other) => other.name === library),
  );
  return [
    isHearsay
      ? `Only Etherscan's record says what stands behind ${address}. It may be out of date, or name one facet of several.`
      : [],
    !isProxy && passesCallsOn(parts, name)
      ? `${address} passes calls on to other code, and neither the chain nor an explorer says where.`
      : [],
    unread.map((library) => `${address} is linked with a library at ${library}, whose code is not verified.`),
    unread.length > 0
      ? []
      : missing.map(
          (library) => `${address} uses the library ${library}, and no explorer says where that is deployed.`,
        ),
  ].flat();
}

/**
 * What runs at an address now, through every proxy, facet and linked library. Undefined if the address itself
 * is not verified. A stored snapshot would hide an upgrade, so none is used.
 */
export async function readOnChain(explorers: Explorers, start: string): Promise<OnChain | undefined> {
  const [addresses, implementations] = [new Set([start]), new Set<string>()];
  const verified: Omit<VerifiedContract, 'doubts'>[] = [];
  for (const address of addresses) {
    const code = await verifiedCode(explorers, address);
    if (!code && address === start) return undefined;
    if (!code) continue;
    const behind = code.behind.filter((next) => next !== address && next !== start);
    const isLibrary = address !== start && !implementations.has(address);
    verified.push({ ...code, address, isProxy: behind.length > 0, isLibrary });
    for (const next of behind) implementations.add(next);
    for (const next of [...behind, ...code.libraries]) addresses.add(next);
    if (addresses.size > MAX_ADDRESSES) throw invalid(`More than ${MAX_ADDRESSES} contracts stand behind it`);
  }
  return {
    contracts: verified.map((contract) => ({ ...contract, doubts: doubtsAbout(contract, verified) })),
    implementations: [...implementations].sort(),
    unverified: [...implementations].filter((next) => !verified.some(({ address }) => address === next)),
  };
}
