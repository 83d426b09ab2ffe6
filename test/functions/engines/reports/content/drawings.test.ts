import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileOf } from '#test/functions/engines/reports/versions.ts';
import { pdfText } from '#test/support/pdf.ts';

const description = [
  'It costs $5, as $\\frac{x}{y}$ says. See <finding:p1/2> and <finding:other/2>.',
  '$$\n\\sum_i x_i\n$$',
  '```dot\ndigraph { Attacker -> Pool }\n```',
  '```math\n\\sqrt{\n```',
  '```dot\ndigraph { a -> }\n```',
].join('\n\n');
const fields = { findings: [{ description }, {}] };

test('the PDF draws formulas and diagrams, keeps those with a fault, and names findings by id', async () => {
  const text = (await pdfText(await fileOf('pdf', fields))).join(' ').replace(/\s+/g, ' ');
  expect(text).toContain('It costs $5, as says. See VAU-02 and another finding. Attacker Pool');
  expect(text).toContain('\\sqrt{ This could not be drawn: Missing close brace');
  expect(text).toContain('digraph { a -> } This could not be drawn: syntax error');
});

test('the Word file has each as an image, described by its source', async () => {
  const xml = strFromU8(unzipSync(await fileOf('docx', fields))['word/document.xml']);
  expect([...xml.matchAll(/<wp:docPr [^>]*descr="([^"]*)"/g)].map(([, source]) => source)).toEqual([
    '\\frac{x}{y}',
    '\\sum_i x_i',
    'digraph { Attacker -&gt; Pool }',
  ]);
});

test('the Markdown file has formulas as GitHub reads them', async () => {
  const text = `${await fileOf('md', fields)}`;
  expect(text).toContain('It costs \\$5, as $`\\frac{x}{y}`$ says.');
  expect(text).toContain('```math\n\\sum_i x_i\n```');
});
