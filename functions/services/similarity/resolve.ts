import type { Host } from '#functions/integrations/host.ts';
import { getProjects } from '#functions/store/projects.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Copy, CopyCount, SimilarProject } from '#shared/domain/similarity/similarity.ts';

/** The projects that matches may come from. A deleted one waits to be restored or purged. */
export const liveProjects = async (host: Host, pids: Iterable<string>): Promise<Project[]> =>
  (await getProjects(host, [...new Set(pids)])).filter(({ status }) => status !== 'deleted');

async function namesFor(host: Host, viewer: Principal, origins: { pid?: string }[]) {
  const projects = await liveProjects(
    host,
    origins.flatMap(({ pid }) => pid ?? []),
  );
  return new Map(projects.map((project) => [project.pid, may(viewer, 'view', project) && project.name]));
}

// Of a project that the viewer can't open, these keep only the fields named here: all are about the viewer's code.

export async function resolveCopies(
  host: Host,
  viewer: Principal,
  counts: CopyCount[],
): Promise<CopyCount[]> {
  const names = await namesFor(
    host,
    viewer,
    counts.flatMap(({ copies }) => copies),
  );
  function resolve(copy: Copy): Copy {
    if (copy.kind === 'library') return copy;
    const { kind, lines, renamed, ranges, pid = '' } = copy;
    const name = names.get(pid);
    return name ? { ...copy, name } : { kind, lines, renamed, ranges };
  }
  return counts.map((count) => ({ ...count, copies: count.copies.map(resolve) }));
}

const nameless = ({ kind, similarity, contracts }: SimilarProject): SimilarProject => ({
  kind,
  similarity,
  contracts: contracts.map(({ name, file, similarity, functions }) => ({
    name,
    file,
    similarity,
    functions: functions.map(({ name, file, start, end, similarity, flaw }) => ({
      name,
      file,
      start,
      end,
      similarity,
      flaw,
    })),
  })),
});

export async function resolveProjects(host: Host, viewer: Principal, similar: SimilarProject[]) {
  const names = await namesFor(host, viewer, similar);
  return similar.flatMap((project): SimilarProject[] => {
    if (project.kind === 'library') return [project];
    const name = names.get(project.pid ?? '');
    return name === undefined ? [] : [name ? { ...project, name } : nameless(project)];
  });
}
