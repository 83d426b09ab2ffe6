import { expect, it } from 'vitest';
import { asFound } from '#shared/domain/rounds/following.ts';
import { closerOf, likelyRound } from '#shared/domain/rounds/history.ts';
import { Source } from '#shared/domain/sources/source.ts';

const sid = (name) => `$/upload/p/${name}/${'a'.repeat(64)}`;
const on = (name, line = 1) => ({ file: `${sid(name)}/A.sol`, start: { line }, end: { line } });
const written = (name) => ({
  type: 'finding',
  visible: true,
  origin: { type: 'manual' },
  locations: [on(name)],
});
const raised = (first, now) => ({ ...written(now), origin: { type: 'tool' }, foundAt: [on(first)] });
const step = (round, from, to, status = 'ready') => ({ round, from: sid(from), to: sid(to), status });

// A star marks the selected sources.
it.each([
  ['past a mistaken upload', 'audit oops fix*', [written('audit'), raised('oops', 'fix')], [], 'audit'],
  ['past one before the audit', 'oops audit fix*', [written('audit')], [], 'audit'],
  ["where a check's findings were found", 'audit oops fix*', [raised('audit', 'fix')], [], 'audit'],
  [
    'where the last round ended',
    'audit first oops fix*',
    [written('audit')],
    [step(1, 'audit', 'first')],
    'first',
  ],
  [
    'from the source that was replaced',
    'audit other* fix*',
    [written('other'), raised('audit', 'fix')],
    [],
    'audit',
  ],
])('a round starts %s', (_, names, findings, rounds, from) => {
  const sources = names
    .split(' ')
    .map((name) => Source.parse({ sid: sid(name.replace('*', '')), selected: name.endsWith('*') }));
  expect(likelyRound(sources, findings, rounds)).toEqual({ from: sid(from), to: sid('fix') });
});

it('only a round that takes up the same code closes another', () => {
  const rounds = [step(1, 'a', 'b'), step(2, 'x', 'y'), step(3, 'b', 'c', 'failed'), step(4, 'b', 'c')];
  expect(rounds.map((round) => closerOf(round, rounds)?.round)).toEqual([4, undefined, 4, undefined]);
});

it('a finding that the release moved twice was found on its oldest source', () => {
  const stored = {
    locations: [on('c', 9)],
    formerLocations: [on('a', 3), on('b', 5)],
    foundAt: [on('b', 5)],
  };
  expect(asFound(stored)).toEqual([on('a', 3)]);
});
