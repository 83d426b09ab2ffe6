import type { Host } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { sessionWith } from '#functions/services/auth/credentials.ts';
import { credentials, getFirm, users } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { type Watcher, watchers, watchersOf } from '#functions/store/live.ts';
import type { News } from '#shared/contracts/live.ts';
import { forbidden, notFound, Refusal } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';

/** Tells a browser why it may not watch, and hangs up. */
export async function refuse(host: Host, connection: string, { status, message }: Refusal): Promise<void> {
  const news: News = { type: 'refused', status, reason: message };
  await host.sockets.post(connection, JSON.stringify(news));
  await host.sockets.close(connection);
}

/** Reads what it takes to judge these watchers as a call of theirs would be judged now. */
async function judgeOf(host: Host, pid: string, audience: Watcher[], known?: Engagement) {
  const [tokens, people, firm, [engagement]] = await Promise.all([
    credentials.getMany(
      host,
      audience.map(({ email, credential }) => ({ email, id: credential })),
    ),
    users.getMany(host, audience),
    getFirm(host),
    known ? [known] : getEngagements(host, [pid]),
  ]);
  return ({ email, credential }: Watcher): Refusal | undefined => {
    const session = sessionWith(
      host,
      tokens.find((token) => token.email === email && token.id === credential),
      people.find((person) => person.email === email),
      firm,
    );
    if (session instanceof Refusal) return session;
    if (!engagement) return notFound('There is no such project or quote');
    return may(session.user, 'view', engagement) ? undefined : forbidden('You may no longer open this');
  };
}

/**
 * Sends news to those of `audience` who may still see the project, and drops the rest. Says whether it dropped any.
 * A browser that misses something catches up at its next heartbeat, so a failed post fails nothing.
 */
async function post(host: Host, pid: string, audience: Watcher[], news: News, known?: Engagement) {
  if (audience.length === 0) return false;
  const refusalOf = await judgeOf(host, pid, audience, known);
  const text = JSON.stringify(news);
  async function stays(watcher: Watcher): Promise<boolean> {
    if (watcher.expires < Date.now()) return host.sockets.close(watcher.connection).then(() => false);
    const refusal = refusalOf(watcher);
    if (!refusal) return host.sockets.post(watcher.connection, text);
    await refuse(host, watcher.connection, refusal);
    return false;
  }
  const dropped = await Promise.all(
    audience.map(async (watcher) => {
      const isKept = await stays(watcher).catch((error: unknown) => {
        logger.warn('A browser was not told', { error });
        return true;
      });
      if (!isKept) await write(host, [watchers.remove(watcher)]);
      return !isKept;
    }),
  );
  return dropped.includes(true);
}

/** Enough to fit a frame. */
const MAX_VISITORS = 60;

/** Tells everyone, or only one connection, who is where. */
export async function tellPresence(host: Host, pid: string, only?: string): Promise<void> {
  const all = await watchersOf(host, pid);
  const visitors = all.slice(0, MAX_VISITORS).map(({ tab, email, place }) => ({ tab, email, place }));
  const audience = all.filter(
    ({ connection, expires }) => !only || connection === only || expires < Date.now(),
  );
  if (await post(host, pid, audience, { type: 'present', visitors })) await tellPresence(host, pid);
}

/** Tells those who have the project or quote open. Give `engagement` if it has just been read. */
export async function tell(
  host: Host,
  pid: string,
  news: News,
  { to = () => true, engagement }: { to?: (watcher: Watcher) => boolean; engagement?: Engagement } = {},
): Promise<void> {
  const audience = (await watchersOf(host, pid)).filter(to);
  if (await post(host, pid, audience, news, engagement)) await tellPresence(host, pid);
}
