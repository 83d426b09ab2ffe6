import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { exportFindings } from '#functions/engines/formats/export/index.ts';
import { findingDefaults } from '#shared/domain/findings/finding.ts';

const project = { pid: 'p', name: 'Audit' };
const finding = (title, description = '') => ({
  ...findingDefaults,
  fid: '1',
  origin: { type: 'manual' },
  title,
  description,
});
const exported = async (format, ...findings) => String(await exportFindings(format, project, findings));

test.each([
  '```js\nopen',
  '~~~~\n~~~\nopen',
  '```\nclosed\n```\ntext',
  '- ```\n  in a list',
  '> ```\n> quoted',
  '- a\n  ```\nb\n```\nopen',
  '    ```',
])('the fences of %j swallow no later finding', async (text) => {
  const { children } = fromMarkdown(await exported('md', finding('One', text), finding('Two')));
  expect(children.filter(({ depth }) => depth === 2)).toHaveLength(2);
});

test.each([
  ['nested marks', `${'*a '.repeat(5000)}b${' a*'.repeat(5000)}`],
  ['a long list', '- item\n'.repeat(128_000)],
  ['nested quotes', '> '.repeat(450_000)],
])('%s before an open fence are exported whole', async (_, text) => {
  const written = await exported('md', finding('One', `${text}\n\n\`\`\`\nopen`));
  expect(written.endsWith(`${text}\n\n\`\`\`\nopen\n\`\`\`\n`)).toBe(true);
});

test.each([0, 1, 3])('the JSON of %i findings is indented as one document', async (count) => {
  const findings = Array(count).fill(finding('One', 'Two\nlines'));
  expect(await exported('json', ...findings)).toBe(`${JSON.stringify({ project, findings }, null, 2)}\n`);
});
