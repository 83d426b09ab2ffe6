import { expect, test } from 'vitest';
import { cvssMetrics, scoreCvss } from '#shared/domain/findings/cvss.ts';
import { CvssVector, cvssGrammar, cvssVersions, formatCvss } from '#shared/domain/findings/cvss-vector.ts';

const WORST = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';

test.each([
  [WORST, 9.8, 'Critical'],
  [`${WORST}/E:U/RL:O/RC:C`, 8.5, 'High'],
  ['CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N', 6.1, 'Medium'],
  ['CVSS:3.1/AV:N/AC:H/PR:N/UI:N/S:U/C:L/I:N/A:N', 3.7, 'Low'],
  ['CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:N', 0, 'None'],
  ['CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N', 9.3, 'Critical'],
  ['CVSS:4.0/AV:L/AC:L/AT:P/PR:L/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N', 7.3, 'High'],
  ['CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:N/SC:N/SI:N/SA:N', 0, 'None'],
])('%s scores %d', (vector, score, rating) => {
  expect(scoreCvss(vector)).toMatchObject({ score, rating });
});

test.each([
  ['AV:N/AC:L/Au:N/C:P/I:P/A:P', 'starts with CVSS:3.1/ or CVSS:4.0/'],
  [WORST.replace('AV:N', 'AV:Q'), 'AV must be one of N, A, L, P, not "Q"'],
  [WORST.replace('/S:U', '').replace('/A:H', ''), 'lacks S, A'],
  [`${WORST}/AT:N`, 'CVSS 3.1 has no metric "AT"'],
  [`${WORST}/C:L`, 'C is given twice'],
])('%s is refused with the cause', (vector, cause) => {
  expect(CvssVector.safeParse(vector).error.issues[0].message).toContain(cause);
  expect(() => scoreCvss(vector)).toThrow(cause);
});

test('a vector is stored in its standard form, and may be empty', () => {
  expect(CvssVector.parse(' cvss:3.0/a:h/av:n/ac:l/pr:n/ui:n/s:u/c:h/i:h/e:x/ ')).toBe(WORST);
  expect(CvssVector.parse('')).toBe('');
});

test.each(cvssVersions)('every choice in a %s calculator is described, and has a score', (version) => {
  const offered = cvssMetrics(version);
  expect(offered.map(({ key, values }) => [key, values.map((value) => value.key)])).toEqual([
    ...cvssGrammar[version],
  ]);
  const base = Object.fromEntries(
    offered.filter(({ required }) => required).map(({ key, values }) => [key, values.at(-1).key]),
  );
  for (const { key, values } of offered) {
    for (const value of values) {
      expect(value.label).not.toBe('');
      expect(
        scoreCvss(formatCvss({ version, metrics: { ...base, [key]: value.key } })).score,
      ).toBeGreaterThan(0);
    }
  }
});
