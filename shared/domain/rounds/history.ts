import { type Finding, isReported } from '#shared/domain/findings/finding.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { knownSource, rootOf, type Source, selectedSources } from '#shared/domain/sources/source.ts';
import { rootAt } from './following.ts';
import type { RoundHeader } from './round.ts';

type Step = Pick<RoundHeader, 'round' | 'from' | 'to' | 'status'>;

const rootsOf = ({ from, to }: Step) => [from, to].map((sid) => rootOf(knownSource(sid)));

/** The later round that has taken up a round's code, and so closed it. Rounds on unrelated sources run side by side. */
export const closerOf = (round: Step, rounds: readonly Step[]) =>
  rounds.find(
    (later) =>
      later.round > round.round &&
      later.status !== 'failed' &&
      rootsOf(later).some((root) => rootsOf(round).includes(root)),
  );

/**
 * The round to offer: to the newest source, from the one that the findings are on. Checks move their own findings
 * to every upload, a mistaken one too, so those count where they were found, and only if nobody has written any.
 */
export function likelyRound(
  sources: readonly Source[],
  findings: readonly Finding[],
  rounds: readonly Step[],
) {
  const reviewed = rounds.filter(({ status }) => status !== 'failed');
  // A finding whose code is gone stays behind, but the next round starts where the last one ended.
  const latestOf = ({ sid }: Source) =>
    reviewed.reduce((at, { from, to }) => (from === at || from === sid ? to : at), sid);

  /** The sources that these findings are on, the fullest first. */
  function holding(placed: Location[][]): Source[] {
    const countOn = (source: Source) =>
      placed.filter((all) => all.some((at) => rootAt(at) === rootOf(source))).length;
    return sources.filter(countOn).sort((a, b) => countOn(b) - countOn(a));
  }

  const written = findings.filter((finding) => isReported(finding) && finding.origin.type !== 'tool');
  const starts = [
    ...holding(written.map(({ locations }) => locations)),
    ...holding(findings.map(({ foundAt, locations }) => foundAt ?? locations)),
  ].map(latestOf);
  const selected = selectedSources(sources).map(({ sid }) => sid);
  // A source that is still selected is other code beside the newest, and no earlier version of it.
  const [fallback] = sources.map(latestOf);
  const from = starts.find((sid) => !selected.includes(sid)) ?? starts[0] ?? fallback;
  return { from, to: selected.findLast((sid) => sid !== from) };
}
