import { z } from 'zod';
import type { Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { located, optionalText, position, severityOf } from './common.ts';

/** Today's Aderyn has only high and low. */
const LEVELS = ['critical', 'high', 'medium', 'low', 'nc'];
const MAX_HINTS = 100;

const Issue = z.object({
  title: z.string(),
  description: optionalText,
  detector_name: optionalText,
  instances: z.array(
    z.object({ contract_path: z.string(), line_no: position, src: optionalText, hint: optionalText }),
  ),
});

/** `aderyn --output report.json`: one finding for each detector, with all its instances. */
export const aderyn: Format<unknown> = {
  fits: (report) => LEVELS.some((level) => dig(report, `${level}_issues`, 'issues') !== undefined),

  read(report, reading) {
    for (const level of LEVELS) {
      const issues = dig(report, `${level}_issues`, 'issues');
      for (const [{ instances, ...issue }, place] of reading.each(Issue, issues, `${level}_issues.issues`)) {
        const hints = instances.flatMap(({ contract_path, line_no, hint }) =>
          hint ? `- ${fromPlain(`${contract_path}:${line_no}`)}: ${hint.replace(/\s+/g, ' ')}` : [],
        );
        const more =
          hints.length > MAX_HINTS && `${hints.length - MAX_HINTS} more hints are in Aderyn's file.`;
        reading.add({
          place,
          tool: 'aderyn',
          gathers: 'instances',
          // Aderyn quotes no code. The length of each instance, after the colon, is all it says of it.
          code: instances
            .map(({ contract_path, src }) => `${contract_path}:${src.split(':')[1]}`)
            .sort()
            .join(),
          fields: {
            rule: issue.detector_name,
            title: issue.title,
            severity: severityOf(level),
            description: paragraphs(issue.description, hints.slice(0, MAX_HINTS).join('\n'), more),
            locations: instances.map(({ contract_path, line_no }) =>
              located(contract_path, { line: line_no }),
            ),
          },
        });
      }
    }
  },
};
