import { remoteOf } from '#functions/integrations/code-hosts/index.ts';
import type { Host } from '#functions/integrations/host.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { checkSource, parsedSource } from '#functions/services/sources/fetching/check-source.ts';
import { keepToken, shareServer } from '#functions/services/sources/fetching/permits.ts';
import { getFirm } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { snapshots } from '#functions/store/sources.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { isCodeHost, placeOf } from '#shared/domain/sources/repository.ts';
import { knownSource, rootOf, type SourceRef } from '#shared/domain/sources/source.ts';

/** Keeps a token for a repository, if it can read the code there, and says whether it could. */
async function bring(host: Host, user: Principal, source: SourceRef, token: string): Promise<boolean> {
  const { codeHosts = [] } = await getFirm(host);
  // Seeing that a repository exists is not enough: some tokens read only its description.
  const head = await (await remoteOf(host, codeHosts, source, token)).commit('HEAD');
  if (head) await write(host, [await keepToken(host, user, source, token)]);
  return head !== undefined;
}

export const handler = handle(fetchingApi.resolve, async ({ host, user, body: { url, token } }) => {
  const parsed = await parsedSource(host, { url });
  if (!token || !isCodeHost(parsed.platform)) return checkSource(host, user, { url });
  if (!(await bring(host, user, parsed, token)))
    throw invalid(`token: It can't read ${placeOf(parsed).path}`);

  const source = await checkSource(host, user, { url });
  const { restricted = [] } = (await snapshots.get(host, { sid: rootOf(source) })) ?? {};
  const submodules = restricted.filter((root) => root !== rootOf(source)).map(knownSource);
  for (const submodule of submodules)
    if (shareServer(source, submodule)) await bring(host, user, submodule, token);
  return source;
});
