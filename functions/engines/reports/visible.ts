/** Colour codes from a terminal, and the invisible marks that pasted text picks up. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is the point
const NOISE = /\x1b\[[\d;]*m|[\u00ad\u200b\u2060\ufeff]/g;

/** Includes the direction overrides with which code can be made to read otherwise than it runs. */
const INVISIBLE = /(?![\n\p{Join_Control}])[\p{Cc}\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

export const spelledOut = (character: string) =>
  `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;

/** Spells out, as `[U+202E]`, each character that a reader couldn't see, or that XML can't hold. */
export const visible = (text: string) =>
  text
    .replace(NOISE, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll('\t', ' ')
    .replace(INVISIBLE, spelledOut);

/** Whether a paragraph runs from right to left, which its first letter decides. */
export const isRightToLeft = (text: string) => /^\P{L}*(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text);
