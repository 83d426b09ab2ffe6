import { keysOf } from '#shared/domain/common/fields.ts';
import { incidentChains } from '#shared/domain/projects/incident.ts';

/** The chain, and the hash or address, in the URL of an explorer's page. */
export function readExplorerLink(text: string) {
  const [, origin, id] = /^(https:\/\/[^/]+)\/(?:tx|address|token)\/(0x[0-9a-f]+)/i.exec(text.trim()) ?? [];
  const chain = keysOf(incidentChains).find(
    (name) => incidentChains[name] === origin?.replace('//www.', '//'),
  );
  return chain && id ? { chain, id } : undefined;
}
