// Seeded fuzzing of the parsers that we wrote. Any input is read or refused: no crash, and no hang.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { FindingDraft, findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { svgText } from '#shared/domain/common/fields.ts';
import { matches } from '#shared/domain/common/filter-match.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { parseShorthand } from '#shared/domain/findings/shorthand.ts';
import { OwnProperty } from '#shared/domain/proofs/autotest.ts';
import { AddedChain } from '#shared/domain/sources/chains.ts';
import { SourceInput } from '#shared/domain/sources/source.ts';
import { parseSourceUrl } from '#shared/domain/sources/source-url.ts';
import { fixture, xlsxOf } from './support/findings-files.ts';

/** Not a measure of speed. On a megabyte, linear work takes a moment and quadratic work takes minutes. */
const HANG_CPU_SECONDS = 10;

async function survives(parse: () => unknown): Promise<void> {
  const before = process.cpuUsage();
  try {
    await parse();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(HANG_CPU_SECONDS);
}

const check = (inputs, parse, numRuns) =>
  fc.assert(
    fc.asyncProperty(inputs, (input) => survives(() => parse(input))),
    { seed: 11, numRuns, endOnFailure: true },
  );

const PIECES = [
  ...' \t\r\n/\\.:,;-_#@%&?*`"\'()[]{}<>01aLé\0\ud800',
  '../',
  '://',
  '%2F',
  'L1-',
  ' [',
  '__proto__',
];
const piece = fc.constantFrom(...PIECES);

/** A run that almost matches is what makes a regular expression backtrack. */
const megabyteOf = (unit: string) => `${unit.repeat(2 ** 20 / unit.length - 200)}!`;

/** A sample with a few characters somewhere replaced by `insert`. */
const spliced = (samples: string[], insert) =>
  fc
    .record({ sample: fc.constantFrom(...samples), at: fc.nat(), cut: fc.nat(3), insert })
    .map(({ sample, at, cut, insert }) => {
      const start = at % (sample.length + 1);
      return sample.slice(0, start) + insert + sample.slice(start + cut);
    });

const noise = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));

const oddValue = fc.constantFrom(
  null,
  true,
  -1,
  0.5,
  1e21,
  '',
  'constructor',
  [],
  [[]],
  [null],
  {},
  { toString: 1 },
);

/** A JSON sample with one value, at any depth, replaced. */
const withOddValue = (samples: unknown[]) =>
  fc.tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), oddValue).map(([sample, at, odd]) => {
    let values = 0;
    JSON.stringify(sample, (_, value) => ++values && value);
    let left = at % values;
    return JSON.stringify(sample, (_, value) => (left-- === 0 ? odd : value));
  });

const filters = [
  ['and', ['eq', 'status', 'ongoing'], ['not', ['in', 'type', ['audit']]], ['type', 'name', 'string']],
  ['or', ['between', 'created', '2026-01-01', 5], ['text', 'name', 'a'], ['contains', 'tags', 'defi']],
  ['or', ['beginsWith', 'name', 'A'], ['exists', 'triage.status'], ['gt', 'severity', 'minor']],
];
const draft = { title: 'A', severity: 'major', locations: [{ file: 'A.sol', start: { line: 1 }, end: 2 }] };
const reports = ['slither', 'aderyn', 'mythril', 'semgrep'].map((name) => `${name}.json`);
const jsonFiles = [...reports, 'scan.sarif', 'ada.weaudit'].map((name) => `${fixture(name)}`);
const otherFiles = ['burp.xml', 'zap.xml', 'scan.nessus', 'nuclei.jsonl', 'findings.csv'].map(
  (name) => `${fixture(name)}`,
);

const parsers = {
  'source URLs': {
    parse(text) {
      SourceInput.safeParse(text);
      parseSourceUrl(text);
    },
    samples: [
      'https://github.com/acme/vault/blob/main/src/A.sol#L1-L2',
      'https://gitlab.com/acme/group/vault/-/tree/v1/src',
      'git@github.com:acme/vault.git',
      `etherscan.io/address/0x${'a'.repeat(40)}#code`,
      `$/github/acme/vault/${'c'.repeat(40)}/src`,
    ],
  },
  shorthand: {
    parse: (text) => parseShorthand(text, 'A.sol').map(({ finding }) => FindingDraft.safeParse(finding)),
    samples: ['L1-L2,L7:Title:See https://a.example\\: it:Fix it:logical issue:major', JSON.stringify(draft)],
    json: [[draft]],
  },
  filters: {
    parse(text) {
      for (const { list } of [projectApi, findingApi])
        matches(
          { name: 'A', tags: ['defi'], status: 'ongoing' },
          list.query.safeParse({ filters: text }).data?.filters,
        );
    },
    samples: filters.map((filter) => JSON.stringify(filter)),
    json: filters,
  },
  importers: {
    parse: (text) => readFindings(Buffer.from(text)),
    samples: [...jsonFiles, ...otherFiles],
    json: jsonFiles.map((text) => JSON.parse(text)),
  },
};

/** ASSAY_FUZZ_TIMES multiplies the runs, for a longer search. */
const runs = (count: number) => count * Number(process.env.ASSAY_FUZZ_TIMES ?? 1);

describe.each(Object.entries(parsers))('%s', (_, { parse, samples, json }) => {
  test('with damaged text', () => check(spliced(samples, noise), parse, runs(500)));
  test('with a megabyte of one thing', () => check(spliced(samples, piece.map(megabyteOf)), parse, runs(20)));
  if (json) test('with values of the wrong kind', () => check(withOddValue(json), parse, runs(500)));
});

test('refuses a filter whose type is an object that has no text form', () =>
  expect(() => parsers.filters.parse('["type","name",{"toString":1}]')).toThrow('"type" takes'));

test.each([
  ['JSON lines with a run of returns', () => parsers.importers.parse(`{"a":1}\n{"a":1}${megabyteOf('\r')}`)],
  [
    "a cell's reference",
    () =>
      readFindings(xlsxOf({ A: `<sheetData><row><c r="${megabyteOf('1')}"><v>1</v></c></row></sheetData>` })),
  ],
  ["an auditor's property", () => OwnProperty.safeParse({ contract: 'A', expression: megabyteOf('\\"') })],
  ["an explorer's address", () => AddedChain.safeParse({ explorer: `${megabyteOf('a/')}\n!` })],
  ['a diagram', () => svgText(10).safeParse(`${megabyteOf('<svg')} xmlns=`)],
])('reads %s without hanging', (_, parse) => survives(parse));
