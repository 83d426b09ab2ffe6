import type { Collector } from '#functions/engines/sources/collector.ts';
import { authoredPaths, WRAPPER } from '#functions/engines/sources/paths.ts';
import type { Verified } from '#functions/integrations/explorers/verified.ts';
import type { Host } from '#functions/integrations/host.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { isAddress } from '#shared/domain/sources/chains.ts';
import type { SourceRef } from '#shared/domain/sources/source.ts';
import { explorersFor } from './explorers.ts';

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
  const { lookUp, unverified } = await explorersFor(host, source, UPLOAD);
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
