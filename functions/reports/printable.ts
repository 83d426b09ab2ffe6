import { readFileSync } from 'node:fs';
import { create, type Font } from 'fontkit';
import { fontPaths } from './fonts.ts';

let fonts: Font[] | undefined;

function hasGlyph(codePoint: number): boolean {
  fonts ??= fontPaths().flatMap((path) => {
    const file = create(readFileSync(path));
    return 'fonts' in file ? file.fonts : file;
  });
  return fonts.some((font) => font.hasGlyphForCodePoint(codePoint));
}

/** Colour codes from a terminal, and the invisible marks that pasted text picks up. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is the point
const NOISE = /\x1b\[[\d;]*m|[\u00ad\u200b\u2060\ufeff]/g;

/** These join or vary their neighbours, as in emoji, and need no glyph. */
const JOINER = /\p{Join_Control}|\p{Variation_Selector}/u;

/** Includes the direction overrides with which code can be made to read otherwise than it runs. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}]/u;

function printableCharacter(character: string): string {
  const codePoint = character.codePointAt(0) ?? 0;
  if (JOINER.test(character) || (!INVISIBLE.test(character) && hasGlyph(codePoint))) return character;
  return `[U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}]`;
}

/** Spells out, as `[U+202E]`, each character that Typst would silently drop or draw as an empty box. */
export const printable = (text: string) =>
  text
    .replace(NOISE, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll('\t', ' ')
    .replace(/[^\n -~]/gu, printableCharacter);
