import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { at, fileOf, ROOT } from './versions.ts';

const write = async (fields, rest) => `${await fileOf('md', fields, rest)}`;
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const nodesIn = (text) =>
  descendants(fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
const textOf = (node) =>
  descendants(node)
    .map(({ value = '' }) => value)
    .join('');

test("keeps the authors' Markdown, under the report's headings, and numbers the code", async () => {
  const text = await write(
    {
      findings: [
        {
          locations: [at('A.sol', 2)],
          description: '# Why\n\n**Very `odd` call** costs $5\n\n````js\n```\n````',
        },
      ],
    },
    { files: { [`${ROOT}/A.sol`]: 'contract A {\n  uint total;\n}' } },
  );
  for (const part of [
    '### VAU-01: Withdrawals can be repeated',
    '#### Description\n\n##### Why\n\n**Very `odd` call** costs \\$5\n\n````js\n```\n````',
    '```sol\n  1  contract A {\n> 2    uint total;\n  3  }\n```',
  ])
    expect(text).toContain(part);
});

test('turns raw HTML into text, and fetches no image', async () => {
  const description = '<script>alert(1)</script>\n\n[a](javascript:alert(1)) ![b](https://example.com/b.png)';
  const nodes = nodesIn(await write({ findings: [{ description }] }));
  expect(nodes.filter(({ type, url }) => type === 'html' || url)).toMatchObject([
    { type: 'link', url: 'https://example.com/b.png' },
  ]);
  expect(textOf(nodes[0])).toContain('<script>alert(1)</script>');
});

test('a title reads back as it was typed, in its heading and in the table', async () => {
  const marks = fc.constantFrom(...'*_~|#<>[]()!\\&$;a1', '<b>', '&amp;', ' x');
  await fc.assert(
    fc.asyncProperty(fc.array(marks, { minLength: 1, maxLength: 12 }), async (parts) => {
      const title = `T${parts.join('')}`;
      const nodes = nodesIn(await write({ findings: [{ title }] }));
      const texts = (wanted) => nodes.filter(({ type }) => type === wanted).map(textOf);
      expect(texts('heading')).toContain(`VAU-01: ${title}`);
      expect(texts('tableCell')).toContain(title);
    }),
    { seed: 1, numRuns: 40 },
  );
});
