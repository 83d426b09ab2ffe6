import type { Entry, Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { FINGERPRINT_KEY } from '#functions/engines/formats/marks.ts';
import { codeBlock, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { Severity } from '#shared/domain/findings/severity.ts';
import { ownEntry } from './assay.ts';
import {
  cweIn,
  headline,
  located,
  referencesTo,
  severityOf,
  severityOfScore,
  swcIn,
  texts,
} from './common.ts';
import { evidenceOf, filled, fixesOf, markdownOf, pathOf, textOf, uriOf } from './sarif-evidence.ts';
import { type Place, Result, Rule, Run } from './sarif-schema.ts';

const NO_RULE = Rule.parse({});

/** Scanners of web applications put an address where others put a file. */
function locationsOf(places: Place[], run: Run) {
  const all = places.flatMap(({ physicalLocation: at }) => {
    const uri = uriOf(at?.artifactLocation, run);
    // A result about the whole project has its root for a file.
    return at && uri && !/^[./]+$/.test(uri) ? { uri, isWeb: /^https?:/i.test(uri), ...at.region } : [];
  });
  return {
    pentestLocations: all.filter(({ isWeb }) => isWeb).map(({ uri }) => ({ target: uri })),
    locations: all
      .filter(({ isWeb }) => !isWeb)
      .map((at) =>
        located(
          pathOf(at.uri),
          { line: at.startLine, column: at.startColumn },
          { line: at.endLine, column: at.endColumn },
        ),
      ),
  };
}

/** Where tools put their own rating, as a word or a score: GitHub's place first, then others'. */
const RATINGS = [
  /^security.?severity$/i,
  /^cvss.*severity$/i,
  /^(?!problem|original).*(severity|criticality)$|^(risk|priority)$/i,
  /^cvss.*score$/i,
];

function ratingIn(properties: Result['properties']): Severity | undefined {
  const words = (value: unknown) => Severity.safeParse(severityOf(`${value}`)).data;
  for (const name of RATINGS)
    for (const [key, value] of Object.entries(properties).filter(([one]) => name.test(one))) {
      // A bare number is a CVSS score only where its name says so: some tools count from 1 to 5, either way.
      const rating = words(value) ?? (/security|cvss/i.test(key) ? severityOfScore(value) : undefined);
      if (rating) return rating;
    }
  return texts
    .parse(properties.tags)
    .flatMap(
      (tag) =>
        (/^(CRITICAL|HIGH|MEDIUM|LOW)$|^severity[:/]/.test(tag) && words(tag.replace(/.*[:/]/, ''))) || [],
    )[0];
}

/** A tool's own rating says more than SARIF's three levels do. */
function severityIn(result: Result, rule: Rule) {
  const own =
    ratingIn(result.properties) ??
    ratingIn(rule.properties) ??
    /^(?:\*\*)?Severity:(?:\*\*)? (critical|high|medium|low)\b/im.exec(
      `${result.message.text}\n${rule.help.text}`,
    )?.[1];
  if (own) return severityOf(own);
  const isFailure = (result.kind || 'fail') === 'fail';
  return severityOf(result.level || (isFailure ? rule.defaultConfiguration?.level || 'warning' : 'none'));
}

function whyNoFinding({ kind, baselineState, suppressions }: Result): string | undefined {
  if (kind === 'pass' || kind === 'notApplicable') return `Its kind is "${kind}", so it is no finding`;
  if (baselineState === 'absent') return 'It is absent from this run';
  const suppression = suppressions?.find(({ status }) => (status || 'accepted') === 'accepted');
  return suppression && `It is suppressed${suppression.justification && `: ${suppression.justification}`}`;
}

/** Assay's own logs carry their findings' fields as properties. Those of an export say whether they are shown. */
function assayEntry(result: Result, rule: Rule, run: Run, place: string): Entry {
  const fields = {
    rule: result.ruleId,
    title: filled(rule.shortDescription.text),
    description: filled(result.message.text),
    locations: locationsOf([...(result.locations ?? []), ...(result.relatedLocations ?? [])], run).locations,
    ...result.properties,
    fingerprint: result.partialFingerprints[FINGERPRINT_KEY],
  };
  return 'visible' in fields ? ownEntry(fields, place) : { place, fields, tool: run.tool.driver.name };
}

function entryOf(result: Result, rule: Rule, run: Run, place: string): Entry {
  const ruleId = result.ruleId || result.rule?.id || rule.id;
  const template = rule.messageStrings?.[result.message.id];
  const message =
    result.message.text || !template ? result.message : { ...template, arguments: result.message.arguments };
  const [first] = result.locations ?? [];
  const code = first?.physicalLocation?.region.snippet.text;
  const [logical] = first?.logicalLocations ?? [];
  const tags = [
    ...[result, rule].flatMap(({ properties }) =>
      [properties.tags, properties.cwe].flatMap((tag) => texts.parse(tag)),
    ),
    ...rule.relationships.map(({ target }) => `${target.toolComponent?.name}-${target.id}`),
  ];
  const { locations, pentestLocations } = locationsOf(result.locations ?? [], run);
  const precision = String(rule.properties.precision);
  return {
    place,
    tool: run.tool.driver.name.toLowerCase(),
    scope: logical?.fullyQualifiedName || logical?.name,
    code,
    fields: {
      rule: ruleId.slice(-200),
      title: headline(textOf(rule.shortDescription)) || headline(textOf(message)) || rule.name || ruleId,
      severity: severityIn(result, rule),
      confidence: /^(very-high|high|medium|low)$/.test(precision) ? precision : undefined,
      description: paragraphs(
        ...new Set([markdownOf(message), markdownOf(rule.fullDescription)]),
        codeBlock(code),
      ),
      proofOfConcept: evidenceOf(result, run),
      recommendation: paragraphs(fixesOf(result, run), markdownOf(rule.help)),
      cvss: [result, rule]
        .flatMap(({ properties }) => Object.values(properties))
        .find((value) => typeof value === 'string' && /^CVSS:[34]/.test(value)),
      cwe: cweIn(...tags),
      swc: swcIn(...tags),
      references: referencesTo([rule.helpUri]),
      locations,
      pentestLocations:
        pentestLocations.length === 0 && result.webRequest?.target
          ? [{ target: result.webRequest.target }]
          : pentestLocations,
    },
  };
}

/** SARIF 2.1.0, from any tool. */
export const sarif: Format<unknown> = {
  fits: (log) => dig(log, 'runs') !== undefined,

  read(log, reading) {
    if (String(dig(log, 'version')).startsWith('1.'))
      throw invalid('version: Assay reads SARIF 2.1.0, and this is SARIF 1');
    for (const [run, runPlace] of reading.each(Run, dig(log, 'runs'), 'runs')) {
      const { driver, extensions } = run.tool;
      reading.tools.add(driver.name.toLowerCase());
      const rules = new Map(
        [...(extensions ?? []), driver].flatMap(({ rules }) => rules ?? []).map((rule) => [rule.id, rule]),
      );
      if (run.invocations?.some(({ executionSuccessful }) => executionSuccessful === false))
        reading.warn(runPlace, `The run of ${driver.name} failed, so its results may be incomplete`);

      for (const [result, place] of reading.each(Result, run.results, `${runPlace}.results`)) {
        const rule =
          rules.get(result.ruleId || (result.rule?.id ?? '')) ??
          driver.rules?.[result.ruleIndex ?? -1] ??
          NO_RULE;
        const reason = whyNoFinding(result);
        if (FINGERPRINT_KEY in result.partialFingerprints) reading.add(assayEntry(result, rule, run, place));
        else if (reason) reading.skip(place, reason);
        else reading.add(entryOf(result, rule, run, place));
      }
    }
  },
};
