import { expect, test } from 'vitest';
import { pictureOf } from '#functions/engines/reports/pictures.ts';
import { swatch } from '#test/support/images.ts';
import { readWord } from '#test/support/word.ts';
import { at, fileOf, ROOT } from './versions.ts';

const word = async (fields, rest) => readWord(await fileOf('docx', fields, rest));

test('holds the report with real headings, numbered code and a draft mark', async () => {
  const { text, all } = await word(
    {
      report: { type: 'draft' },
      findings: [{ locations: [at('A.sol', 2)], description: '3. third\n4. fourth' }],
    },
    { files: { [`${ROOT}/A.sol`]: 'contract A {\n  uint total;\n}' } },
  );
  for (const part of ['Northgate Security', 'VAU-01', '2  uint total;', 'DRAFT', 'Disclaimer'])
    expect(text).toContain(part);
  expect(all('w:pStyle').filter((style) => style['w:val'] === 'Heading2')).toHaveLength(1);
  expect(all('w:start')).toContainEqual({ 'w:val': '3' });
});

test.each([
  ['</w:t><w:br/> & $x$ #1 {firm}', '</w:t><w:br/> & $x$ #1 {firm}'],
  ['重入攻击 😀 สวัสดี', '重入攻击 😀 สวัสดี'],
  ['a\u0007b\ud800c\u202ed\uffff', 'a[U+0007]b[U+D800]c[U+202E]d[U+FFFF]'],
])('keeps %j as text', async (given, shown) => {
  const { text } = await word({
    firm: { name: given },
    project: { name: given },
    findings: [{ title: `T ${given}`, description: `\`\`\`\nC ${given}\n\`\`\`` }],
  });
  for (const part of [`T ${shown}`, `C ${shown}`, `${shown} prepared this report`])
    expect(text).toContain(part);
});

test('links within the file to bookmarks that exist, and outside it only to the web', async () => {
  const description = '[a](javascript:alert(1)) [b](file:///notes.txt) ![c](https://example.com/c.png)';
  const { all, images } = await word({ findings: [{ description }, {}] });
  const bookmarks = all('w:bookmarkStart');
  const anchors = all('w:hyperlink').flatMap((link) => link['w:anchor'] ?? []);
  expect(anchors.sort()).toEqual(bookmarks.map((mark) => mark['w:name']).sort());
  expect(new Set(bookmarks.map((mark) => mark['w:id'])).size).toBe(bookmarks.length);
  expect(all('Relationship').filter(({ TargetMode }) => TargetMode)).toMatchObject([
    { Target: 'https://example.com/c.png', Type: expect.stringMatching(/hyperlink$/) },
  ]);
  expect(images).toEqual([]);
});

test('fits a wide image to the page, and cuts a tall one into parts', async () => {
  const picture = async (...size) =>
    pictureOf(
      await swatch(...size)
        .png()
        .toBuffer(),
    );
  const pictures = new Map([
    ['wide', await picture(3000, 300)],
    ['tall', await picture(800, 4000)],
  ]);
  const { all } = await word(
    { report: { summary: '- ![](attachment:wide)\n\n![](attachment:tall)' } },
    { pictures },
  );
  const points = all('wp:extent').map(({ cx, cy }) => [cx, cy].map((emu) => Math.round(emu / 12_700)));
  expect(points).toEqual([[459, 46], ...Array(5).fill([476, 490])]);
  expect(new Set(all('wp:docPr').map(({ id }) => id)).size).toBe(6);
});
