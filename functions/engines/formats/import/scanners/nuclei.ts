import { z } from 'zod';
import type { Format } from '#functions/engines/formats/import/reading.ts';
import { dig, itemsOf } from '#functions/engines/formats/import/syntax/json.ts';
import { codeBlock, labelled, messageBlock, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { withLegacyNames } from '#shared/domain/common/fields.ts';
import { serviceAt } from '#shared/domain/pentests/targets.ts';
import { cweIn, optionalText, referencesTo, texts } from './common.ts';
import { addByIssueType, type Hit } from './web-issues.ts';

const Result = withLegacyNames(
  {
    templateID: 'template-id',
    matched: 'matched-at',
    matcher_name: 'matcher-name',
    extracted_results: 'extracted-results',
  },
  z.object({
    'template-id': z.string(),
    info: z.object({
      name: z.string(),
      severity: optionalText,
      description: optionalText,
      impact: optionalText,
      remediation: optionalText,
      reference: texts,
      classification: z.object({ 'cve-id': texts, 'cwe-id': texts, 'cvss-metrics': optionalText }).nullish(),
    }),
    host: optionalText,
    url: optionalText,
    ip: optionalText,
    path: optionalText,
    port: z.coerce.string().default(''),
    'matched-at': optionalText,
    'matcher-name': optionalText,
    'matcher-status': z.boolean().nullish(),
    'extracted-results': texts,
    'curl-command': optionalText,
    fuzzing_parameter: optionalText,
    request: optionalText,
    response: optionalText,
    interaction: z.record(z.string(), z.unknown()).nullish(),
  }),
);

function hitOf({ info, ...result }: z.infer<typeof Result>, place: string): Hit {
  const cves = info.classification?.['cve-id'].map((id) => id.toUpperCase()) ?? [];
  return {
    place,
    rule: result['template-id'],
    severity: info.severity,
    at: {
      target:
        result['matched-at'] || result.url || serviceAt(result.host || result.ip, result.port) || result.path,
      method: /^([A-Z]+) \S+ HTTP\//.exec(result.request)?.[1],
      parameter: result.fuzzing_parameter,
      note: result['matcher-name'],
    },
    issue: () => ({
      title: info.name,
      description: info.description.trim(),
      impact: info.impact.trim(),
      recommendation: info.remediation.trim(),
      cwe: cweIn(...(info.classification?.['cwe-id'] ?? [])),
      cvss: info.classification?.['cvss-metrics'],
      references: referencesTo([...info.reference, ...cves]),
    }),
    evidence: () =>
      paragraphs(
        codeBlock(result['extracted-results'].join('\n')),
        codeBlock(result['curl-command'], 'sh'),
        messageBlock(result.request),
        messageBlock(result.response, result['extracted-results']),
        labelled(
          'Callback',
          Object.entries(result.interaction ?? {})
            .map((fact) => fact.join(': '))
            .join('\n'),
        ),
      ),
  };
}

/** Nuclei's JSON Lines, or its JSON export, which is a list of the same. */
export const nuclei: Format<unknown> = {
  fits: (document) =>
    itemsOf(document).some(({ value }) => dig(value, 'template-id') ?? dig(value, 'templateID')),

  read(document, reading) {
    const hits = itemsOf(document).flatMap(({ value, place }) => {
      const result = reading.parse(Result, value, place);
      if (result?.['matcher-status'] !== false) return result ? hitOf(result, place) : [];
      reading.skip(place, `The template ${result['template-id']} did not match`);
      return [];
    });
    addByIssueType(reading, 'nuclei', hits);
  },
};
