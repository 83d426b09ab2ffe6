import type { Host } from '#functions/integrations/host.ts';
import type { Service } from '#functions/integrations/outside.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import {
  type CodeHost,
  isCodeHost,
  isRepositoryName,
  placeOf,
  publicCodeHosts,
  type Repository,
} from '#shared/domain/sources/repository.ts';
import { platforms } from '#shared/domain/sources/source.ts';
import { githubRemote } from './github.ts';
import { gitlabRemote } from './gitlab.ts';
import type { Remote } from './remote.ts';

/**
 * Names the secret that holds the firm's token for a server: TOKEN_GITHUB_COM. Dots, hyphens and the port's
 * colon are spelt differently, so that adding git-example.com doesn't send it git.example.com's token.
 */
const tokenName = (server: string) =>
  `TOKEN_${server.toUpperCase().replaceAll('-', '__').replaceAll('.', '_').replace(':', '___')}`;

function serviceOf({ outside }: Host, codeHosts: readonly CodeHost[], repository: Repository): Service {
  const { platform } = repository;
  const { server } = placeOf(repository);
  const name = platforms[platform].label;
  if (server === undefined) {
    return platform === 'github'
      ? { name, base: outside.ASSAY_GITHUB_API, mirrors: [outside.ASSAY_GITHUB_DOWNLOADS] }
      : { name, base: outside.ASSAY_GITLAB_API };
  }
  const own = codeHosts.find((known) => known.platform === platform && new URL(known.url).host === server);
  if (!own)
    throw invalid(`${server} is not among the firm's ${name} servers. An admin can add it in the settings`);
  return platform === 'github'
    ? {
        name: server,
        base: `${own.url}/api/v3`,
        mirrors: own.url.startsWith('https:') ? [`https://codeload.${server}`] : [],
      }
    : { name: server, base: `${own.url}/api/v4` };
}

/** Reaches a repository with `token`, or else with the firm's token for its server, if there is one. */
export async function remoteOf(
  host: Host,
  codeHosts: readonly CodeHost[],
  repository: Repository,
  token?: string,
): Promise<Remote> {
  const { platform } = repository;
  const { path, server } = placeOf(repository);
  const names = path.split('/');
  const fits = names.every(isRepositoryName) && (platform === 'gitlab' || names.length === 2);
  if (!isCodeHost(platform) || !fits) throw invalid(`Invalid ${platforms[platform].label} URL`);

  const service = serviceOf(host, codeHosts, repository);
  service.token =
    token ?? (await host.secrets.get('sources', tokenName(server ?? publicCodeHosts[platform])));
  return (platform === 'github' ? githubRemote : gitlabRemote)(service, path);
}
