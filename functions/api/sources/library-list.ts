import { missingLibraries, tellsOfLibraries } from '#functions/engines/solidity/compile/missing-libraries.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { mountsOn } from '#functions/services/sources/mounts.ts';
import { fetchedFiles, ownSource, textsOf } from '#functions/services/sources/source-files.ts';
import { getMounts } from '#functions/store/mounts.ts';
import { holdings, snapshots } from '#functions/store/sources.ts';
import { libraryApi } from '#shared/contracts/library.ts';
import { knownSource, rootOf } from '#shared/domain/sources/source.ts';

const MAX_SETTINGS_FILES = 200;
const MAX_SETTINGS_BYTES = 200_000;
const GONE = { status: 'failed', error: 'It was erased, or is private.' } as const;

export const handler = handle(libraryApi.list, async ({ host, engagement, params: { pid }, query }) => {
  const source = ownSource(engagement, query.source);
  const applied = await mountsOn(host, pid, source);
  const parts = [{ library: source, files: [...(await fetchedFiles(host, source)).values()] }, ...applied];
  const texts = parts.map(({ library, files }) => {
    const settings = files.filter(({ path, size }) => tellsOfLibraries(path) && size < MAX_SETTINGS_BYTES);
    return textsOf(
      host,
      library,
      settings.sort((a, b) => a.path.length - b.path.length).slice(0, MAX_SETTINGS_FILES),
    );
  });
  const missing = missingLibraries(
    parts.flatMap(({ files }) => files.map(({ path }) => path)),
    new Map((await Promise.all(texts)).flatMap((some) => [...some])),
  );
  const { mounts } = await getMounts(host, pid);
  const mounted = mounts.map(async (mount) => {
    const root = rootOf(knownSource(mount.sid));
    const snapshot = (await holdings.get(host, { root, pid })) && (await snapshots.get(host, { sid: root }));
    const { status, error } = snapshot ?? GONE;
    return { ...mount, status, error, applies: applied.some(({ path }) => path === mount.path) };
  });
  return {
    mounted: await Promise.all(mounted),
    missing: missing.filter(({ path }) => !mounts.some((mount) => mount.path === path)),
  };
});
