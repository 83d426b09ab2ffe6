import { z } from 'zod';
import type { Entry, Format, Reading } from '#functions/engines/formats/import/reading.ts';
import { dig, itemsOf } from '#functions/engines/formats/import/syntax/json.ts';
import { isRecord, withLegacyNames } from '#shared/domain/common/fields.ts';
import { Finding } from '#shared/domain/findings/finding.ts';
import { identityOf } from '#shared/domain/findings/same-finding.ts';
import { optionalText } from './common.ts';

const Fields = withLegacyNames({ reasons: 'violations' }, z.record(z.string(), z.unknown()));
const Identity = Finding.pick({ pid: true, fid: true, fingerprint: true });
const CheckResult = z.object({
  checkId: z.string(),
  error: optionalText,
  findings: z.unknown().optional(),
});

/** Converters and spreadsheets turn lines into text: "40", "L40", "1,240". */
function withNumbers(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => withNumbers(item));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, withNumbers(part, name)]));
  const isNumber = /^(line|column|start|end)$/.test(key) && /^\s*L?\d+([,.' ]\d{3})*\s*$/.test(`${value}`);
  return isNumber && typeof value === 'string' ? Number(value.replace(/\D/g, '')) : value;
}

/** The entry for a finding in Assay's own terms. Reviews, display ids and merges stay with the project it left. */
export function ownEntry(fields: Record<string, unknown>, place: string): Entry {
  const tool = dig(fields, 'origin', 'toolId');
  const identity = Identity.safeParse(fields).data;
  return {
    place,
    curated: true,
    tool: typeof tool === 'string' ? tool : undefined,
    fields: {
      ...fields,
      locations: withNumbers(fields.locations),
      duplicateOf: undefined,
      ...(identity && { fingerprint: identityOf(identity) }),
    },
  };
}

function add(reading: Reading, fields: Record<string, unknown>, place: string): void {
  const unknown = Object.keys(fields).filter((name) => !(name in Finding.shape) && name !== 'reasons');
  if (unknown.length > 0) reading.warn(place, `A finding has no field for ${unknown.join(', ')}`);
  if (fields.deleted === true) reading.skip(place, `"${fields.title}" is deleted`);
  else reading.add(ownEntry(fields, place));
}

/** A version holds a split finding once for each of its files. Here it is one again. */
function rejoined(entries: Iterable<readonly [Record<string, unknown>, string]>) {
  const whole = new Map<string, readonly [Record<string, unknown>, string]>();
  for (const [fields, place] of entries) {
    const key = fields.split === true && fields.fid ? `${fields.pid}/${fields.fid}/${fields.title}` : place;
    const [first, start = place] = whole.get(key) ?? [];
    whole.set(key, [
      first ? { ...first, locations: [first.locations, fields.locations].flat() } : fields,
      start,
    ]);
  }
  return whole.values();
}

function addAll(reading: Reading, list: unknown, path: string): void {
  for (const [fields, place] of rejoined(reading.each(Fields, list, path))) add(reading, fields, place);
}

const isCheckOutput = (document: unknown) =>
  itemsOf(dig(document, 'results')).some(({ value }) => dig(value, 'checkId') !== undefined);

/** An export, a report version, the output of `assay check`, or findings as the API takes and lists them. */
export const assay: Format<unknown> = {
  fits: (document) =>
    Array.isArray(dig(document, 'findings')) ||
    isCheckOutput(document) ||
    itemsOf(document).length === 0 ||
    itemsOf(document).some(({ value }) => dig(value, 'title') !== undefined),

  read(document, reading) {
    if (Array.isArray(dig(document, 'findings')))
      return addAll(reading, dig(document, 'findings'), 'findings');
    if (isCheckOutput(document)) {
      for (const [result, place] of reading.each(CheckResult, dig(document, 'results'), 'results')) {
        if (result.error) reading.warn(place, `The check ${result.checkId} failed: ${result.error}`);
        addAll(reading, result.findings, `${place}.findings`);
      }
      return;
    }
    for (const { value, place } of itemsOf(document)) {
      const fields = reading.parse(Fields, value, place);
      if (fields) add(reading, fields, place);
    }
  },
};
