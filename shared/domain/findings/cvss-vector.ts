import { keysOf, line } from '#shared/domain/common/fields.ts';

// The grammar alone, since every handler and page loads a finding's schema. Scores are in cvss.ts.

const table = (metrics: string) =>
  new Map(metrics.split(' ').map((metric) => [metric.split(':')[0] ?? '', metric.split(/[:|]/).slice(1)]));

/** Each metric's values, in the standard's order. A metric that can be X (not defined) is optional. */
export const cvssGrammar = {
  '3.1': table(
    'AV:N|A|L|P AC:L|H PR:N|L|H UI:N|R S:U|C C:N|L|H I:N|L|H A:N|L|H ' +
      'E:X|U|P|F|H RL:X|O|T|W|U RC:X|U|R|C CR:X|L|M|H IR:X|L|M|H AR:X|L|M|H ' +
      'MAV:X|N|A|L|P MAC:X|L|H MPR:X|N|L|H MUI:X|N|R MS:X|U|C MC:X|N|L|H MI:X|N|L|H MA:X|N|L|H',
  ),
  '4.0': table(
    'AV:N|A|L|P AC:L|H AT:N|P PR:N|L|H UI:N|P|A VC:N|L|H VI:N|L|H VA:N|L|H SC:N|L|H SI:N|L|H SA:N|L|H ' +
      'E:X|A|P|U CR:X|L|M|H IR:X|L|M|H AR:X|L|M|H MAV:X|N|A|L|P MAC:X|L|H MAT:X|N|P MPR:X|N|L|H MUI:X|N|P|A ' +
      'MVC:X|N|L|H MVI:X|N|L|H MVA:X|N|L|H MSC:X|N|L|H MSI:X|N|L|H|S MSA:X|N|L|H|S ' +
      'S:X|N|P AU:X|N|Y R:X|A|U|I V:X|D|C RE:X|L|M|H U:X|Clear|Green|Amber|Red',
  ),
};
export type CvssVersion = keyof typeof cvssGrammar;
export const cvssVersions = keysOf(cvssGrammar);

export interface Cvss {
  version: CvssVersion;
  /** Values by metric, such as `{ AV: 'N' }`. */
  metrics: Record<string, string>;
}

/** Reads a vector in any letter case and order, or says what is wrong. 3.0 has the metrics of 3.1, and is read as it. */
export function parseCvss(vector: string): Cvss | { problem: string } {
  const [prefix, ...parts] = vector.trim().toUpperCase().replace(/\/$/, '').split('/');
  const version = cvssVersions.find((known) => prefix?.replace('3.0', '3.1') === `CVSS:${known}`);
  if (!version) return { problem: 'A vector starts with CVSS:3.1/ or CVSS:4.0/' };

  const metrics: Cvss['metrics'] = {};
  for (const part of parts) {
    const [name = '', ...given] = part.split(':');
    const values = cvssGrammar[version].get(name);
    if (!values) return { problem: `CVSS ${version} has no metric "${name}"` };
    if (metrics[name]) return { problem: `${name} is given twice` };
    const value = values.find((known) => known.toUpperCase() === given.join(':'));
    if (!value) return { problem: `${name} must be one of ${values.join(', ')}, not "${given.join(':')}"` };
    metrics[name] = value;
  }
  const missing = [...cvssGrammar[version]].filter(([name, values]) => !metrics[name] && values[0] !== 'X');
  if (missing.length > 0) return { problem: `The vector lacks ${missing.map(([name]) => name).join(', ')}` };
  return { version, metrics };
}

/** In the standard's order, without the metrics that are not defined. */
export function formatCvss({ version, metrics }: Cvss): string {
  const defined = [...cvssGrammar[version].keys()].filter((name) => (metrics[name] ?? 'X') !== 'X');
  return [`CVSS:${version}`, ...defined.map((name) => `${name}:${metrics[name]}`)].join('/');
}

/** A CVSS vector, or empty. */
export const CvssVector = line(300)
  .superRefine((vector, context) => {
    const parsed = parseCvss(vector);
    if (vector && 'problem' in parsed) context.addIssue({ code: 'custom', message: parsed.problem });
  })
  .overwrite((vector) => {
    const parsed = parseCvss(vector);
    return 'problem' in parsed ? vector : formatCvss(parsed);
  });
