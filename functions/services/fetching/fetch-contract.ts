import { verifiedCode } from '#functions/integrations/explorers/index.ts';
import type { Verified } from '#functions/integrations/explorers/verified.ts';
import type { Host } from '#functions/integrations/host.ts';
import type { Collector } from '#functions/sources/collector.ts';
import { authoredPaths, WRAPPER } from '#functions/sources/paths.ts';
import { isAddress, networkOf } from '#shared/domain/chains.ts';
import { invalid } from '#shared/domain/refusal.ts';
import type { SourceRef } from '#shared/domain/source.ts';

const UPLOAD = 'Upload the code instead';

function collect(collector: Collector, folder: string, { files, remappings }: Verified): void {
  const settings: Verified['files'] =
    remappings.length > 0 ? [['remappings.txt', `${remappings.join('\n')}\n`]] : [];
  const safe = authoredPaths();
  for (const [path, content] of [...files, ...settings])
    collector.add(`${WRAPPER}/${folder}${safe(path)}`, Buffer.from(content));
}

/** Reads a contract's verified code into `collector`, and a proxy's implementation beside it. */
export async function fetchContract(host: Host, source: SourceRef, collector: Collector) {
  const network = networkOf(source);
  if (!network) throw invalid(`Assay knows no network "${source.repo}". ${UPLOAD}`);
  const { chainId, explorer, gone } = network;
  const key = gone ? undefined : await host.secrets.get('sources', 'ETHERSCAN_KEY');

  const lookUp = (address: string) => verifiedCode({ outside: host.outside, key, chainId }, address);

  function unverified(address: string): string {
    if (gone)
      return `${explorer} is gone for this network, and Sourcify has no code for ${address}. ${UPLOAD}`;
    if (key) return `${address} is not verified on ${explorer} or Sourcify. ${UPLOAD}`;
    return `Sourcify has no code for ${address}, and Assay has no key to ask ${explorer}. ${UPLOAD}, or set a key`;
  }

  const code = await lookUp(source.commit);
  if (!code) throw invalid(unverified(source.commit));
  collect(collector, '', code);

  const { provider } = code;
  const implementation = code.implementation?.toLowerCase() ?? '';
  if (!isAddress(implementation) || implementation === source.commit) return { provider };
  const behind = await lookUp(implementation);
  if (behind) collect(collector, 'implementation/', behind);
  const warnings = behind ? [] : [`The proxy's implementation is left out. ${unverified(implementation)}`];
  return { provider, implementation, warnings };
}
