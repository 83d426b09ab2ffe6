import { FINGERPRINT_KEY } from '#functions/engines/formats/marks.ts';
import type { FindingFields } from '#shared/domain/findings/finding.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

type SarifFinding = FindingFields & {
  rule: string;
  swc: string[];
  fingerprint: string;
  /** Whatever else the result should carry. */
  properties?: object;
};

export interface SarifRun {
  tool: string;
  /** Absent if the run failed: an empty list would say that it found nothing. */
  findings?: SarifFinding[];
  error?: string;
  warnings?: CheckWarning[];
  properties?: object;
}

function levelOf({ severity }: SarifFinding): 'error' | 'warning' | 'note' {
  if (priorityOf(severity) <= priorityOf('major')) return 'error';
  return priorityOf(severity) <= priorityOf('minor') ? 'warning' : 'note';
}

const artifactOf = (file: string) => ({
  artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
});

const placeOf = ({ file, start, end }: Location) => ({
  physicalLocation: {
    ...artifactOf(file),
    region: {
      startLine: start.line || 1,
      startColumn: start.column || undefined,
      endLine: end.line || 1,
      endColumn: end.column || undefined,
    },
  },
});

/** In SARIF's messages, single braces mark placeholders. */
const messageFrom = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&') });

function runOf({ tool, findings, error, warnings = [], properties }: SarifRun) {
  const rules = [...new Map(findings?.map((finding) => [finding.rule, finding])).values()];
  const ruleIndexes = new Map(rules.map(({ rule }, index) => [rule, index]));
  const notifications = [
    ...(error === undefined ? [] : [{ level: 'error', message: messageFrom(error) }]),
    ...warnings.map(({ file, reason }) => ({
      level: 'warning',
      message: messageFrom(reason),
      ...(file && { locations: [{ physicalLocation: artifactOf(file) }] }),
    })),
  ];
  const results = findings?.map((finding) => {
    const { rule, title, description, fingerprint, severity, confidence, category, swc, recommendation } =
      finding;
    const [first, ...related] = [
      ...finding.locations.map(placeOf),
      ...finding.pentestLocations.map(({ target }) => ({
        logicalLocations: [{ fullyQualifiedName: target, kind: 'resource' }],
      })),
    ];
    return {
      ruleId: rule,
      ruleIndex: ruleIndexes.get(rule),
      level: levelOf(finding),
      message: messageFrom(description || title),
      locations: first ? [first] : [],
      relatedLocations: related.map((place, index) => ({ id: index + 1, ...place })),
      ...(finding.triage?.status === 'invalid' && {
        suppressions: [
          { kind: 'external', status: 'accepted', justification: finding.triage.reasons?.join(', ') },
        ],
      }),
      partialFingerprints: { [FINGERPRINT_KEY]: fingerprint },
      properties: { severity, confidence, category, swc, recommendation, ...finding.properties },
    };
  });
  return {
    tool: {
      driver: {
        name: tool,
        organization: 'Assay',
        rules: rules.map((finding) => ({
          id: finding.rule,
          shortDescription: messageFrom(finding.title),
          help: messageFrom(finding.recommendation),
          defaultConfiguration: { level: levelOf(finding) },
          properties: { tags: [...new Set([...finding.category, ...finding.swc, ...finding.cwe])] },
        })),
      },
    },
    invocations: [{ executionSuccessful: results !== undefined, toolExecutionNotifications: notifications }],
    columnKind: 'utf16CodeUnits',
    ...(results && { results }),
    ...(properties && { properties }),
  };
}

/** A SARIF 2.1.0 log. */
export const sarifLog = (runs: SarifRun[]) => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: runs.map(runOf),
});
