import type { Host } from '#functions/integrations/host.ts';
import type { Principal } from '#shared/domain/people.ts';
import { PRESET_PID, type Project, peopleOf } from '#shared/domain/project.ts';
import { inChunks } from './chunks.ts';
import type { Write } from './commit.ts';
import { type Entry, entity, type Listing } from './entity.ts';
import { exists, getProjects } from './projects.ts';
import { hashOf, sortable } from './rows.ts';

/**
 * A project's place on a named list. Pointers are rows of the table, not of an index, and commit with the
 * project, so a list is never behind. They only say where to look: access is judged on the project itself.
 */
interface Pointer {
  list: string;
  created: number;
  pid: string;
}

const pointers = entity<Pointer, keyof Pointer>({
  table: 'projects',
  key: ({ list, created, pid }) => ({ pk: `list#${list}`, sk: `${sortable(created)}#${pid}` }),
});

export const lists = {
  all: 'all',
  templates: 'templates',
  /** By local part, so that the list outlives a change of company domains. */
  person: (email: string) => `person#${email.split('@')[0]}`,
  unit: (name: string) => `unit#${hashOf(name)}`,
  name: (name: string) => `name#${hashOf(name.toLowerCase())}`,
  abbreviation: (abbreviation: string) => `abbreviation#${hashOf(abbreviation.toLowerCase())}`,
};

function pointersOf(project: Project | undefined): Pointer[] {
  if (!exists(project) || project.pid === PRESET_PID) return [];
  const { pid, created, name, abbreviation } = project;
  const audience =
    project.kind === 'template'
      ? [lists.templates]
      : [...peopleOf(project).map(lists.person), ...project.bu.map(lists.unit)];
  const names = [lists.name(name), ...(abbreviation ? [lists.abbreviation(abbreviation)] : [])];
  return [...new Set([lists.all, ...audience, ...names])].map((list) => ({ list, created, pid }));
}

/** Puts the project on the lists that it has joined, and takes it off those that it has left. */
export function relist(before: Project | undefined, after: Project): Write[] {
  const [old, current] = [pointersOf(before), pointersOf(after)];
  const notIn = (others: Pointer[]) => (pointer: Pointer) =>
    !others.some(({ list, created }) => list === pointer.list && created === pointer.created);
  return [
    ...old.filter(notIn(current)).map(pointers.remove),
    ...current.filter(notIn(old)).map(pointers.put),
  ];
}

/** The lists that between them hold every project that `user` may see. */
export const listsFor = (user: Principal): string[] =>
  user.superadmin
    ? [lists.all]
    : [lists.person(user.email), lists.templates, ...[...user.leadOf, ...user.headOf].map(lists.unit)];

/** Merges descending sequences into one, without repeats. */
async function* merged<T>(sequences: AsyncIterable<Entry<T>>[]): AsyncGenerator<Entry<T>> {
  const advance = async (rest: AsyncIterator<Entry<T>>) => {
    const next = await rest.next();
    return next.done ? [] : [{ entry: next.value, rest }];
  };
  let heads = (
    await Promise.all(sequences.map((sequence) => advance(sequence[Symbol.asyncIterator]())))
  ).flat();
  while (heads.length > 0) {
    const { entry } = heads.reduce((newest, head) =>
      head.entry.position > newest.entry.position ? head : newest,
    );
    yield entry;
    const moved = heads.map((head) => (head.entry.position === entry.position ? advance(head.rest) : [head]));
    heads = (await Promise.all(moved)).flat();
  }
}

/** The projects on any of the named lists, newest first. */
export const projectsOn = (host: Host, names: readonly string[]): Listing<Project> =>
  async function* (window) {
    const sequences = names.map((name) =>
      pointers.list(host, { pk: `list#${name}`, descending: true })(window),
    );
    for await (const chunk of inChunks(merged(sequences), Math.min((window?.expected ?? 100) + 1, 100))) {
      const found = await getProjects(
        host,
        chunk.map(({ record }) => record.pid),
      );
      for (const { record: pointer, position } of chunk) {
        const record = found.find(({ pid }) => pid === pointer.pid);
        if (record) yield { record, position, size: Buffer.byteLength(JSON.stringify(record)) };
      }
    }
  };
