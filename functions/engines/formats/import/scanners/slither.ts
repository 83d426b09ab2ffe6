import { z } from 'zod';
import type { Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { codeBlock } from '#functions/engines/formats/plain-text.ts';
import { describe } from '#functions/engines/slither/describe.ts';
import { type Place, scopeOf, signatureOf } from '#functions/engines/slither/elements.ts';
import { atFault } from '#functions/engines/slither/findings.ts';
import { Element } from '#functions/engines/slither/results.ts';
import { rules } from '#functions/engines/slither/rules/index.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { located, optionalText, position, severityOf } from './common.ts';

const SavedElement = Element.extend({
  source_mapping: z
    .object({
      filename_relative: optionalText,
      filename_short: optionalText,
      lines: z.array(position).default([]),
    })
    .prefault({}),
});

const Result = z.object({
  check: z.string(),
  impact: optionalText,
  confidence: optionalText,
  description: optionalText,
  elements: z.array(SavedElement).default([]),
});

/** The report has no source text, so a statement is quoted as Slither prints it. */
function placeOf(element: z.infer<typeof SavedElement>): Place | [] {
  const { filename_relative, filename_short, lines } = element.source_mapping;
  const path = filename_relative || filename_short;
  if (!path) return [];
  const last = element.type === 'contract' ? lines[0] : lines.at(-1);
  return { element, code: element.name, location: located(path, { line: lines[0] }, { line: last }) };
}

/** `slither --json`. Detectors are rated and worded as in Assay's own Slither check. */
export const slither: Format<unknown> = {
  fits: (report) =>
    isRecord(dig(report, 'results')) &&
    (typeof dig(report, 'success') === 'boolean' || Array.isArray(dig(report, 'results', 'detectors'))),

  read(report, reading) {
    if (dig(report, 'success') === false)
      throw invalid(`error: Slither's run failed. ${dig(report, 'error') ?? ''}`);
    for (const [result, place] of reading.each(
      Result,
      dig(report, 'results', 'detectors'),
      'results.detectors',
    )) {
      const { check, elements } = result;
      const rule = Object.hasOwn(rules, check) ? rules[check] : undefined;
      const places = elements.flatMap(placeOf);
      const faulty: Element[] = rule ? atFault(rule, elements) : elements;
      const pointed = places.filter(({ element }) => faulty.includes(element));
      const faults = pointed.length > 0 ? pointed : places;
      const [fault] = faults;
      const original = codeBlock(result.description);
      const scope = fault && scopeOf(fault.element);
      reading.add({
        place,
        tool: 'slither',
        scope: scope && signatureOf(scope),
        // Sorted, because Slither's order varies from run to run.
        code: places
          .map(({ code }) => code)
          .sort()
          .join('\n'),
        fields: {
          rule: check,
          title: rule?.title ?? check,
          severity: rule?.severity ?? severityOf(result.impact),
          confidence: result.confidence,
          category: rule?.category,
          weakness: rule?.weakness,
          swc: rule?.swc?.map((id) => `SWC-${id}`),
          recommendation: rule?.recommendation,
          locations: [
            ...new Map(faults.map(({ location }) => [JSON.stringify(location), location])).values(),
          ],
          ...(rule && fault
            ? { description: describe(rule, elements, places, fault), notes: original }
            : { description: original }),
        },
      });
    }
  },
};
