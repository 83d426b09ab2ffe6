// Follows line ranges of npm packages' Solidity through mechanical changes, then through a real release.
// `rounds SEED` draws other cases, and `rounds releases` prints each of the release's for reading.

import { compare } from '#functions/engines/compare/comparison.ts';
import { follow } from '#functions/engines/compare/follow.ts';
import { diffAt } from '#functions/engines/compare/views.ts';
import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { chanceFrom } from '#lib/demo/history/chance.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { changer, functionsIn, linesOf, markedCode, markedRange } from '#test/support/changer.ts';

const CASES_PER_KIND = 100;
const [argument = '1'] = process.argv.slice(2);
const chance = chanceFrom(Number(argument) || 1);
const random = () => chance.between(0, 1);
const change = changer(random);
const sometimes = (step, lines) => (random() < 0.5 ? step(lines) : lines);
const textsOf = async (name, version) => (await contentOf({ name, version }, () => {})).texts;
const renamed = (path) => change.pick([`moved/${path}`, `src/${change.fresh()}.sol`]);

/** Each gives the files that replace the one at `path`, and the mark that its marked lines should get. */
const kinds = {
  moves(path, lines) {
    if (random() < 0.7) return [{ [path]: change.shuffleFunctions(sometimes(change.addLookAlike, lines)) }];
    const [left, moved] = change.cutFunction(lines);
    return [{ [path]: left, 'Moved.sol': [...linesOf('library Moved {'), ...moved, ...linesOf('}')] }];
  },
  renames(path, lines) {
    const style = random();
    const now = style < 0.65 ? change.renameFunction(lines) : lines;
    const files = { [style < 0.3 ? path : renamed(path)]: now };
    return [files, markedCode(now) === markedCode(lines) ? 'untouched' : 'changed'];
  },
  reformatting: (path, lines) => [{ [path]: lines }],
  edits(path, lines) {
    // A look-alike keeps the marked lines as they were, which is the bait for a false "untouched".
    const now = change.edit(sometimes(change.addLookAlike, lines));
    return [{ [random() < 0.3 ? renamed(path) : path]: sometimes(change.shuffleFunctions, now) }, 'changed'];
  },
  removals(path, lines) {
    const style = random();
    if (style < 0.1) return [{}, 'gone'];
    const left = style < 0.4 ? change.cutFunction(lines)[0] : lines.filter(({ marked }) => !marked);
    const copy = random() < 0.3 && change.nearCopy(lines);
    return [{ [path]: left, ...(copy && { 'Copy.sol': copy }) }, 'gone'];
  },
};

function trial(kind, files) {
  const [path, original] = change.pick(files.filter(([, lines]) => functionsIn(lines).length > 0));
  const lines = change.mark(original, kind === 'removals');
  const [replacements, expected = 'untouched'] = kinds[kind](path, lines);
  // The files next to it, often its near relatives, change layout too.
  const at = files.findIndex(([other]) => other === path);
  const others = files.slice(Math.max(at - 3, 0), at + 4).filter(([other]) => other !== path);
  const after = [...others, ...Object.entries(replacements)].map(([name, now]) => {
    const padded = name in replacements ? sometimes(change.pad, now) : now;
    return [name, kind === 'reformatting' || random() < 0.3 ? change.reformat(padded) : padded];
  });
  const asFiles = (all, lineEnd) =>
    all.map(([name, now]) => ({ path: name, text: now.map(({ text }) => text).join(lineEnd) }));
  const comparison = compare(
    asFiles([...others, [path, lines]], '\n'),
    asFiles(after, change.pick(['\n', '\r\n'])),
  );
  const from = { path, ...markedRange(lines) };
  const got = follow(comparison, from);
  const [place] = after.flatMap(([name, now]) =>
    markedRange(now) ? { path: name, ...markedRange(now) } : [],
  );
  const isRight = got.change === expected && JSON.stringify(got.place) === JSON.stringify(place);
  if (!isRight) console.error(`Missed (${kind}):`, JSON.stringify({ from, expected, place, got }));
  return {
    kind,
    isRight,
    isUnsure: got.change === 'unsure',
    isFalse: got.change === 'untouched' && expected !== 'untouched',
  };
}

async function mechanical() {
  const packages = [];
  for (const [name, version] of [
    ['@openzeppelin/contracts', '4.9.6'],
    ['@uniswap/v2-core', '1.0.1'],
    ['solmate', '6.8.0'],
    ['solady', '0.0.124'],
  ])
    packages.push([...(await textsOf(name, version))].map(([path, text]) => [path, linesOf(text)]));
  const results = Object.keys(kinds).flatMap((kind) =>
    Array.from({ length: CASES_PER_KIND }, (_, at) => trial(kind, packages[at % packages.length])),
  );
  const countOf = (some, flag) => some.filter((result) => result[flag]).length;
  console.log(
    '| Change | Ranges | Right place and mark | Unsure | Falsely untouched |\n|---|---|---|---|---|',
  );
  for (const [kind, some] of [...groupBy(results, (result) => result.kind), ['all', results]])
    console.log(
      `| ${kind} | ${some.length} | ${['isRight', 'isUnsure', 'isFalse'].map((flag) => countOf(some, flag)).join(' | ')} |`,
    );
  if (countOf(results, 'isRight') < 0.95 * results.length || countOf(results, 'isFalse') > 0)
    process.exitCode = 1;
}

/** Every function of one release, followed into the next. There is no answer key but the text of those untouched. */
async function releases(from, to) {
  const [before, after] = [
    await textsOf('@openzeppelin/contracts', from),
    await textsOf('@openzeppelin/contracts', to),
  ];
  const comparison = compare(
    ...[before, after].map((texts) => [...texts].map(([path, text]) => ({ path, text }))),
  );
  const codeAt = (texts, { path, start, end }) =>
    linesOf(texts.get(path))
      .slice(start - 1, end)
      .map(({ code }) => code.replace(/\s/g, ''))
      .join('');
  const results = [...before].flatMap(([path, text]) =>
    functionsIn(linesOf(text)).map(({ name, first, last }) => {
      const was = { path, start: first + 1, end: last + 1 };
      return { name, was, ...follow(comparison, was) };
    }),
  );
  for (const { name, was, change: mark, place } of results) {
    const isSame = place && codeAt(before, was) === codeAt(after, place);
    if (place && isSame !== (mark === 'untouched'))
      console.log(`Check by hand: ${was.path} ${name} is ${mark}`);
    if (argument !== 'releases' || (mark === 'untouched' && place.path === was.path)) continue;
    const { added, removed } = diffAt(comparison, was, place);
    const head = place && after.get(place.path).split('\n')[place.start - 1].trim();
    console.log(
      `${mark} ${was.path} ${name}${place ? ` → ${place.path === was.path ? '' : place.path} ${head} +${added} -${removed}` : ''}`,
    );
  }
  const counts = [...groupBy(results, (result) => result.change)].map(
    ([mark, some]) => `${some.length} ${mark}`,
  );
  console.log(
    `\n@openzeppelin/contracts ${from} to ${to}, ${results.length} functions: ${counts.join(', ')}`,
  );
}

if (argument !== 'releases') await mechanical();
await releases('5.0.2', '5.1.0');
