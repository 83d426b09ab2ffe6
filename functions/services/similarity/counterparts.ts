import { readCode } from '#functions/engines/similarity/functions.ts';
import { likeness, NEAR, type Print } from '#functions/engines/similarity/minhash.ts';
import type { Host } from '#functions/integrations/host.ts';
import { fetchedFiles, fileIn } from '#functions/services/sources/source-files.ts';
import { codeEntries } from '#functions/store/similarity.ts';
import { holdings } from '#functions/store/sources.ts';
import { invalid, notFound } from '#shared/domain/common/refusal.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { knownSource, rootOf, selectedSources } from '#shared/domain/sources/source.ts';
import { printOf } from './index-code.ts';
import { textsOf } from './read-source.ts';

/** The functions of one of a project's files. A bare path is in its selected source. */
export async function functionsOf(host: Host, project: Project, file: string) {
  const [selected] = selectedSources(project.sources);
  const root = splitFile(file).root ?? (selected && rootOf(selected));
  if (!root) throw invalid('This project has no source');
  if (!(await holdings.get(host, { root, pid: project.pid })))
    throw notFound('This project has no such source');
  const source = splitFile(file).root || !selected ? knownSource(root) : selected;
  const { path } = fileIn(await fetchedFiles(host, source), source, file);
  for await (const { language, text } of textsOf(host, root, (each) => each.path === path))
    return { root, path, functions: readCode(text, language).functions };
  return { root, path, functions: [] };
}

/** A project's indexed functions, those of its newest source first. */
export const indexedFunctions = async (host: Host, pid: string) =>
  (await codeEntries.of(host, pid)).flatMap(({ root: source, files }) =>
    files.flatMap(({ path, functions }) =>
      functions.map((indexed) => {
        const { name, start, end } = indexed;
        return { place: { name, source, path, start, end }, indexed };
      }),
    ),
  );

type Indexed = Awaited<ReturnType<typeof indexedFunctions>>[number];

/** Those of `functions` that are nearly `print`, the closest first. */
export const nearly = <Found extends Indexed>(print: Print, functions: Found[]) =>
  functions
    .map((found) => {
      const theirs = printOf(found.indexed);
      return { ...found, print: theirs, similarity: likeness(print, theirs) };
    })
    .filter(({ similarity }) => similarity >= NEAR)
    .sort((a, b) => b.similarity - a.similarity);
