import semver from 'semver';
import { groupBy } from '#shared/domain/common/figures.ts';
import type { Standing, Verdict } from '#shared/domain/deployed/deployed.ts';
import type { Part } from './parts.ts';

export interface AuditedPart extends Part {
  /** The root id of its source. */
  source: string;
  inScope: boolean;
}

/** The verified code at one address. */
export interface Deployed {
  address: string;
  /** Whether it passes its calls on to another. */
  isProxy: boolean;
  /** Whether it is only here because another is linked with it. */
  isLibrary?: boolean;
  /** What could not be established about the code that runs for it. */
  doubts?: string[];
  name?: string;
  compiler?: string;
  parts: Part[];
}

export interface Match {
  part: Part;
  standing: Standing;
  audited?: AuditedPart;
  library?: string;
  note?: string;
}

/** The release of a known library that has a part with this print. */
export type LibraryOf = (print: string) => Promise<string | undefined>;

/** The share of lines above which a contract of another name is taken for a renamed one. */
const RENAMED = 0.6;
const TEST_CODE = /(^|\/)(tests?|mocks?|scripts?)\//i;

const linesOf = ({ text }: Part) => new Set(text.split('\n').map((line) => line.replace(/\s+/g, '')));

function closest(part: Part, candidates: AuditedPart[], least = 0): AuditedPart | undefined {
  const ours = linesOf(part);
  const scored = candidates.map((candidate) => {
    const theirs = linesOf(candidate);
    const shared = [...theirs].filter((line) => ours.has(line)).length;
    return { candidate, likeness: (2 * shared) / (ours.size + theirs.size) };
  });
  return scored.filter(({ likeness }) => likeness >= least).sort((a, b) => b.likeness - a.likeness)[0]
    ?.candidate;
}

/** Solidity needs no space between two bounds, and semver does. */
const rangeOf = (pragma: string) => pragma.replace(/(?<=\d)(?=[<>=^~])/g, ' ');

/** Why the same tokens may be another program: before 0.8, for one, arithmetic wraps. */
function otherMeaning(part: Part, audited: Part, compiler?: string): string | undefined {
  const lost = audited.directives.find((directive) => !part.directives.includes(directive));
  if (lost) return `Its audited file has "${lost}", and its deployed file does not.`;

  const built = semver.coerce(compiler)?.version;
  const allowed = semver.validRange(part.versions.map(rangeOf).join(' '));
  const broken = audited.versions.find((pragma) => {
    if (part.versions.includes(pragma)) return false;
    const range = semver.validRange(rangeOf(pragma));
    return !range || !(built ? semver.satisfies(built, range) : allowed && semver.subset(allowed, range));
  });
  const deployedFor = built ?? (part.versions.join(' ') || 'any version');
  return broken && `It was audited for Solidity ${broken}, and deployed for ${deployedFor}.`;
}

function asCopyOf(part: Part, copies: AuditedPart[], compiler?: string): Match | undefined {
  const matches = copies.map((audited): Match => {
    const note = otherMeaning(part, audited, compiler);
    if (note) return { part, audited, note, standing: 'changed' };
    if (!audited.inScope) return { part, audited, standing: 'out-of-scope' };
    return { part, audited, standing: audited.text === part.text ? 'identical' : 'formatting' };
  });
  const order: Standing[] = ['identical', 'formatting', 'out-of-scope', 'changed'];
  return matches.sort((a, b) => order.indexOf(a.standing) - order.indexOf(b.standing))[0];
}

/** Says of each part at an address what it is to the audit. Paths play no part in it. */
export async function matchParts(deployed: Deployed, source: AuditedPart[], libraryOf: LibraryOf) {
  const byPrint = groupBy(source, ({ print }) => print);
  const byName = groupBy(source, ({ name }) => name);
  const prints = new Set(deployed.parts.map(({ print }) => print));
  // A stock proxy is compiled apart from the audited code, so its libraries displace nothing.
  const isApart = deployed.isProxy && !byName.get(deployed.name ?? '')?.some(({ inScope }) => inScope);

  async function match(part: Part): Promise<Match> {
    const copy = asCopyOf(part, byPrint.get(part.print) ?? [], deployed.compiler);
    if (copy?.audited?.inScope) return copy;

    const namesakes = byName.get(part.name) ?? [];
    const covered = namesakes.filter(({ inScope }) => inScope);
    // Harmless code under an audited name may stand where the audited code should: a mock, or a library's original.
    const displaced = covered.filter(({ print }) => !prints.has(print));
    if (copy && (displaced.length === 0 || isApart)) return copy;

    const library = await libraryOf(part.print);
    const rivals = covered.length > 0 ? covered : namesakes.filter(({ path }) => !TEST_CODE.test(path));
    if (library && (rivals.length === 0 || isApart)) return { part, library, standing: 'library' };

    const sameKind = () => source.filter(({ inScope, kind }) => inScope && kind === part.kind);
    const audited = closest(part, rivals) ?? closest(part, sameKind(), RENAMED);
    if (!audited) return { part, standing: 'unaudited' };
    const isSameText = audited.text === part.text;
    const note = isSameText
      ? 'Its text is the same, but a name in it is imported as something else.'
      : undefined;
    return { part, audited, library, note, standing: 'changed' };
  }

  const matches: Match[] = [];
  for (const part of deployed.parts) matches.push(await match(part));
  return matches;
}

const isCovered = ({ standing }: Match) => standing === 'identical' || standing === 'formatting';

/** Why an address whose every part is accounted for still doesn't run audited code. */
export function uncovered(
  { address, isProxy, isLibrary, name }: Deployed,
  matches: Match[],
): string | undefined {
  if (isProxy || isLibrary) return undefined;
  if (!matches.some(({ audited }) => audited?.inScope)) return `None of the code at ${address} was in scope.`;
  const main = matches.filter(({ part }) => part.name === name);
  const isBeside = main.some((match) => !isCovered(match) && !match.audited?.inScope);
  return isBeside ? `The contract deployed at ${address}, ${name}, was not in scope.` : undefined;
}

/** What could not be established. Imports are not resolved, so of two parts with one name either may be what runs. */
export function doubtsAbout({ address, doubts = [] }: Deployed, matches: Match[]): string[] {
  const covered = new Set(matches.flatMap(({ audited }) => (audited?.inScope ? audited.name : [])));
  const twins = matches.filter(
    ({ part, standing }) =>
      standing === 'out-of-scope' && part.kind !== 'interface' && covered.has(part.name),
  );
  return [
    ...doubts,
    ...twins.map(
      ({ part }) => `${address} has a second ${part.name}, which was out of scope. See which is used.`,
    ),
  ];
}

export function verdictOf(deployed: Deployed, matches: Match[]): Verdict {
  const has = (wanted: Standing) => matches.some(({ standing }) => standing === wanted);
  if (has('changed') || has('unaudited') || uncovered(deployed, matches)) return 'different';
  if (doubtsAbout(deployed, matches).length > 0) return 'inconclusive';
  return has('formatting') ? 'formatting' : 'identical';
}
