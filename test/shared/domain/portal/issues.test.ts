import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { issuesFile } from '#shared/domain/portal/issues.ts';
import { at, versionOf } from '#test/functions/engines/reports/versions.ts';

const { findings } = versionOf({
  findings: [
    { title: 'Long', severity: 'minor', description: 'word '.repeat(14_000) },
    { title: 'Fixed', status: 'resolved' },
    {
      title: '=Overflow, "again"',
      severity: 'critical',
      locations: [at('src/Pool.sol', 7)],
      description: '**Bad:** a*b*c in `f[0]`\n\n/close\n\n1. Call\n   - it\n\n```\nx * y\n```',
    },
  ],
});
const title = '[Critical] VAU-03 =Overflow, "again"';
const rowsFor = (tracker) => parse(issuesFile(findings, tracker).text, { columns: true });

test('GitHub gets a request for each unresolved finding, worst first and within its limit', () => {
  const [worst, long, ...rest] = issuesFile(findings, 'github')
    .text.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rest).toEqual([]);
  expect(worst).toMatchObject({ title, body: expect.stringContaining('src/Pool.sol: 7') });
  expect(worst.body).toContain('**Bad:** a\\*b\\*c in `f[0]`');
  expect(long.body.length).toBeLessThan(65_536);
  expect(long.body).toMatch(/^This text is too long/);
});

test("GitLab's issues are confidential, and a text gives it no other command", () => {
  const [worst] = rowsFor('gitlab');
  expect(worst.title).toBe(title);
  expect(worst.description.match(/^\/.*/gm)).toEqual(['/confidential']);
});

test('Jira gets its priorities and its own markup', () => {
  const rows = rowsFor('jira');
  expect(rows).toMatchObject([{ Summary: title, Priority: 'Highest' }, { Priority: 'Low' }]);
  expect(rows[0].Description).toContain(
    'h3. Description\n\n*Bad:* a\\*b\\*c in {{f\\[0\\]}}\n\n/close\n\n# Call\n#* it\n\n{noformat}\nx * y\n{noformat}',
  );
});
