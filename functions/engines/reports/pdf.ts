import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { create, type Font } from 'fontkit';
import { assetFolder } from '#functions/programs.ts';
import type { Picture, ReportDocument } from '#shared/domain/reports/document/model.ts';
import { fontPaths, fontStacks } from './fonts.ts';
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

/** What Typst is given. Users' text reaches the templates only as strings in JSON, which it never evaluates. */
export function typstInputs({ palette, logo, pictures, ...document }: ReportDocument) {
  const shown = [...pictures].map(([id, picture]) => [
    id,
    { path: pathOf(id, picture), ...placement(picture) },
  ]);
  return {
    report: JSON.stringify({ ...document, logo: logo && pathOf('logo', logo) }, (_, value) =>
      typeof value === 'string' ? printable(value) : value,
    ),
    theme: JSON.stringify({ palette, fonts: fontStacks }),
    pictures: JSON.stringify(Object.fromEntries(shown)),
  };
}

/** Typesets a report. The same document gives the same bytes. */
export function writePdf(document: ReportDocument): Uint8Array {
  compiler ??= NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: fontPaths() }] });
  try {
    for (const [name, picture] of [...document.pictures, ['logo', document.logo] as const]) {
      if (picture) compiler.mapShadow(join(workspace, pathOf(name, picture)), Buffer.from(picture.data));
    }
    const inputs = typstInputs(document);
    const compiled = compiler.compile({ mainFilePath: join(workspace, 'report.typ'), inputs });
    if (!compiled.result) {
      const causes = compiled.takeError()?.shortDiagnostics.map(({ message }) => message);
      throw new Error(`The report could not be typeset: ${causes?.join('; ')}`);
    }
    return compiler.pdf(compiled.result, { creationTimestamp: Math.floor(document.created / 1000) });
  } finally {
    // Typst's cache is global, and would otherwise keep every client's report in memory.
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}
