import { remoteOf } from '#functions/integrations/code-hosts/index.ts';
import type { Remote } from '#functions/integrations/code-hosts/remote.ts';
import type { Host } from '#functions/integrations/host.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { getFirm } from '#functions/store/auth.ts';
import { snapshots, sourcesLike } from '#functions/store/sources.ts';
import { invalid, Refusal } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { explorerOf, isAddress, isChain, networkOf } from '#shared/domain/sources/chains.ts';
import { isCodeHost, isFullCommit, placeOf } from '#shared/domain/sources/repository.ts';
import {
  namedAsIn,
  platforms,
  rootOf,
  Source,
  type SourceInput,
  type SourceRef,
  withSelection,
} from '#shared/domain/sources/source.ts';
import {
  missingCommit,
  type ParsedUrl,
  parseSourceUrl,
  sourceUrl,
} from '#shared/domain/sources/source-url.ts';
import { presentEdition } from './editions.ts';
import { accessNeeded, isEntitled, tokenOf } from './permits.ts';

/** A branch's name may hold slashes, so up to this many of a URL's folders may belong to it. */
const BRANCH_SLASHES = 3;

export const unreadable = (source: SourceRef) =>
  new Refusal(
    400,
    `${platforms[source.platform].label} has no repository ${placeOf(source).path} that Assay can read. ` +
      'If it is private, give a token that can read it',
    { needs: 'access' },
  );

/** A repository as `user` may see it: through their own token, or the firm's if it is public or theirs to attach. */
export async function remoteFor(host: Host, user: Principal, source: SourceRef): Promise<Remote> {
  const { codeHosts = [] } = await getFirm(host);
  const remote = await remoteOf(host, codeHosts, source, await tokenOf(host, user, source));
  const found = await remote.describe();
  if (found?.isPrivate !== false && !(await isEntitled(host, user, source))) throw accessNeeded(source);
  if (!found) throw unreadable(source);
  return remote;
}

function offer(source: ParsedUrl, commit: string) {
  const path = [source.prefix, source.file].filter(Boolean).join('/');
  return { commit, url: sourceUrl({ ...source, commit }, source.file ? { path } : undefined) };
}

/** The whole SHA of the source's commit. A lookup also resolves branches and tags, which are refused. */
async function fullCommit(remote: Remote, source: ParsedUrl): Promise<string> {
  const reason = `Please provide ${platforms[source.platform].label} url of specific commit instead of branch.`;
  const folders = source.prefix.split('/').filter(Boolean);
  for (let taken = 0; taken <= Math.min(folders.length, BRANCH_SLASHES); taken++) {
    const ref = [source.commit, ...folders.slice(0, taken)].join('/');
    const sha = (await remote.commit(ref))?.sha;
    if (sha && ref.length >= 4 && sha.startsWith(ref.toLowerCase())) return sha;
    if (sha)
      throw new Refusal(400, reason, offer({ ...source, prefix: folders.slice(taken).join('/') }, sha));
    if (isFullCommit(ref)) break;
  }
  throw invalid(reason);
}

/** The specified refusal, with the newest commit on offer if that can be had. */
async function withoutCommit(host: Host, user: Principal, source: ParsedUrl): Promise<Refusal> {
  const { message } = missingCommit(source);
  try {
    const head = await (await remoteFor(host, user, source)).commit('HEAD');
    return new Refusal(400, message, head && offer(source, head.sha));
  } catch (error) {
    if (error instanceof Refusal) return new Refusal(400, message, error.extra);
    throw error;
  }
}

async function checkedCommit(host: Host, user: Principal, source: ParsedUrl): Promise<string> {
  if (!source.commit) throw await withoutCommit(host, user, source);
  const commit = source.commit.toLowerCase();
  const cached = await snapshots.get(host, { sid: rootOf({ ...source, commit }) });
  if (cached?.status === 'fetched') return commit;
  try {
    return await fullCommit(await remoteFor(host, user, source), source);
  } catch (error) {
    // A whole SHA can't be a branch. The fetch asks again, with retries, and judges access again too.
    if (error instanceof Unavailable && isFullCommit(commit)) return commit;
    throw error;
  }
}

/** Reads a source that is only a URL. Any other is returned as it is. */
export async function parsedSource(host: Host, given: SourceInput): Promise<ParsedUrl> {
  if ('sid' in given) return given;
  const { codeHosts, addedChains } = await getFirm(host);
  return parseSourceUrl(given.url, {
    codeHosts,
    addedChains,
    platform: given.platform,
    requireCommit: false,
  });
}

/** The check before use: a contract has a known network and an address, and a repository an existing commit. */
export async function checkSource(host: Host, user: Principal, given: SourceInput): Promise<Source> {
  const source = await parsedSource(host, given);
  const { platform } = source;
  if (isChain(platform) && !(networkOf(source) && isAddress(source.commit)))
    throw invalid(`Invalid ${explorerOf(platform)} URL`);

  const commit = isCodeHost(platform) ? await checkedCommit(host, user, source) : source.commit;
  // What was pasted may hold a password or a tracking query, so the link is made afresh.
  const url = given.url === undefined ? undefined : sourceUrl({ ...source, commit });
  const owner = isChain(platform) && !source.owner ? await presentEdition(host, source) : source.owner;
  const { data, error } = Source.safeParse({ ...given, ...source, owner, commit, url, sid: '' });
  if (error) throw invalid(`The URL is too long for a source: ${error.issues[0]?.message}`);
  // One snapshot gets one id, so that it is fetched once and its findings and copies are recognised.
  return namedAsIn(await sourcesLike(host, data), data);
}

/** A request's sources, ready for a project. Those that it `has` already need no second check. */
async function checkSources(
  host: Host,
  user: Principal,
  given: readonly SourceInput[],
  has: readonly Source[] = [],
): Promise<Source[]> {
  const known = new Set(has.map(rootOf));
  const sources: Source[] = [];
  for (const source of given) {
    const isKnown = 'sid' in source && known.has(rootOf(source));
    sources.push(namedAsIn([...has, ...sources], isKnown ? source : await checkSource(host, user, source)));
  }
  return withSelection(sources);
}

export type Checked<Body> = Omit<Body, 'sources'> & { sources?: Source[] };

/** A request's body with its sources, if it has any, checked. */
export async function withCheckedSources<Body extends { sources?: SourceInput[] }>(
  host: Host,
  user: Principal,
  { sources, ...rest }: Body,
  has?: readonly Source[],
): Promise<Checked<Body>> {
  return { ...rest, ...(sources && { sources: await checkSources(host, user, sources, has) }) };
}
