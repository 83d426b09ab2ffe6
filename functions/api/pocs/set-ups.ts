import { posix } from 'node:path';
import { mayHoldSetUp, setUpsIn } from '#functions/engines/evm/forge/set-ups.ts';
import { foldersAbove } from '#functions/engines/solidity/compile/tree.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { fetchedFiles, ownSource, textsOf } from '#functions/services/sources/source-files.ts';
import { pocApi } from '#shared/contracts/poc.ts';

const MAX_FILES = 300;
const MAX_FILE_BYTES = 200_000;

export const handler = handle(pocApi.setUps, async ({ host, project, query: { source: sid, near } }) => {
  const source = ownSource(project, sid);
  const files = await fetchedFiles(host, source);
  // What others inherit lies highest.
  const candidates = [...files.values()]
    .filter(({ path, size }) => mayHoldSetUp(path) && size < MAX_FILE_BYTES)
    .sort((a, b) => a.path.split('/').length - b.path.split('/').length);
  return setUpsIn({
    texts: await textsOf(host, source, candidates.slice(0, MAX_FILES)),
    projectOf: (path) =>
      foldersAbove(path).find((folder) => files.has(posix.join(folder, 'foundry.toml'))) ?? '.',
    near,
  });
});
