import type { Explorers } from '#functions/integrations/explorers/verified.ts';
import type { Host } from '#functions/integrations/host.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { networkOf } from '#shared/domain/sources/chains.ts';
import type { SourceRef } from '#shared/domain/sources/source.ts';

export async function etherscanAccess({ secrets }: Host): Promise<Pick<Explorers, 'key' | 'rate'>> {
  const key = await secrets.get('sources', 'ETHERSCAN_KEY');
  return { key, rate: key && (await secrets.get('sources', 'ETHERSCAN_RATE')) };
}

/** The explorers of a source's network. `advice` ends each message, and says what the user can do instead. */
export async function explorersFor(host: Host, source: SourceRef, advice: string) {
  const network = networkOf(source);
  if (!network) throw invalid(`Assay knows no network "${source.repo}". ${advice}`);
  const { chainId, explorer, gone } = network;
  const access = gone ? { key: undefined } : await etherscanAccess(host);

  function unverified(address: string): string {
    if (gone)
      return `${explorer} is gone for this network, and Sourcify has no code for ${address}. ${advice}`;
    if (access.key) return `${address} is not verified on ${explorer} or Sourcify. ${advice}`;
    return `Sourcify has no code for ${address}, and Assay has no key to ask ${explorer}. ${advice}, or set a key`;
  }

  return { ...access, outside: host.outside, chainId, gone, unverified };
}
