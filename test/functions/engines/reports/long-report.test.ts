import { getDocumentProxy } from 'unpdf';
import { expect, test } from 'vitest';
import { composeReport } from '#functions/engines/reports/content/compose.ts';
import { writePdf } from '#functions/engines/reports/pdf.ts';
import { writeWord } from '#functions/engines/reports/word/word.ts';
import { inputOf } from '#test/bench/support/long-report.ts';
import { pdfText } from '#test/support/pdf.ts';
import { readWord } from '#test/support/word.ts';

// Thousands of findings are written in parts. Here the parts are made tiny instead.
const document = composeReport(inputOf(8));

test('a PDF that is set in parts has its pages in order, and links and bookmarks that reach across them', async () => {
  const bytes = await writePdf(document, 12_000);
  const [pages, pdf] = [await pdfText(bytes), await getDocumentProxy(new Uint8Array(bytes))];
  const pageOf = async ([ref]) => (await pdf.getPageIndex(ref)) + 1;
  for (const [index, text] of pages.entries())
    if (index > 0) expect(text).toMatch(new RegExp(`\\b${index + 1}$`));

  const outline = await pdf.getOutline();
  expect(outline.slice(2).map(({ title }) => title)).toEqual(document.sections.map(({ title }) => title));
  const contents = pages.find((text) => text.includes('Contents'));
  for (const { title, dest } of outline.slice(2))
    expect(contents).toContain(`${title} ${await pageOf(dest)}`);

  const findings = outline.flatMap(({ items }) => items);
  expect(findings).toHaveLength(8);
  const links = (
    await Promise.all(pages.map(async (_, index) => (await pdf.getPage(index + 1)).getAnnotations()))
  ).flat();
  expect(links.filter(({ unsafeUrl }) => unsafeUrl?.startsWith('anchor:'))).toEqual([]);
  for (const { title, dest } of findings) {
    expect(pages[(await pageOf(dest)) - 1]).toContain(/claim\d+/.exec(title)[0]);
    expect(links.map((link) => link.dest)).toContainEqual(dest);
  }
});

test('a Word file that is written a finding at a time says the same', async () => {
  const bodyOf = async (most) =>
    (await readWord(await writeWord(document, most))).body
      .replaceAll('<w:proofErr w:type="gramEnd"/>', '')
      .replace(/ [rw]:id="[^"]*"/g, '');
  expect(await bodyOf(0)).toBe(await bodyOf(8));
});
