import { z } from 'zod';
import { flawsOf } from '#functions/engines/similarity/flaws.ts';
import type { Host } from '#functions/integrations/host.ts';
import { indexBytecode, matchBytecode } from '#functions/services/similarity/bytecode-matches.ts';
import { withoutEarlier } from '#functions/services/similarity/earlier-copies.ts';
import { flawLocations, rangeOf } from '#functions/services/similarity/incident-flaw.ts';
import { resolveCopies, resolveProjects } from '#functions/services/similarity/resolve.ts';
import { getEngagement } from '#functions/store/engagements.ts';
import { getProject } from '#functions/store/projects.ts';
import { describeIssues } from '#shared/domain/common/issues.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { CompiledContract, FileMarks, type SimilarProject } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import type { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import type { CheckHooks } from './hooks.ts';

function lookupsIn<Item>({ lookups = [] }: CheckOutput, schema: z.ZodType<Item>): Item[] {
  const { data, error } = z.array(schema).safeParse(lookups);
  if (error) throw invalid(`The runner's fingerprints are malformed. ${describeIssues(error.issues)}`);
  return data;
}

export const cloc2Hooks: CheckHooks = {
  complete: async (host, { pid, sources }, output) => ({
    ...output,
    cloc2: await withoutEarlier(
      host,
      await getEngagement(host, pid),
      sources.map(rootOf),
      output.cloc2 ?? [],
      lookupsIn(output, FileMarks),
    ),
  }),
  present: async (host, viewer, output) => ({
    ...output,
    cloc2: await resolveCopies(host, viewer, output.cloc2 ?? []),
  }),
};

const entryOf = ({ pid, sources, created }: Task, contracts: CompiledContract[]) => ({
  pid,
  sid: sources.map(({ sid }) => sid).join('\n'),
  contracts,
  created,
});

const present: CheckHooks['present'] = async (host, viewer, output) => ({
  ...output,
  similarProjects: await resolveProjects(host, viewer, output.similarProjects ?? []),
});

export const assaysecHooks: CheckHooks = {
  async complete(host, { pid }, output) {
    const libraries = (output.similarProjects ?? []).filter(({ kind }) => kind === 'library');
    return { ...output, ...(await matchBytecode(host, pid, lookupsIn(output, CompiledContract), libraries)) };
  },
  async store(host, task, output) {
    const contracts = lookupsIn(output, CompiledContract);
    if (!task.qid && contracts.length > 0 && (await getProject(host, task.pid)).kind === 'project')
      await indexBytecode(host, { ...entryOf(task, contracts), flaws: [] });
    return [];
  },
  present,
};

async function flawsToImport(host: Host, { pid, qid, env }: Task, contracts: CompiledContract[]) {
  if (qid) throw invalid("A quote's code can't join the index. Import it from an incident or a project");
  const { CONTRACT, FUNCTION } = env;
  if (FUNCTION) {
    const named = flawsOf(contracts, (compiled, contract) => {
      const isIn = contract === CONTRACT || compiled.name.startsWith(`${CONTRACT}.`);
      return isIn && compiled.name.split('.').at(-1) === FUNCTION.replace(/\(.*/, '') ? [compiled] : [];
    });
    if (named.length > 0) return named;
    throw invalid(`The bytecode has no function ${CONTRACT}.${FUNCTION} that is long enough to recognise`);
  }
  const project = await getProject(host, pid);
  if (!project.incidentFid)
    throw invalid("Say where the flaw is: give CONTRACT and FUNCTION, or choose the incident's main finding");
  const locations = await flawLocations(host, project);
  const located = flawsOf(contracts, ({ file = '' }) =>
    locations.filter((at) => at.file === file || at.file === splitFile(file).path).map(rangeOf),
  );
  if (located.length > 0) return located;
  throw invalid(
    "The main finding's lines are in no function of this bytecode that is long enough to recognise",
  );
}

export const importHooks: CheckHooks = {
  async complete(host, task, output) {
    const contracts = lookupsIn(output, CompiledContract);
    const flaws = await flawsToImport(host, task, contracts);
    await indexBytecode(host, { ...entryOf(task, contracts), flaws });
    // Its result is what the index now holds as flawed.
    const imported: SimilarProject = {
      kind: 'hacked',
      pid: task.pid,
      similarity: 1,
      contracts: flaws.map(({ contract, compiled: { name, file = '', start, end } }) => ({
        name: contract,
        file,
        similarity: 1,
        functions: file ? [{ name, file, start, end, similarity: 1, flaw: true }] : [],
      })),
    };
    return { ...output, similarProjects: [imported] };
  },
  present,
};
