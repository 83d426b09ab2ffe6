import type { Host } from '#functions/integrations/host.ts';
import { holdSources } from '#functions/services/sources/attach-sources.ts';
import { checkSource, parsedSource, remoteFor } from '#functions/services/sources/fetching/check-source.ts';
import { CommitOffer } from '#shared/contracts/fetching.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { isCodeHost } from '#shared/domain/sources/repository.ts';
import { namedAsIn, type Source, withSelection } from '#shared/domain/sources/source.ts';
import { sourceUrl } from '#shared/domain/sources/source-url.ts';

interface Reading {
  url: string;
  source?: Source;
  problem?: string;
}

/** Clients send a repository or a branch more often than a commit. A quote takes the newest commit of it. */
async function pinned(host: Host, user: Principal, url: string): Promise<Source> {
  const parsed = await parsedSource(host, { url });
  // Asked here, because `checkSource` answers a bare repository with the URL's format, whatever went wrong.
  const isBare = isCodeHost(parsed.platform) && !parsed.commit;
  const head = isBare ? await (await remoteFor(host, user, parsed)).commit('HEAD') : undefined;
  try {
    return await checkSource(host, user, {
      url: (head && sourceUrl({ ...parsed, commit: head.sha })) ?? url,
    });
  } catch (error) {
    const offer = error instanceof Refusal ? CommitOffer.safeParse(error.extra).data : undefined;
    if (!offer) throw error;
    return checkSource(host, user, { url: offer.url });
  }
}

/** Reads the links that are new to a quote. One that gives no code is no reason to turn a request down. */
export function readLinks(host: Host, user: Principal, quote: Quote, links: Quote['repository'] = []) {
  const known = new Set(quote.intake.map(({ url }) => url));
  async function read(url: string): Promise<Reading> {
    try {
      const source = { ...(await pinned(host, user, url)), selected: true };
      // Tried here, so that private code that is not theirs to attach fails this link alone.
      await holdSources(host, user, quote, { ...quote, sources: [source] });
      return { url, source };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { url, problem: error.message };
    }
  }
  return Promise.all([...new Set(links.map(({ url }) => url))].filter((url) => !known.has(url)).map(read));
}

/** The quote with the sources of its new links, and without those of links that it has lost. */
export function withIntake(quote: Quote, readings: readonly Reading[]): Quote {
  const isLinked = ({ url }: { url: string }) => quote.repository.some((link) => link.url === url);
  const kept = quote.intake.filter(isLinked);
  const fresh: Reading[] = [];
  const known = [...quote.sources];
  for (const reading of readings) {
    if (!isLinked(reading) || kept.some(({ url }) => url === reading.url)) continue;
    const source = reading.source && namedAsIn(known, reading.source);
    if (source) known.push(source);
    fresh.push({ ...reading, source });
  }
  const isOrphan = ({ sid }: Source) =>
    quote.intake.some((entry) => entry.sid === sid) && !kept.some((entry) => entry.sid === sid);
  return {
    ...quote,
    intake: [...kept, ...fresh.map(({ url, source, problem }) => ({ url, sid: source?.sid, problem }))],
    sources: withSelection([
      ...quote.sources.filter((source) => !isOrphan(source)),
      ...fresh.flatMap(({ source }) => source ?? []),
    ]),
  };
}
