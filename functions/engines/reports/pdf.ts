import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { create, type Font } from 'fontkit';
import { assetFolder } from '#functions/programs.ts';
import type { Picture, ReportDocument } from '#shared/domain/reports/document/model.ts';
import { fontPaths, fontStacks } from './fonts.ts';
import { joined, type Place, partsOf, type Stretch } from './pdf-parts.ts';
import { placement } from './placement.ts';
import { spelledOut, visible } from './visible.ts';

let fonts: Font[] | undefined;

function hasGlyph(codePoint: number): boolean {
  fonts ??= fontPaths().flatMap((path) => {
    const file = create(readFileSync(path));
    return 'fonts' in file ? file.fonts : file;
  });
  return fonts.some((font) => font.hasGlyphForCodePoint(codePoint));
}

/** These join or vary their neighbours, as in emoji, and need no glyph. */
const JOINER = /\p{Join_Control}|\p{Variation_Selector}/u;

/** Also spells out each character that no font has, which Typst would draw as an empty box. */
const printable = (text: string) =>
  visible(text).replace(/[^\n -~]/gu, (character) =>
    JOINER.test(character) || hasGlyph(character.codePointAt(0) ?? 0) ? character : spelledOut(character),
  );

const workspace = assetFolder('report-assets');
let compiler: NodeCompiler | undefined;

const pathOf = (name: string, { type }: Picture) => `/pictures/${name}.${type}`;

/** Where a part stands in a report that is set in several. */
interface Part {
  index: number;
  isLast: boolean;
  pagesBefore: number;
  /** The page of each section, by its anchor, as far as they are known. */
  pages: Record<string, number>;
}

/** What Typst is given. Users' text reaches the templates only as strings in JSON, which it never evaluates. */
export function typstInputs(
  whole: ReportDocument,
  stretches = partsOf(whole, Number.POSITIVE_INFINITY)[0],
  part?: Part,
) {
  const { palette, logo, pictures, sections, ...document } = whole;
  const shown = [...pictures].map(([id, picture]) => [
    id,
    { path: pathOf(id, picture), ...placement(picture) },
  ]);
  const report = {
    ...document,
    logo: logo && pathOf('logo', logo),
    sections: stretches,
    titles: sections.map(({ title }) => title),
  };
  return {
    report: JSON.stringify(report, (_, value) => (typeof value === 'string' ? printable(value) : value)),
    part: JSON.stringify(part ?? null),
    theme: JSON.stringify({ palette, fonts: fontStacks }),
    pictures: JSON.stringify(Object.fromEntries(shown)),
  };
}

function typeset(document: ReportDocument, stretches?: Stretch[], part?: Part) {
  compiler ??= NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: fontPaths() }] });
  try {
    for (const [name, picture] of [...document.pictures, ['logo', document.logo] as const]) {
      if (picture) compiler.mapShadow(join(workspace, pathOf(name, picture)), Buffer.from(picture.data));
    }
    const inputs = typstInputs(document, stretches, part);
    const compiled = compiler.compile({ mainFilePath: join(workspace, 'report.typ'), inputs });
    if (!compiled.result) {
      const causes = compiled.takeError()?.shortDiagnostics.map(({ message }) => message);
      throw new Error(`The report could not be typeset: ${causes?.join('; ')}`);
    }
    const { result } = compiled;
    const [places = []]: Place[][] = part
      ? compiler.query(result, { selector: '<places>', field: 'value' })
      : [];
    // Tags for screen readers make one tree for a file, and the trees of parts can't be joined.
    const file = compiler.pdf(result, {
      creationTimestamp: Math.floor(document.created / 1000),
      pdfTags: !part,
    });
    return { file, places, pageCount: result.numOfPages };
  } finally {
    // Typst's cache is global, and would otherwise keep every client's report in memory.
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}

/** Typst's pages are freed with the small object that stands for them, which V8 sees no reason to collect soon. */
async function freePages(): Promise<void> {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await setImmediate();
}

/** Typesets a report. The same document gives the same bytes. */
export async function writePdf(document: ReportDocument, partBytes?: number): Promise<Uint8Array> {
  const parts = partsOf(document, partBytes);
  if (parts.length === 1) return typeset(document).file;

  const [files, places]: [Uint8Array[], Place[]] = [[], []];
  let pagesBefore = 0;
  for (const [index, stretches] of parts.entries()) {
    await freePages();
    const set = typeset(document, stretches, {
      index,
      isLast: index === parts.length - 1,
      pagesBefore,
      pages: {},
    });
    files.push(set.file);
    places.push(...set.places);
    pagesBefore += set.pageCount;
  }
  // The table of contents is in the first part. Its numbers have a column of their own, so no page moves.
  await freePages();
  const pages = Object.fromEntries(
    places.flatMap(({ level, anchor, page }) => (level === 1 ? [[anchor, page]] : [])),
  );
  const { file } = typeset(document, parts[0], { index: 0, isLast: false, pagesBefore: 0, pages });
  await freePages();
  return joined([file, ...files.slice(1)], places);
}
