import { z } from 'zod';
import type { Format, Reading } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { codeBlock, fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { located, optionalText, position, severityOf, swcIn } from './common.ts';

const Step = z.object({
  name: optionalText,
  origin: optionalText,
  value: optionalText,
  address: optionalText,
});

const Issue = z.object({
  title: z.string(),
  'swc-id': z.coerce.string().default(''),
  severity: optionalText,
  description: optionalText,
  contract: optionalText,
  function: optionalText,
  filename: optionalText,
  lineno: position.nullish(),
  code: optionalText,
  tx_sequence: z
    .object({ steps: z.array(Step) })
    .optional()
    .catch(undefined),
});

const IssueV2 = z.object({
  swcID: z.string(),
  swcTitle: z.string(),
  severity: optionalText,
  description: z.object({ head: optionalText, tail: optionalText }),
  locations: z.array(z.object({ sourceMap: optionalText })).default([]),
});

/** The first step, which has no address, deploys the contract. */
const stepText = ({ name, origin, value, address }: z.infer<typeof Step>, at: number) =>
  `${at + 1}. ${fromPlain(`${origin} ${address ? `calls ${name}` : 'deploys the contract'} with value ${value}`)}`;

function readV2(reports: unknown[], reading: Reading): void {
  for (const [at, report] of reports.entries()) {
    for (const [issue, place] of reading.each(IssueV2, dig(report, 'issues'), `[${at}].issues`)) {
      const offsets = issue.locations.map(({ sourceMap }) => sourceMap).join(', ');
      reading.warn(place, 'The jsonv2 format has no lines. Run Mythril with -o json to get locations');
      reading.add({
        place,
        tool: 'mythril',
        fields: {
          rule: issue.swcID,
          title: issue.swcTitle,
          swc: swcIn(issue.swcID),
          severity: severityOf(issue.severity),
          description: fromPlain(paragraphs(issue.description.head, issue.description.tail)),
          notes: offsets && `Source map: ${offsets}`,
        },
      });
    }
  }
}

/** `myth analyze -o json`, or `-o jsonv2`. */
export const mythril: Format<unknown> = {
  fits: (report) =>
    Array.isArray(report)
      ? dig(report[0], 'sourceFormat') !== undefined
      : typeof dig(report, 'success') === 'boolean' && Array.isArray(dig(report, 'issues')),

  read(report, reading) {
    if (Array.isArray(report)) return readV2(report, reading);
    if (dig(report, 'success') === false)
      throw invalid(`error: Mythril's run failed. ${dig(report, 'error') ?? ''}`);
    for (const [issue, place] of reading.each(Issue, dig(report, 'issues'), 'issues')) {
      const { filename, lineno, code, title } = issue;
      const swc = swcIn(`SWC-${issue['swc-id']}`);
      const scope = [issue.contract, issue.function].filter(Boolean).join('.');
      const lastLine = lineno && lineno + code.trimEnd().split('\n').length - 1;
      reading.add({
        place,
        tool: 'mythril',
        scope,
        code,
        fields: {
          rule: swc[0] ?? title,
          title,
          swc,
          severity: severityOf(issue.severity),
          description: paragraphs(
            fromPlain(issue.description),
            scope && `In ${fromPlain(scope)}.`,
            codeBlock(code, 'solidity'),
          ),
          reproduce: issue.tx_sequence?.steps.map(stepText).join('\n'),
          locations: filename ? [located(filename, { line: lineno }, { line: lastLine })] : [],
        },
      });
    }
  },
};
