import type { Entry, Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { FINGERPRINT_KEY } from '#functions/engines/formats/marks.ts';
import { codeBlock, fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { ownEntry } from './assay.ts';
import { cweIn, headline, located, referencesTo, severityOf, swcIn, texts } from './common.ts';
import { type Message, type Place, Result, Rule, Run } from './sarif-schema.ts';

const NO_RULE = Rule.parse({});

/** Fills in a message's placeholders. Doubled braces stand for single ones. */
const filled = (template: string, values: string[] = []) =>
  template.replace(/\{\{|\}\}|\{(\d+)\}/g, (whole, index) =>
    index ? (values[index] ?? whole) : whole.slice(1),
  );

/** In plain text, `[words](3)` links to a related location. */
const textOf = ({ text, arguments: values }: Message) =>
  filled(text, values).replace(/\[([^[\]]+)\]\(\d+\)/g, '$1');

const markdownOf = (message: Message) =>
  message.markdown ? filled(message.markdown, message.arguments) : fromPlain(textOf(message));

function pathOf(uri: string): string {
  const path = uri.replace(/^file:\/*(?=\/)/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    // Many tools write bare paths, in which a percent sign is just that.
    return path;
  }
}

/** Scanners of web applications put an address where others put a file. */
function locationsOf(places: Place[], run: Run) {
  const all = places.flatMap(({ physicalLocation: at }) => {
    const uri =
      at?.artifactLocation?.uri ?? run.artifacts?.[at?.artifactLocation?.index ?? -1]?.location?.uri;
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

/** A score from 0 to 10, as GitHub's code scanning takes it, says more than the level does. */
function severityIn(result: Result, rule: Rule) {
  const score = Number(result.properties['security-severity'] ?? rule.properties['security-severity']);
  if (score > 0) return score >= 9 ? 'critical' : score >= 7 ? 'major' : score >= 4 ? 'medium' : 'minor';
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
      recommendation: markdownOf(rule.help),
      cwe: cweIn(...tags),
      swc: swcIn(...tags),
      references: referencesTo([rule.helpUri]),
      ...locationsOf(result.locations ?? [], run),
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
