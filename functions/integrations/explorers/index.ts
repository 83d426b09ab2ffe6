import { Unavailable } from '#functions/integrations/outside.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { Snapshot } from '#shared/domain/sources/snapshot.ts';
import { facetsOf, fromEtherscan, NotInPlan, storedImplementation } from './etherscan.ts';
import { fromSourcify } from './sourcify.ts';
import type { Explorers, Verified } from './verified.ts';

export interface Found extends Verified, Required<Pick<Snapshot, 'provider'>> {
  /** `behind` is only Etherscan's record, which may be out of date or name one facet of several. */
  isHearsay?: boolean;
}

const has = ({ files }: Verified, pattern: RegExp) => files.some(([, text]) => pattern.test(text));
const mayDelegate = (code: Verified) =>
  has(code, /delegate_?call|callcode/) && has(code, /\bfallback\b|\bfunction\s*\(\s*\)|__default__/);
const mayHaveFacets = (code: Verified) => has(code, /facet|[[(]\s*msg\.sig\s*[\])]/i);

/** Any other fault is thrown: to go on without the chain's answer would invent an upgrade, or hide one. */
function unlessNotInPlan(error: unknown): string[] {
  if (error instanceof NotInPlan) return [];
  throw error;
}

async function resolvedBySourcify(explorers: Explorers, address: string) {
  const code = await fromSourcify(explorers, address);
  // A retired network has no node to ask, now or later. There, code that can't delegate speaks for itself.
  if (code?.unresolved && (!explorers.gone || mayDelegate(code))) throw new Unavailable(code.unresolved);
  return code;
}

/** What stands behind a contract now: by the chain where the key may read it, and else by Sourcify, which does. */
async function withPresentTargets(explorers: Explorers, address: string, code: Verified): Promise<Found> {
  const found = { ...code, provider: 'Etherscan' } as const;
  if (code.behind.length === 0 && !mayDelegate(code)) return found;
  const stored = await storedImplementation(explorers, address).catch(unlessNotInPlan);
  // A diamond may fill the standard slot with a dummy, to please Etherscan.
  const isDiamond = mayHaveFacets(code);
  const facets = isDiamond ? await facetsOf(explorers, address).catch(unlessNotInPlan) : [];
  if (facets.length > 0) return { ...found, behind: facets };

  const isSettled = stored.length > 0 && !isDiamond;
  const other = await resolvedBySourcify(explorers, address).catch((error: unknown) => {
    if (!isSettled || !(error instanceof Refusal)) throw error;
  });
  const listed = other?.behind ?? [];
  if (listed.length > (isSettled ? 1 : 0)) return { ...found, behind: listed };
  const behind = stored.length > 0 ? stored : code.behind;
  return { ...found, behind, isHearsay: !isSettled && behind.length > 0 };
}

/**
 * The verified code at an address, and what it passes calls on to. Undefined if nobody has verified it.
 * Sourcify steps in whatever kept Etherscan from answering. If it can't, Etherscan's error stands.
 */
export async function verifiedCode(explorers: Explorers, address: string): Promise<Found | undefined> {
  let failure: Refusal | undefined;
  try {
    const code = explorers.key && (await fromEtherscan(explorers, address));
    if (code) return await withPresentTargets(explorers, address, code);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure = error;
  }
  const code = await resolvedBySourcify(explorers, address).catch((error: unknown) => {
    throw failure instanceof Unavailable ? failure : error;
  });
  if (!code && failure) throw failure;
  return code && { ...code, provider: 'Sourcify' };
}
