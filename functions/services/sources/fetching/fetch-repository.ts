import { setTimeout as sleep } from 'node:timers/promises';
import { Checkout } from '#functions/engines/sources/checkout.ts';
import type { Collector } from '#functions/engines/sources/collector.ts';
import { submoduleAt, submoduleUrls } from '#functions/engines/sources/git-modules.ts';
import { chunksOf } from '#functions/engines/sources/pack.ts';
import { readTar } from '#functions/engines/sources/read-tar.ts';
import { quoted, tooMany } from '#functions/engines/sources/refusals.ts';
import type { TreeEntry } from '#functions/integrations/code-hosts/remote.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { invalid, Refusal, tooLarge } from '#shared/domain/common/refusal.ts';
import { rootOf, type SourceRef, sourceLabel } from '#shared/domain/sources/source.ts';
import { unreadable } from './check-source.ts';
import type { FetchRights } from './fetch-rights.ts';
import type { FetchProgress, Reader } from './progress.ts';

const MAX_SUBMODULES = 100;
const MAX_RESTORED_FILES = 1000;
const SHORT_WAIT_SECONDS = 65;
const PATIENCE_SECONDS = 480;

/** Reads a commit into `collector` as git would check it out, submodules too. `archiveFile` is scratch space. */
export async function fetchRepository(
  source: SourceRef,
  rights: FetchRights,
  progress: FetchProgress,
  collector: Collector,
  archiveFile: string,
) {
  const warnings: string[] = [];
  const submodules: { path: string; sid: string }[] = [];
  let waited = 0;

  /** GitLab gives five archives a minute. So short a wait is sat out here, and a longer one ends the attempt. */
  async function patiently<T>(ask: () => Promise<T>): Promise<T> {
    try {
      return await ask();
    } catch (error) {
      const wait = error instanceof Unavailable ? error.waitSeconds : undefined;
      if (wait === undefined || wait > SHORT_WAIT_SECONDS || waited + wait > PATIENCE_SECONDS) throw error;
      waited += Math.max(wait, 10);
      await sleep(wait * 1000);
      return patiently(ask);
    }
  }

  /** All that can go wrong before any file is collected. */
  async function prepare(remote: Reader, at: SourceRef) {
    const entries: TreeEntry[] = [];
    for await (const entry of remote.tree(at.commit))
      if (entry.type !== 'tree' && entries.push(entry) > limits.sourceFiles) throw tooMany('file');
    if (!(await remote.archive(at.commit, archiveFile))) throw invalid(`${sourceLabel(at)} has no archive`);
    return { remote, at, entries };
  }

  async function checkOut({ remote, at, entries }: Awaited<ReturnType<typeof prepare>>, mount: string) {
    const files = entries.filter(({ type }) => type === 'blob');
    const checkout = new Checkout(collector, mount, files);
    await readTar(chunksOf(archiveFile, true), checkout);
    if (checkout.missing.size > MAX_RESTORED_FILES) {
      throw tooLarge(
        `The archive of ${sourceLabel(at)} leaves out more than the limit of ` +
          `${countOf(MAX_RESTORED_FILES, 'file')}. Upload a checkout of it instead`,
      );
    }
    for (const file of [...checkout.missing.values()]) {
      const bytes = await remote.blob(file.sha);
      if (!bytes) throw invalid(`${sourceLabel(at)} lists ${quoted(file.path)}, but does not give it`);
      checkout.restore(file, bytes);
    }
    warnings.push(...checkout.warnings);

    const urls = submoduleUrls(checkout.gitmodules);
    for (const { path, sha } of entries.filter(({ type }) => type === 'commit')) {
      const prepared = await prepareSubmodule(at, urls.get(path), sha).catch((error: unknown) => {
        if (!(error instanceof Refusal) || error instanceof Unavailable) throw error;
        warnings.push(`The submodule ${quoted(mount + path)} is left out. ${error.message}`);
      });
      if (!prepared) continue;
      submodules.push({ path: mount + path, sid: rootOf(prepared.at) });
      await checkOut(prepared, `${mount}${path}/`);
    }
  }

  async function prepareSubmodule(parent: SourceRef, url: string | undefined, commit: string) {
    if (submodules.length === MAX_SUBMODULES) throw invalid(`The limit is ${MAX_SUBMODULES} submodules`);
    if (!url) throw invalid('.gitmodules has no URL for it');
    const repository = submoduleAt(url, parent, rights.codeHosts);
    if (!repository) throw invalid('It is on a server that Assay is not set up to call');
    const at = { ...repository, commit, prefix: '' };
    const remote = await patiently(() => progress.open(rights, at));
    if (!remote) throw invalid('It is gone, or private and not open to whoever attached this source');
    return patiently(() => prepare(remote, at));
  }

  const remote = await progress.open(rights, source);
  if (!remote) throw unreadable(source);
  await checkOut(await prepare(remote, source), '');
  return { warnings, submodules };
}
