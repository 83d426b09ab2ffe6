import { flawFinding, flawsAmong, withFlaws } from '#functions/engines/similarity/flaws.ts';
import { printOfOps } from '#functions/engines/similarity/instructions.ts';
import {
  type Candidate,
  type PrintedContract,
  printed,
  ranked,
  similarAmong,
} from '#functions/engines/similarity/rank.ts';
import type { Host } from '#functions/integrations/host.ts';
import { type BytecodeEntry, bytecodeEntries, hackedEntries } from '#functions/store/similarity.ts';
import type {
  CompiledContract,
  CompiledFunction,
  SimilarProject,
} from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { holdersOf, joinIndex, postingsOf, shelves } from './membership.ts';
import { liveProjects } from './resolve.ts';

const MAX_CANDIDATES = 20;
/** A project's later commits are much like its earlier ones. */
const ENTRIES_COMPARED = 3;

/** The functions that a source itself holds, each once. What it imports from npm, every project has. */
const ownFunctions = (contracts: PrintedContract[]) => [
  ...new Map(
    contracts
      .flatMap(({ functions }) => functions)
      .flatMap((each) => (each.file ? [[each.key, each] as const] : [])),
  ).values(),
];

function placeOf({ name, file, start, end }: CompiledFunction) {
  if (file === undefined) return undefined;
  const { root: source, path } = splitFile(file);
  return { name, source, path, start, end };
}

async function likelyProjects(host: Host, pid: string, contracts: PrintedContract[]): Promise<string[]> {
  const functions = ownFunctions(contracts);
  const votes = new Map<string, number>();
  (await holdersOf(host, shelves.bytecode, functions)).forEach((pids, index) => {
    for (const holder of pids)
      votes.set(holder, (votes.get(holder) ?? 0) + (functions[index]?.ops.length ?? 0));
  });
  votes.delete(pid);
  const closest = [...votes].sort((a, b) => b[1] - a[1]).slice(0, MAX_CANDIDATES);
  const hacked = (await holdersOf(host, shelves.flaws, functions)).flatMap((pids) => [...pids]);
  const live = await liveProjects(host, [...closest.map(([holder]) => holder), ...hacked]);
  return live.map((project) => project.pid).filter((other) => other !== pid);
}

/** Adds the firm's projects to the libraries that the runner compared, and finds the hacked ones' flaws. */
export async function matchBytecode(
  host: Host,
  pid: string,
  given: CompiledContract[],
  libraries: SimilarProject[],
) {
  const contracts = printed(given);
  const projects = await Promise.all(
    (await likelyProjects(host, pid, contracts)).map(async (other) => {
      const [hacked, past] = await Promise.all([
        hackedEntries.of(host, other),
        bytecodeEntries.of(host, other),
      ]);
      const entries = hacked.length > 0 ? hacked : past.slice(0, ENTRIES_COMPARED);
      const candidate: Candidate = {
        origin: { kind: hacked.length > 0 ? 'hacked' : 'project', pid: other },
        contracts: printed(entries.flatMap((entry) => entry.contracts)),
        placeOf,
      };
      const hits = flawsAmong(
        contracts,
        hacked.flatMap(({ flaws }) => flaws),
      );
      return { hits, similar: withFlaws(similarAmong(contracts, [candidate])[0], candidate, hits) };
    }),
  );
  // A function that has the flaw of several hacked projects is one finding, on the closest.
  const hits = projects.flatMap((project) => project.hits).sort((a, b) => a.similarity - b.similarity);
  const findings = new Map(hits.map(flawFinding).map((finding) => [finding.fingerprint, finding]));
  return {
    findings: [...findings.values()],
    similarProjects: ranked([...libraries, ...projects.flatMap(({ similar }) => similar ?? [])]),
  };
}

/** Adds a project's bytecode to the index. Another run on the same sources replaces it. */
export function indexBytecode(host: Host, entry: BytecodeEntry): Promise<void> {
  const { pid, contracts, flaws } = entry;
  const postings = [
    ...postingsOf(shelves.bytecode, pid, ownFunctions(printed(contracts))),
    ...postingsOf(
      shelves.flaws,
      pid,
      flaws.map(({ compiled }) => printOfOps(compiled)),
    ),
  ];
  return joinIndex(host, pid, postings, (flaws.length > 0 ? hackedEntries : bytecodeEntries).put(entry));
}
