import type { Collector } from '#functions/engines/sources/collector.ts';
import { authoredPaths, WRAPPER } from '#functions/engines/sources/paths.ts';
import type { Host } from '#functions/integrations/host.ts';
import { readOnChain, type VerifiedContract } from '#functions/services/deployed/on-chain.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { Build } from '#shared/domain/sources/snapshot.ts';
import type { SourceRef } from '#shared/domain/sources/source.ts';
import { explorersFor } from './explorers.ts';

const textsOf = ({ files }: VerifiedContract) => files.map(([, text]) => text);

/** A linked library's source comes with the contract that uses it, so it is news only where it differs. */
function worthKeeping(contracts: VerifiedContract[]): VerifiedContract[] {
  const known = new Set(contracts.filter(({ isLibrary }) => !isLibrary).flatMap(textsOf));
  return contracts.filter((one) => !one.isLibrary || textsOf(one).some((text) => !known.has(text)));
}

/** The first is at the root. The others get `implementation`, `implementation-2`, `linked` and so on. */
function inFolders(contracts: VerifiedContract[]) {
  const taken = new Set(
    contracts[0]?.files.map(([path]) => authoredPaths()(path).split('/')[0]?.toLowerCase()),
  );
  return contracts.map((contract, index) => {
    if (index === 0) return { ...contract, folder: '.' };
    const name = contract.isLibrary ? 'linked' : 'implementation';
    let folder = name;
    for (let copy = 2; taken.has(folder); copy++) folder = `${name}-${copy}`;
    taken.add(folder);
    return { ...contract, folder };
  });
}

/** Reads a contract's verified code into `collector`, and beside it all the code that runs for it. */
export async function fetchContract(host: Host, source: SourceRef, collector: Collector) {
  const explorers = await explorersFor(host, source, 'Upload the code instead');
  const onChain = await readOnChain(explorers, source.commit);
  const [main, ...others] = onChain?.contracts ?? [];
  if (!onChain || !main) throw invalid(explorers.unverified(source.commit));

  const placed = inFolders(worthKeeping(onChain.contracts));
  for (const { folder, files, remappings } of placed) {
    const settings = remappings.length > 0 ? [['remappings.txt', `${remappings.join('\n')}\n`] as const] : [];
    const safe = authoredPaths();
    for (const [path, content] of [...files, ...settings])
      collector.add(`${WRAPPER}/${folder}/${safe(path)}`, Buffer.from(content));
  }

  const warnings = [
    ...onChain.unverified.map(
      (address) => `The proxy's implementation is left out. ${explorers.unverified(address)}`,
    ),
    ...onChain.contracts.flatMap(({ doubts }) => doubts),
  ];
  const isWhole = warnings.length === 0 && !others.some(({ isProxy }) => isProxy);
  return {
    provider: main.provider,
    implementation: main.isProxy ? main.behind[0] : undefined,
    behind: isWhole ? main.behind.toSorted() : undefined,
    contracts: placed.map(({ address, folder, ...code }) => ({ ...Build.parse(code), address, folder })),
    warnings,
  };
}
