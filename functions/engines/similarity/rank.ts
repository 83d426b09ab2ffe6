import type {
  CompiledContract,
  CompiledFunction,
  ContractMatch,
  FunctionMatch,
  SimilarProject,
} from '#shared/domain/similarity/similarity.ts';
import { MIN_OPS, printOfOps } from './instructions.ts';
import { likeness, NEAR, type Print, signatureOf } from './minhash.ts';

export type Printed = CompiledFunction & Print & { bands: string[] };

export interface PrintedContract extends CompiledContract {
  functions: Printed[];
}

/** Contracts with the prints of those functions that are long enough to tell anything. */
export function printed(contracts: readonly CompiledContract[]): PrintedContract[] {
  // An inherited function comes again in every heir.
  const known = new Map<string, Print & { bands: string[] }>();
  return contracts.map((contract) => ({
    ...contract,
    functions: contract.functions.flatMap((compiled) => {
      if (compiled.ops.length < MIN_OPS) return [];
      const id = compiled.ops.join();
      let print = known.get(id);
      if (!print) {
        const made = printOfOps(compiled);
        print = { ...made, bands: signatureOf(made.shingles).bands };
        known.set(id, print);
      }
      return { ...compiled, ...print };
    }),
  }));
}

/** A library or a project to compare with. */
export interface Candidate {
  origin: Pick<SimilarProject, 'kind' | 'name' | 'version' | 'pid'>;
  contracts: PrintedContract[];
  /** Where one of its functions can be read, if anywhere. */
  placeOf(compiled: CompiledFunction): FunctionMatch['match'];
}

/** Below this, two contracts share no more than an `Ownable`. */
const MIN_SIMILARITY = 0.25;
/** Within contracts that are alike, a function still counts when it has been half rewritten. */
const RELATED = 0.55;
const MAX_RIVALS = 12;
export const MAX_PROJECTS = 10;

const sizeOf = ({ functions }: PrintedContract) => functions.reduce((sum, { ops }) => sum + ops.length, 0);

/** Pairs the functions of two contracts, the closest first. Code that either has alone lowers the similarity. */
function compare(ours: PrintedContract, theirs: PrintedContract) {
  const possible = ours.functions
    .flatMap((own) => theirs.functions.map((other) => ({ own, other, similarity: likeness(own, other) })))
    .filter(({ similarity }) => similarity >= RELATED)
    .sort((a, b) => b.similarity - a.similarity);
  const taken = new Set<Printed>();
  const pairs = possible.filter(
    ({ own, other }) => !taken.has(own) && !taken.has(other) && taken.add(own).add(other),
  );
  const shared = pairs.reduce(
    (sum, { own, other, similarity }) => sum + similarity * (own.ops.length + other.ops.length),
    0,
  );
  return { theirs, pairs, similarity: Math.min(shared / (sizeOf(ours) + sizeOf(theirs)), 1) };
}

function matchesWith(contracts: PrintedContract[], candidate: Candidate) {
  const buckets = new Map<string, Set<PrintedContract>>();
  for (const contract of candidate.contracts)
    for (const band of contract.functions.flatMap(({ bands }) => bands))
      buckets.set(band, (buckets.get(band) ?? new Set()).add(contract));

  return contracts.flatMap((ours) => {
    const votes = new Map<PrintedContract, number>();
    for (const { bands, ops } of ours.functions)
      for (const rival of bands.flatMap((band) => [...(buckets.get(band) ?? [])]))
        votes.set(rival, (votes.get(rival) ?? 0) + ops.length);
    const [best] = [...votes]
      .map(([rival, count]) => ({ rival, share: count / (sizeOf(ours) + sizeOf(rival)) }))
      .sort((a, b) => b.share - a.share)
      .slice(0, MAX_RIVALS)
      .map(({ rival }) => compare(ours, rival))
      .sort((a, b) => b.similarity - a.similarity);
    const counts = best && best.similarity >= MIN_SIMILARITY && (best.pairs[0]?.similarity ?? 0) >= NEAR;
    return counts ? { ours, ...best } : [];
  });
}

export const functionMatch = (own: Printed, match: FunctionMatch['match'], similarity: number) =>
  own.file === undefined
    ? []
    : [{ name: own.name, file: own.file, start: own.start, end: own.end, similarity, match }];

/** The candidates that resemble some contracts. Each one's similarity is over all of them, weighted by size. */
export function similarAmong(contracts: PrintedContract[], candidates: Candidate[]): SimilarProject[] {
  const total = contracts.reduce((sum, contract) => sum + sizeOf(contract), 0);
  return candidates.flatMap((candidate) => {
    const matches = matchesWith(contracts, candidate).map((match) => ({
      ...match,
      weight: match.similarity * sizeOf(match.ours),
    }));
    if (matches.length === 0) return [];
    return {
      ...candidate.origin,
      similarity: Math.min(matches.reduce((sum, { weight }) => sum + weight, 0) / total, 1),
      contracts: matches
        .sort((a, b) => b.weight - a.weight)
        .map(
          ({ ours, theirs, similarity, pairs }): ContractMatch => ({
            name: ours.name,
            file: ours.file,
            similarity,
            match: theirs.name,
            functions: pairs
              .sort((a, b) => b.own.ops.length - a.own.ops.length)
              .flatMap((pair) => functionMatch(pair.own, candidate.placeOf(pair.other), pair.similarity)),
          }),
        ),
    };
  });
}

const hasFlaw = ({ contracts }: SimilarProject) =>
  contracts.some(({ functions }) => functions.some(({ flaw }) => flaw));

/** The closest first. One whose flaw was found stays on the list, however little else it shares. */
export const ranked = (projects: SimilarProject[]) =>
  projects
    .toSorted((a, b) => b.similarity - a.similarity)
    .filter((project, place) => place < MAX_PROJECTS || hasFlaw(project));
