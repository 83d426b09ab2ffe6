import { setImmediate as breathe } from 'node:timers/promises';
import { type Original, withoutCopies } from '#functions/engines/similarity/copy-count.ts';
import { Corpus } from '#functions/engines/similarity/corpus.ts';
import { tokenise } from '#functions/engines/similarity/tokens.ts';
import type { Host } from '#functions/integrations/host.ts';
import { allOf } from '#functions/store/entity.ts';
import { lookUp } from '#functions/store/postings.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { codeEntries, type IndexedFile } from '#functions/store/similarity.ts';
import { holdingsAcross } from '#functions/store/sources.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { type Engagement, idOf, isQuote } from '#shared/domain/projects/engagement.ts';
import type { CopyCount, FileMarks } from '#shared/domain/similarity/similarity.ts';
import { fileId, splitFile } from '#shared/domain/sources/location.ts';
import { parseSourceUrl } from '#shared/domain/sources/source-url.ts';
import { textsOf } from './read-source.ts';
import { liveProjects } from './resolve.ts';

const MAX_PROJECTS = 20;
/** Of the projects that share most, this many are read to see which are earlier. */
const MAX_CONSIDERED = 300;

/** A base project is typed in: a project's name, abbreviation or pid, or the address of its repository. */
async function pidsNamed(host: Host, base: string): Promise<string[]> {
  const named = await allOf(projectsOn(host, [lists.name(base), lists.abbreviation(base)]));
  if (named.length > 0) return named.map(({ pid }) => pid);
  try {
    const holdings = await holdingsAcross(host, parseSourceUrl(base, { requireCommit: false }));
    return holdings.map(({ pid }) => pid);
  } catch (error) {
    if (error instanceof Refusal) return [base];
    throw error;
  }
}

/** The earlier projects that between them hold most of these marks. */
async function likelyOrigins(host: Host, engagement: Engagement, marks: Set<string>): Promise<string[]> {
  const held = new Map<string, string[]>();
  for (const [mark, pids] of await lookUp(host, marks))
    for (const pid of pids) if (!held.get(pid)?.push(mark)) held.set(pid, [mark]);
  const marksOf = (pid: string) => held.get(pid) ?? [];
  const sharing = [...held.keys()].sort((a, b) => marksOf(b).length - marksOf(a).length);
  // Whatever the firm has seen is earlier than a quote, even one that has waited for months.
  const earlier = (await liveProjects(host, sharing.slice(0, MAX_CONSIDERED)))
    .filter(
      ({ pid, created }) =>
        pid !== idOf(engagement) && (isQuote(engagement) || created <= engagement.created),
    )
    .sort((a, b) => marksOf(b.pid).length - marksOf(a.pid).length || a.created - b.created);

  const unexplained = new Set(marks);
  const explainsMore = (pid: string) => marksOf(pid).filter((mark) => unexplained.delete(mark)).length > 0;
  return earlier
    .map(({ pid }) => pid)
    .filter(explainsMore)
    .slice(0, MAX_PROJECTS);
}

/** Base projects are compared whole. Of the others, only the files that share a mark. */
async function corpusFor(host: Host, engagement: Engagement, marks: Set<string>) {
  const named = isQuote(engagement) ? engagement.bases.map(({ base }) => pidsNamed(host, base)) : [];
  const bases = (await liveProjects(host, (await Promise.all(named)).flat()))
    .slice(0, MAX_PROJECTS)
    .map(({ pid }) => pid);
  const shares = (file: IndexedFile) =>
    file.marks.some((mark) => marks.has(mark)) || file.functions.some(({ key }) => marks.has(key));

  const pids = new Set([...bases, ...(await likelyOrigins(host, engagement, marks))]);
  const corpus = new Corpus<Original>();
  const read = new Set<string>();
  for (const pid of pids) {
    for (const { root, files } of await codeEntries.of(host, pid)) {
      const paths = new Set(
        files.filter((file) => bases.includes(pid) || shares(file)).map(({ path }) => path),
      );
      const texts = textsOf(
        host,
        root,
        ({ path, sha256 }) => paths.has(path) && read.size < read.add(sha256).size,
      );
      for await (const { path, language, text } of texts) {
        corpus.add({
          codes: tokenise(text, language).codes,
          from: { kind: 'project', pid, source: root, path },
        });
        await breathe();
      }
    }
  }
  return read.size > 0 ? corpus : undefined;
}

/** Takes off the lines that earlier projects hold. The marks only find them; the code itself is then compared. */
export async function withoutEarlier(
  host: Host,
  engagement: Engagement,
  roots: string[],
  counts: CopyCount[],
  lookups: FileMarks[],
): Promise<CopyCount[]> {
  const corpus = await corpusFor(host, engagement, new Set(lookups.flatMap(({ marks }) => marks)));
  if (!corpus) return counts;
  const byFile = new Map(counts.map((count) => [count.file, count]));
  for (const root of new Set(roots)) {
    const open = new Set(
      counts
        .filter((count) => count.new > 0 && count.file.startsWith(`${root}/`))
        .map(({ file }) => splitFile(file).path),
    );
    for await (const { path, language, text } of textsOf(host, root, (file) => open.has(file.path))) {
      const count = byFile.get(fileId(root, path));
      if (count) byFile.set(count.file, withoutCopies(count, tokenise(text, language), corpus));
      await breathe();
    }
  }
  return [...byFile.values()];
}
