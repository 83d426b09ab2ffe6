import { posix } from 'node:path';
import { standaloneProject } from '#functions/engines/evm/forge/folder.ts';
import { projectAround } from '#functions/engines/evm/forge/plan.ts';
import { tellsOfLibraries } from '#functions/engines/solidity/compile/missing-libraries.ts';
import { isProjectSettings } from '#functions/engines/solidity/compile/project.ts';
import { treeOf } from '#functions/engines/solidity/compile/tree.ts';
import type { Host } from '#functions/integrations/host.ts';
import { mountsOn } from '#functions/services/sources/mounts.ts';
import { textsOf } from '#functions/services/sources/source-files.ts';
import { filesOf } from '#functions/store/packs.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { shortId } from '#shared/domain/common/format.ts';
import { type ProofFolder, pocBundle } from '#shared/domain/pocs/bundle.ts';
import { pocFileName } from '#shared/domain/pocs/poc.ts';
import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { rootOf, type Source } from '#shared/domain/sources/source.ts';

/** The reply must fit the gateway's 6 MB. */
const MAX_BYTES = 5 * 1024 * 1024;

const bearsOnBuild = (path: string) =>
  /\.sol$|(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml)$/.test(path) ||
  tellsOfLibraries(path) ||
  isProjectSettings(posix.basename(path));

/** Where a proof first reproduced. One that has never run goes with its finding, and any other would only spoil the folder. */
const rootFor = ({ pocRuns = [], locations }: PortalFinding) =>
  pocRuns.length > 0
    ? pocRuns.find(({ outcome }) => outcome === 'reproduced')?.sid
    : splitFile(locations[0]?.file ?? '').root;

/** A folder for each Foundry project of a source that these proofs are about. */
async function foldersFor(
  host: Host,
  pid: string,
  source: Source,
  findings: PortalFinding[],
): Promise<ProofFolder[]> {
  const own = await filesOf(host, rootOf(source));
  if (!own) return [];
  const parts = [{ library: source, files: [...own.values()] }, ...(await mountsOn(host, pid, source))];
  async function read(isWanted: (path: string) => boolean) {
    const texts = parts.map(({ library, files }) =>
      textsOf(
        host,
        library,
        files.filter(({ path }) => isWanted(path)),
      ),
    );
    return (await Promise.all(texts)).flatMap((some) => [...some]);
  }
  const tree = treeOf(new Map(await read(bearsOnBuild)));
  const whole = { root: '', files: [...own.keys()], deadline: 0, log() {} };
  const placed = findings.map(({ fid, poc = '', locations }) => ({
    name: pocFileName(fid),
    code: poc,
    project: projectAround(whole, splitFile(locations[0]?.file ?? '').path, tree),
  }));

  const folders: ProofFolder[] = [];
  for (const [folder, proofs] of groupBy(placed, ({ project }) => project.folder)) {
    const made = proofs[0] && (await standaloneProject(proofs[0].project, proofs));
    if (!made) continue;
    const { files, data, notes } = made;
    for (const [path, text] of await read((path) => data.includes(path)))
      files.set(posix.relative(folder, path), text);
    folders.push({ name: posix.join(`at-${shortId(source.commit)}`, folder), files, notes });
  }
  return folders;
}

/** The files of the client's download, by path. Of the source, it gives only what the published proofs need. */
export async function proofDownload(
  host: Host,
  { pid, sources }: { pid: string; sources: Source[] },
  published: PortalFinding[],
) {
  const proved = published.filter(({ poc }) => poc);
  const folders: ProofFolder[] = [];
  for (const source of new Map(sources.map((one) => [rootOf(one), one])).values()) {
    const own = proved.filter((finding) => rootFor(finding) === rootOf(source));
    if (own.length > 0) folders.push(...(await foldersFor(host, pid, source, own)));
  }
  while (folders.length > 0 && Buffer.byteLength(JSON.stringify(pocBundle(proved, folders))) > MAX_BYTES)
    folders.pop();
  return pocBundle(proved, folders);
}
