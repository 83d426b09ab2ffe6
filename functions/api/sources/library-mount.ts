import { handle } from '#functions/middleware/endpoint.ts';
import { holdSources } from '#functions/services/sources/attach-sources.ts';
import { checkSource, parsedSource, remoteFor } from '#functions/services/sources/fetching/check-source.ts';
import { checkRoomAt, mounting } from '#functions/services/sources/mounts.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { libraryApi } from '#shared/contracts/library.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { isCodeHost, placeOf } from '#shared/domain/sources/repository.ts';
import { Source } from '#shared/domain/sources/source.ts';

export const handler = handle(
  libraryApi.mount,
  async ({ host, user, engagement, body: { path, url, ref } }) => {
    await checkRoomAt(host, engagement, path);
    const parsed = await parsedSource(host, { url });
    if (!isCodeHost(parsed.platform)) throw invalid('url: Must be a repository on GitHub or GitLab');
    const wanted = ref || parsed.commit || 'HEAD';
    const found = await (await remoteFor(host, user, parsed)).commit(wanted);
    if (!found) throw invalid(`${placeOf(parsed).path} has no commit, tag or branch ${wanted}`);
    const library = await checkSource(host, user, Source.parse({ ...parsed, commit: found.sha }));
    await retrying(async () =>
      commit(host, [
        ...(await holdSources(host, user, engagement, { ...engagement, sources: [library] })),
        ...(await mounting(host, engagement, { path, library, user: user.email })),
      ]),
    );
  },
);
