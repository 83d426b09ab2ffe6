import { z } from 'zod';
import type { Format } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { paragraphs } from '#functions/engines/formats/plain-text.ts';
import { located, optionalText, position, severityOf } from './common.ts';

const NOTE = 1;

const Entry = z.object({
  label: z.string(),
  entryType: position.optional(),
  author: optionalText,
  details: z
    .object({
      severity: optionalText,
      difficulty: optionalText,
      type: optionalText,
      description: optionalText,
      exploit: optionalText,
      recommendation: optionalText,
    })
    .prefault({}),
  locations: z.array(
    z.object({
      path: z.string(),
      startLine: position,
      endLine: position,
      label: optionalText,
      description: optionalText,
    }),
  ),
});

/** The `.weaudit` file of the VS Code extension. Its lines count from 0, ends included. */
export const weaudit: Format<unknown> = {
  fits: (file) => Array.isArray(dig(file, 'treeEntries')),

  read(file, reading) {
    for (const [{ label }, place] of reading.each(Entry, dig(file, 'resolvedEntries'), 'resolvedEntries'))
      reading.skip(place, `"${label}" was put aside as resolved in weAudit`);

    for (const [{ details, locations, ...entry }, place] of reading.each(
      Entry,
      dig(file, 'treeEntries'),
      'treeEntries',
    )) {
      const facts = Object.entries({
        Author: entry.author,
        Type: details.type,
        Difficulty: details.difficulty,
      });
      const remarks = locations
        .filter(({ label, description }) => label || description)
        .map((at) => paragraphs(`${at.path}:${at.startLine + 1} ${at.label}`, at.description));
      reading.add({
        place,
        tool: 'weaudit',
        // The auditor goes on writing the description, and it is still the same finding.
        code: entry.label,
        fields: {
          title: entry.label,
          type: entry.entryType === NOTE ? 'note' : 'finding',
          severity: severityOf(details.severity),
          description: paragraphs(details.description, ...remarks),
          proofOfConcept: details.exploit,
          recommendation: details.recommendation,
          notes: paragraphs(...facts.map(([name, value]) => value && `${name}: ${value}`)),
          locations: locations.map((at) =>
            located(at.path, { line: at.startLine + 1 }, { line: at.endLine + 1 }),
          ),
        },
      });
    }
  },
};
