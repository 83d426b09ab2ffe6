import { expect, test } from 'vitest';
import { idsFrom, issueIds, splitForReport } from '#shared/domain/findings/display-id.ts';
import { at } from '#test/support/samples.ts';

const empty = { prefixes: [], issued: [] };
const inFiles = (...paths) =>
  paths.map((path, index) => ({ fid: `${index}`, locations: path ? [at(path, 1)] : [] }));
const idsOf = (findings, abbreviation = '') =>
  findings.map(idsFrom(issueIds(empty, findings, abbreviation))).map(({ id }) => id);

test('each path has its own prefix and counter', () => {
  expect(
    idsOf(inFiles('Pair.sol', 'PairFactory.sol', 'Pair.sol', 'v2/Pair.sol', 'X.sol', '金库.sol')),
  ).toEqual(['PAI-01', 'PAR-01', 'PAI-02', 'PIR-01', 'XXX-01', 'XAA-01']);
});

test('the same path in a later upload keeps its prefix', () => {
  expect(idsOf(inFiles('$/upload/p/a/1/Pair.sol', '$/upload/p/b/2/Pair.sol'))).toEqual(['PAI-01', 'PAI-02']);
});

test("findings without a location take the project's abbreviation, which no file may share", () => {
  expect(idsOf(inFiles(''))).toEqual(['GLOBAL-01']);
  expect(idsOf(inFiles('Pair.sol', ''), 'pai')).toEqual(['PAR-01', 'PAI-01']);
});

test('an abbreviation that a file already has goes on counting, and repeats no id', () => {
  const [inPair, general] = inFiles('Pair.sol', '');
  const ledger = issueIds(issueIds(empty, [inPair], ''), [inPair, general], 'PAI');
  expect(ledger.issued.map(({ id }) => id)).toEqual(['PAI-01', 'PAI-02']);
});

test('ids stay distinct across hundreds of files of one name', () => {
  const ids = idsOf(inFiles(...Array.from({ length: 800 }, (_, index) => `${index}/lib.rs`)));
  expect(new Set(ids).size).toBe(800);
  expect(ids.every((id) => /^[A-Z]{3}-01$/.test(id))).toBe(true);
});

test('a split finding has an id and a place in the report for each file', () => {
  const finding = {
    fid: '1',
    split: true,
    locations: [at('Pair.sol', 1), at('Vault.sol', 2), at('Pair.sol', 3)],
  };
  const numbered = { ...finding, ...idsFrom(issueIds(empty, [finding], ''))(finding) };
  expect(splitForReport(numbered)).toMatchObject([
    { id: 'PAI-01', locations: [at('Pair.sol', 1), at('Pair.sol', 3)] },
    { id: 'VAU-01', locations: [at('Vault.sol', 2)] },
  ]);
});

test("splitting a numbered finding, or making it whole again, keeps its file's id", () => {
  const whole = { fid: '1', locations: [at('Pair.sol', 1), at('Vault.sol', 2)] };
  const split = { ...whole, split: true };
  const idsAfter = (first, then) => idsFrom(issueIds(issueIds(empty, [first], ''), [then], ''))(then).ids;
  expect(idsAfter(whole, split)).toEqual(['PAI-01', 'VAU-01']);
  expect(idsAfter(split, whole)).toEqual(['PAI-01']);
  expect(idsAfter(split, { ...split, locations: [at('Vault.sol', 2)] })).toEqual(['VAU-01']);
});
