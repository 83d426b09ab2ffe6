import { createHash } from 'node:crypto';
import {
  type CompiledContract,
  type CompiledFunction,
  percent,
  type SimilarProject,
} from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { overlaps } from './functions.ts';
import { flawIn, MIN_OPS, printOfOps } from './instructions.ts';
import { likeness, NEAR } from './minhash.ts';
import { type Candidate, functionMatch, type Printed, type PrintedContract } from './rank.ts';

/** A function through which a project was hacked, and the lines at fault. */
export interface Flaw {
  contract: string;
  compiled: CompiledFunction;
  ranges: LineRange[];
}

/** The functions, each once, in which `rangesIn` finds lines at fault. One too short to recognise is none. */
export function flawsOf(
  contracts: readonly CompiledContract[],
  rangesIn: (compiled: CompiledFunction, contract: string) => LineRange[],
): Flaw[] {
  const flaws = contracts.flatMap(({ name: contract, functions }) =>
    functions.flatMap((compiled) => {
      const ranges = rangesIn(compiled, contract).filter((range) => overlaps(range, compiled));
      return ranges.length > 0 && compiled.ops.length >= MIN_OPS ? { contract, compiled, ranges } : [];
    }),
  );
  return [
    ...new Map(
      flaws.map((flaw) => [`${flaw.compiled.file} ${flaw.compiled.name} ${flaw.compiled.start}`, flaw]),
    ).values(),
  ];
}

export interface Hit {
  contract: PrintedContract;
  own: Printed & { file: string };
  flaw: Flaw;
  similarity: number;
  isGuarded: boolean;
}

/** The functions that resemble a flawed one, and have its flaw too. */
export function flawsAmong(contracts: PrintedContract[], flaws: Flaw[]): Hit[] {
  return flaws.flatMap((flaw) => {
    const print = printOfOps(flaw.compiled);
    const seen = new Set<string>();
    return contracts.flatMap((contract) =>
      contract.functions.flatMap(({ file, ...own }) => {
        const similarity = likeness(own, print);
        const place = `${file} ${own.name} ${own.start}`;
        if (file === undefined || similarity < NEAR || seen.has(place)) return [];
        seen.add(place);
        const verdict = flawIn(own, flaw.compiled, flaw.ranges);
        return verdict
          ? { contract, own: { ...own, file }, flaw, similarity, isGuarded: verdict === 'guarded' }
          : [];
      }),
    );
  });
}

/** Marks the hits in a match. One function is enough for a match, even where the contracts differ otherwise. */
export function withFlaws(similar: SimilarProject | undefined, candidate: Candidate, hits: Hit[]) {
  if (hits.length === 0) return similar;
  const project = structuredClone(similar) ?? { ...candidate.origin, similarity: 0, contracts: [] };
  for (const {
    contract: { name, file },
    own,
    flaw,
    similarity,
  } of hits) {
    const listed = project.contracts.find((each) => each.name === name && each.file === file);
    const contract = listed ?? { name, file, similarity: 0, match: flaw.contract, functions: [] };
    contract.functions = [
      ...functionMatch(own, candidate.placeOf(flaw.compiled), similarity).map((each) => ({
        ...each,
        flaw: true,
      })),
      ...contract.functions.filter((each) => each.file !== own.file || each.start !== own.start),
    ];
    project.contracts = [contract, ...project.contracts.filter((each) => each !== contract)];
  }
  return project;
}

/** Whoever reads this project may not be able to open the hacked one, so nothing of that one is in the text. */
export function flawFinding({ own, similarity, isGuarded }: Hit): ToolFinding {
  const { name, file, start, end, key } = own;
  const likeness =
    similarity === 1
      ? 'compiles to the same code as'
      : `compiles to code that is ${percent(similarity)} like that of`;
  return {
    rule: 'hacked-code',
    // The index records where a hacked project's flaw is, and not its class.
    weakness: 'design',
    swc: [],
    fingerprint: createHash('sha256')
      .update(JSON.stringify([splitFile(file).path, name, key]))
      .digest('hex')
      .slice(0, 32),
    title: `\`${name}\` has the flawed code of a hacked project`,
    severity: 'major',
    confidence: isGuarded ? 'low' : similarity === 1 ? 'high' : 'medium',
    category: ['logical-issue'],
    locations: [{ file, start: { line: start }, end: { line: end } }],
    description: [
      `\`${name}\` ${likeness} a function through which another project was hacked, and it takes the same steps that were at fault there.`,
      isGuarded ? 'It makes a check that the hacked function lacks, which may be a fix.' : [],
    ]
      .flat()
      .join(' '),
    recommendation:
      'Work out whether the same attack applies here, and if so rewrite the function before it holds any funds.',
  };
}
