import { readFileSync } from 'node:fs';
import { create, type Font } from 'fontkit';
import { fontPaths } from './fonts.ts';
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
export const printable = (text: string) =>
  visible(text).replace(/[^\n -~]/gu, (character) =>
    JOINER.test(character) || hasGlyph(character.codePointAt(0) ?? 0) ? character : spelledOut(character),
  );
