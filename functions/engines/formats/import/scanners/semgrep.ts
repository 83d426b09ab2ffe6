import { z } from 'zod';
import type { Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { codeBlock, fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import {
  cweIn,
  headline,
  located,
  optionalText,
  position,
  referencesTo,
  severityOf,
  texts,
} from './common.ts';

const Position = z
  .object({ line: position, col: position.optional() })
  .transform(({ line, col }) => ({ line, column: col }));

const Result = z.object({
  check_id: z.string(),
  path: z.string(),
  start: Position,
  end: Position.optional(),
  extra: z.object({
    message: optionalText,
    severity: optionalText,
    lines: optionalText,
    fix: optionalText,
    dataflow_trace: z.record(z.string(), z.unknown()).nullish(),
    is_ignored: z.boolean().nullish(),
    metadata: z.object({ cwe: texts, references: texts, source: texts, confidence: texts }).prefault({}),
  }),
});

const Problem = z.object({ message: optionalText, path: optionalText });

/** What Semgrep writes in place of the code, for those who aren't signed in to it. */
const WITHHELD = 'requires login';

/** The places in a trace, whose shape has changed between versions. */
function stepsIn(trace: unknown): string[] {
  const [path, line] = [dig(trace, 'path'), dig(trace, 'start', 'line')];
  if (path && line) return [`1. ${fromPlain(`${path}:${line}`)}`];
  return typeof trace === 'object' ? Object.values(trace ?? {}).flatMap(stepsIn) : [];
}

/** `semgrep --json`. */
export const semgrep: Format<unknown> = {
  fits(report) {
    const results = dig(report, 'results');
    if (!Array.isArray(results)) return false;
    return Array.isArray(dig(report, 'errors')) || dig(results[0], 'check_id') !== undefined;
  },

  read(report, reading) {
    for (const [{ message, path }, place] of reading.each(Problem, dig(report, 'errors'), 'errors'))
      reading.warn(place, `Semgrep had trouble${path && ` with ${path}`}: ${headline(message)}`);

    for (const [{ extra, ...result }, place] of reading.each(Result, dig(report, 'results'), 'results')) {
      if (extra.is_ignored) {
        reading.skip(place, `${result.check_id} is silenced by a nosemgrep comment`);
        continue;
      }
      const code = extra.lines === WITHHELD ? '' : extra.lines;
      const { taint_source, intermediate_vars, taint_sink } = extra.dataflow_trace ?? {};
      const flow = stepsIn([taint_source, intermediate_vars, taint_sink]).join('\n');
      reading.add({
        place,
        tool: 'semgrep',
        code,
        fields: {
          // Local rules are named after their whole path, and the end is what tells them apart.
          rule: result.check_id.slice(-200),
          title: headline(extra.message) || result.check_id,
          severity: severityOf(extra.severity),
          confidence: extra.metadata.confidence[0],
          description: paragraphs(extra.message, codeBlock(code)),
          proofOfConcept: flow && paragraphs('Flow, from its source:', flow),
          recommendation: extra.fix && paragraphs('Replace the code with:', codeBlock(extra.fix)),
          cwe: cweIn(...extra.metadata.cwe),
          references: referencesTo([...extra.metadata.references, ...extra.metadata.source]),
          locations: [located(result.path, result.start, result.end)],
        },
      });
    }
  },
};
