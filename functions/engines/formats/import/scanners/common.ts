import { z } from 'zod';
import { truncate } from '#shared/domain/common/format.ts';
import type { Severity } from '#shared/domain/findings/severity.ts';

/** Text that a tool may leave out, or write as null. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

/** A line or a column, which a converter may have turned into text. */
export const position = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
  z.int(),
);

/** One text or a list of them, as a list. */
export const texts = z
  .unknown()
  .optional()
  .transform((value) => [value].flat().filter((item) => typeof item === 'string'));

/** Tools' words for a severity, on an audit's scale. A pentest moves them onto its own. */
const SEVERITIES = new Map<string, Severity>([
  ['critical', 'critical'],
  ['veryhigh', 'critical'],
  ['blocker', 'critical'],
  ['high', 'major'],
  ['important', 'major'],
  ['error', 'major'],
  ['medium', 'medium'],
  ['moderate', 'medium'],
  ['warning', 'medium'],
  ['low', 'minor'],
  ['note', 'minor'],
  ['info', 'info'],
  ['information', 'info'],
  ['informational', 'info'],
  ['none', 'info'],
  ['negligible', 'info'],
  ['nc', 'info'],
  ['noncritical', 'info'],
  ['qa', 'info'],
  ['med', 'medium'],
  ['gas', 'optimization'],
  ['gasoptimization', 'optimization'],
]);

/** Any other word passes through, for validation to take or to warn of. */
export function severityOf(word: string): string | undefined {
  const folded = word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]+|\b(risk|severity)\b/g, '');
  return /^(unknown|undetermined|n\/a|)$/.test(folded) ? undefined : (SEVERITIES.get(folded) ?? word);
}

/** CVSS's rating for a score, which may have a decimal comma. Undefined for 0, and for what is no score. */
export function severityOfScore(given: unknown): Severity | undefined {
  const score = Number(`${given}`.replace(',', '.'));
  if (!(score > 0 && score <= 10)) return undefined;
  return score >= 9 ? 'critical' : score >= 7 ? 'major' : score >= 4 ? 'medium' : 'minor';
}

/** The CVSS vector in a text, with the version that tools leave off. One of version 2 is left as it is. */
export function vectorIn(text: string): string {
  const [, version, metrics] = /(CVSS:\d\.\d\/)?\b(AV:[\w:/]+)/i.exec(text) ?? [];
  if (!metrics || /\/Au:[NSM]\/C:/i.test(metrics)) return text;
  return (version ?? `CVSS:${/\/VC:/i.test(metrics) ? '4.0' : '3.1'}/`) + metrics;
}

const idsIn =
  (prefix: string) =>
  (...sources: string[]) => {
    const numbers = [...sources.join(' ').matchAll(new RegExp(`\\b${prefix}[-:_ ]?0*([1-9]\\d*)`, 'gi'))];
    return [...new Set(numbers.map(([, number]) => `${prefix}-${number}`))];
  };

/** The CWE ids that some texts name, however they spell them. */
export const cweIn = idsIn('CWE');
export const swcIn = idsIn('SWC');

export const referencesTo = (addresses: string[]) =>
  [...new Set(addresses.map((address) => address.trim()))].filter(Boolean).map((value) => ({ value }));

/** The first sentence of a message. */
export const headline = (message: string) =>
  truncate(
    message
      .trim()
      .slice(0, 1000)
      .replace(/\s+/g, ' ')
      .split(/(?<=[a-z)`'"]{3})\.(?: |$)/)[0] ?? '',
    150,
  );

interface Span {
  line?: number | null;
  column?: number | null;
}

const positionOf = ({ line, column }: Span) => ({ line: line ?? 1, ...(column && column > 0 && { column }) });

/** A location from a tool's path, which may be Windows' or start with `./`. A whole file stands at line 1. */
export const located = (path: string, start: Span, end: Span = start) => ({
  file: path.replaceAll('\\', '/').replace(/^(\.\/)+/, ''),
  start: positionOf(start),
  end: positionOf({ ...end, line: end.line ?? start.line }),
});
