import type { Location } from '#shared/domain/location.ts';
import { priorityOf } from '#shared/domain/severity.ts';
import type { CheckResult, RaisedFinding } from './check-result.ts';

function levelOf({ severity }: RaisedFinding): 'error' | 'warning' | 'note' {
  if (priorityOf(severity) <= priorityOf('major')) return 'error';
  return priorityOf(severity) <= priorityOf('minor') ? 'warning' : 'note';
}

const artifactOf = (file: string) => ({
  artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
});

const placeOf = ({ file, start, end }: Location) => ({
  physicalLocation: {
    ...artifactOf(file),
    region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
  },
});

/** In SARIF's messages, single braces mark placeholders. */
const messageFrom = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&') });

function runOf({ checkId, status, error, findings, warnings = [], cloc }: CheckResult) {
  const rules = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
  const notifications = [
    ...(error === undefined ? [] : [{ level: 'error', message: messageFrom(error) }]),
    ...warnings.map(({ file, reason }) => ({
      level: 'warning',
      message: messageFrom(reason),
      ...(file && { locations: [{ physicalLocation: artifactOf(file) }] }),
    })),
  ];
  const results = findings.map((finding) => {
    const { rule, description, locations, fingerprint, severity, confidence, category, swc, recommendation } =
      finding;
    const [first, ...related] = locations.map(placeOf);
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex((known) => known.rule === rule),
      level: levelOf(finding),
      message: messageFrom(description),
      locations: first ? [first] : [],
      relatedLocations: related.map((place, index) => ({ id: index + 1, ...place })),
      partialFingerprints: { 'assay/v1': fingerprint },
      properties: { severity, confidence, category, swc, recommendation },
    };
  });
  return {
    tool: {
      driver: {
        name: checkId,
        organization: 'Assay',
        rules: rules.map((finding) => ({
          id: finding.rule,
          shortDescription: messageFrom(finding.title),
          help: messageFrom(finding.recommendation),
          defaultConfiguration: { level: levelOf(finding) },
          properties: { tags: [...new Set([...finding.category, ...finding.swc])] },
        })),
      },
    },
    invocations: [{ executionSuccessful: status === 'STOPPED', toolExecutionNotifications: notifications }],
    columnKind: 'utf16CodeUnits',
    // An empty list would say that the check ran and found nothing.
    ...(status === 'STOPPED' && { results }),
    ...(cloc && { properties: { cloc } }),
  };
}

/** The results as a SARIF 2.1.0 log, with one run for each check. */
export const asSarif = (results: CheckResult[]) => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: results.map(runOf),
});
