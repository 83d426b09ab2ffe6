import { remoteOf } from '#functions/integrations/code-hosts/index.ts';
import type { Remote } from '#functions/integrations/code-hosts/remote.ts';
import type { Host } from '#functions/integrations/host.ts';
import { withSources } from '#functions/services/projects/save-engagement.ts';
import { getFirm, users } from '#functions/store/auth.ts';
import { commit, retrying, write } from '#functions/store/commit.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { clearances } from '#functions/store/source-permits.ts';
import { type Holding, holdings, holdingsOf } from '#functions/store/sources.ts';
import { principalOf } from '#shared/domain/people/firm.ts';
import { repositoryId } from '#shared/domain/sources/repository.ts';
import { rootOf, type SourceRef, sourceLabel, withSelection } from '#shared/domain/sources/source.ts';
import { forgetToken, isEntitled, shareServer, tokenOf } from './permits.ts';

/** A fetch has the rights of those who attached its source. The firm's token adds none of its own. */
export async function fetchRights(host: Host, source: SourceRef) {
  const firm = await getFirm(host);
  const { codeHosts = [] } = firm;
  const restricted = new Map<string, SourceRef>();

  const holders = async () =>
    Promise.all(
      (await holdingsOf(host, rootOf(source))).map(async (holding) => {
        const account = await users.get(host, { email: holding.by });
        return { holding, user: account && principalOf(account, firm) };
      }),
    );
  type Holder = Awaited<ReturnType<typeof holders>>[number];

  /** The repository through the token that a holder brought, for it or for the source around it. */
  async function throughOwnToken({ user }: Holder, repository: SourceRef) {
    const forSource = user && shareServer(source, repository) ? await tokenOf(host, user, source) : undefined;
    const token = (user && (await tokenOf(host, user, repository))) ?? forSource;
    const remote = token ? await remoteOf(host, codeHosts, repository, token) : undefined;
    const found = (await remote?.commit(repository.commit)) && (await remote?.describe());
    return remote && found && { remote, ...found };
  }

  const hasRight = async ({ holding: { pid }, user }: Holder, repository: SourceRef) =>
    Boolean(await clearances.get(host, { pid, repository: repositoryId(repository) })) ||
    (user !== undefined && (await isEntitled(host, user, repository)));

  async function reach(repository: SourceRef) {
    const all = await holders();
    for (const holder of all) {
      const reached = await throughOwnToken(holder, repository);
      if (reached) return reached;
    }
    const remote = await remoteOf(host, codeHosts, repository);
    const found = await remote.describe();
    if (!found?.isPrivate) return found && { remote, ...found };
    for (const holder of all) if (await hasRight(holder, repository)) return { remote, ...found };
    return undefined;
  }

  /** Clears a holder's project for all that is private in the source, if it has a right to all of it. */
  async function clear(holder: Holder): Promise<boolean> {
    for (const one of restricted.values())
      if (!(await hasRight(holder, one)) && !(await throughOwnToken(holder, one))) return false;
    const { pid } = holder.holding;
    for (const one of restricted.values())
      await write(host, [clearances.put({ pid, repository: repositoryId(one) })]);
    return true;
  }

  const evict = ({ root, pid, by }: Holding) =>
    retrying(async () => {
      const [before] = await getEngagements(host, [pid]);
      const reason = `${sourceLabel(source)} was removed: it holds private code that ${by} may not attach`;
      const sources = withSelection(before?.sources.filter((own) => rootOf(own) !== root) ?? []);
      const saved = before && (await withSources(host, before, sources, { user: by, reason }));
      await commit(host, [holdings.remove({ root, pid }), ...(saved?.writes ?? [])]);
    });

  return {
    codeHosts,
    /** The root ids of the private repositories that have been opened. */
    restricted: () => [...restricted.keys()],

    /** Undefined when it doesn't exist, or no holder has a right to it. */
    async open(repository: SourceRef): Promise<Remote | undefined> {
      const reached = await reach(repository);
      if (reached?.isPrivate) restricted.set(rootOf(repository), repository);
      return reached?.remote;
    },

    /**
     * Run before the code is stored. What is private in it was unknown when it was attached, and one
     * project's right must not open it to another, so each is cleared for it or loses the source.
     */
    async settleHolders(): Promise<void> {
      if (restricted.size === 0) return;
      const doubtful: Holder[] = [];
      for (const holder of await holders()) if (!(await clear(holder))) doubtful.push(holder);
      // They may see one of the projects that have just been cleared, as whoever forks one does.
      for (const holder of doubtful) if (!(await clear(holder))) await evict(holder.holding);
    },

    async forgetTokens(): Promise<void> {
      for (const { user } of await holders()) if (user) await write(host, [forgetToken(user, source)]);
    },
  };
}

export type FetchRights = Awaited<ReturnType<typeof fetchRights>>;
