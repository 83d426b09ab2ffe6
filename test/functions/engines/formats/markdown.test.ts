import { expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { zipOf } from '#test/support/archives.ts';
import { at } from '#test/support/samples.ts';

const read = (text) => readFindings(Buffer.from(text));
const LINK = 'https://github.com/acme/vault/blob/main/src/Vault.sol#L7-L9';
const TEXT = 'It calls out first.\n\n```python\n# Impact\nSeverity: none\n```';
const theft = {
  title: 'Reentrancy in `withdraw`',
  severity: 'major',
  description: TEXT,
  recommendation: 'Write first.',
  locations: [at('src/Vault.sol', 7, 9)],
};

test.each([
  [
    'an ID in its heading',
    `## [[H-01] Reentrancy in \`withdraw\`](https://a.example/1)\n\n${TEXT}\n\n### Lines of code\n\n${LINK}\n\n### Recommended Mitigation Steps\n\nWrite first.\n\n---\n`,
  ],
  [
    'bold labels',
    `### 5.1.1 Reentrancy in \`withdraw\`\n\n**Severity:** High Risk\n\n**Context:** [Vault.sol#L7-L9](${LINK})\n\n**Description:** ${TEXT}\n\n**Recommendation**: Write first.`,
  ],
  [
    'front matter',
    `---\ntitle: "Reentrancy in \`withdraw\`"\nseverity: high\nfile: src/Vault.sol:7-9\n---\n\n${TEXT}\n\n## Fix\n\nWrite first.`,
  ],
  [
    'its author and rating above it',
    `ada\n\nhigh\n\n# Reentrancy in \`withdraw\`\n\n## Summary\n${TEXT}\n\n## Code Snippet\n${LINK}\n\n## Tool used\nManual Review\n\n## Recommendation\nWrite first.`,
  ],
  [
    'a table of facts',
    `# Reentrancy in \`withdraw\`\n\n| Severity | Location |\n|---|---|\n| High | \`src/Vault.sol:7-9\` |\n\n${TEXT}\n\n# Recommendation\n\nWrite first.`,
  ],
  [
    'plain labels and an underlined title',
    `Reentrancy in \`withdraw\`\n===\nSeverity: High\nLocation: src/Vault.sol:7-9\n\n${TEXT}\n\nRecommendation:\nWrite first.`.replaceAll(
      '\n',
      '\r\n',
    ),
  ],
  [
    'a rating made of impact and likelihood',
    `# [H-01] Reentrancy in \`withdraw\`\n\n- **File:** src/Vault.sol:7-9\n\n## Severity\n\n**Impact:** High\n\n**Likelihood:** Medium\n\n## Description\n\n${TEXT}\n\n## Recommendations\n\nWrite first.`,
  ],
])('reads a finding with %s', async (_, text) => {
  expect(await read(text)).toMatchObject({
    format: 'markdown',
    findings: [{ ...theft, impact: '', visible: true }],
  });
});

test('reads the facts under a title past one that it has no field for', async () => {
  const { findings } = await read(
    '## 1. Theft\nSeverity: High\nOwner: Ada\nType: Timing\nTarget: src/Vault.sol:7-9\n\nIt pays first.\nHost: any',
  );
  expect(findings).toMatchObject([
    {
      description: 'Owner: Ada\n\nIt pays first.\nHost: any',
      notes: expect.stringContaining('Type: Timing'),
      locations: [at('src/Vault.sol', 7, 9)],
      pentestLocations: [],
    },
  ]);
});

test('reads a whole report, and names the sections that are no findings', async () => {
  const { findings, skipped } = await read(`<div align="center">Acme</div>

# Audit of Vault
## Summary
We found three.

| ID | Title | Severity |
|---|---|---|
| 1 | Theft | High |

## High Risk Findings (1)
### Theft
Anyone can take it.
#### Why it matters
Funds.
#### Impact
All is lost.

**Status:** Fixed in 3f2a1c
## Low Risk
### ERC-20 return values are ignored
Some tokens return false.
### [I-1] Typo
In a comment.
## Disclaimer
No warranty.`);
  expect(findings).toMatchObject([
    {
      title: 'Theft',
      severity: 'major',
      status: 'resolved',
      description: 'Anyone can take it.\n#### Why it matters\nFunds.',
      impact: 'All is lost.',
    },
    { title: 'ERC-20 return values are ignored', severity: 'minor' },
    { title: 'Typo', severity: 'info', description: 'In a comment.', notes: 'ID: I-1' },
  ]);
  expect(skipped.map(({ place }) => place)).toEqual(['Line 1', 'Line 4', 'Line 25']);
});

test('a heading that slips a level is still a finding, as is one copied with no-break spaces', async () => {
  const { findings } = await read('##\u00a0[L-07] One\nText.\n### [N-01] Two\nText.');
  expect(findings).toMatchObject([{ title: 'One', description: 'Text.' }, { title: 'Two' }]);
});

test('reads a zip with a finding in each file', async () => {
  const { findings, skipped } = await read(
    zipOf({ 'f/1.md': '# [M-1] One\n\n![shot](a.png)', 'f/2.md': '# Two\n\nText.', 'f/a.png': 'x' }),
  );
  expect(findings).toMatchObject([
    { title: 'One', severity: 'medium' },
    { title: 'Two', description: 'Text.' },
  ]);
  expect(skipped).toMatchObject([{ place: 'f/a.png' }]);
});

test.each([
  ['headings in a cell', 'Title,Description\nOne,"Text\n## Impact\nMore"'],
  ['a heading above it', '# Findings\n\n| Title | Severity |\n|---|---|\n| One | Low |'],
])('a table with %s is still a table', async (_, text) => {
  expect(await read(text)).toMatchObject({ format: 'csv', findings: [{ title: 'One' }] });
});
