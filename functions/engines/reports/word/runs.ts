import { createHash } from 'node:crypto';
import {
  BookmarkEnd,
  BookmarkStart,
  ExternalHyperlink,
  InternalHyperlink,
  type IRunOptions,
  type ParagraphChild,
  TextRun,
} from 'docx';
import { visible } from '#functions/engines/reports/visible.ts';
import type { Run } from '#shared/domain/reports/document/model.ts';
import type { Palette } from '#shared/domain/reports/document/theme.ts';
import { MONO } from './styles.ts';

/** Word orders words from right to left only in a run that says so. */
const RIGHT_TO_LEFT = /([\p{sc=Arabic}\p{sc=Hebrew}](?:\P{L}{0,8}[\p{sc=Arabic}\p{sc=Hebrew}])*)/u;

/** The one way in for text, so that nothing reaches the XML that it can't hold. */
export const textRuns = (text: string, style: IRunOptions = {}) =>
  visible(text)
    .split('\n')
    .flatMap((line, index) =>
      line.split(RIGHT_TO_LEFT).flatMap((piece, at) => {
        const lineBreak = index > 0 && at === 0 ? 1 : undefined;
        if (!piece && at > 0) return [];
        return new TextRun({
          ...style,
          text: piece,
          break: lineBreak,
          rightToLeft: at % 2 === 1 || undefined,
        });
      }),
    );

/** Word takes only 40 letters, digits and underscores for a bookmark's name. */
const bookmarkOf = (anchor: string) => `_${createHash('sha256').update(anchor).digest('hex').slice(0, 24)}`;

/** The library's own `Bookmark` gives each one the same id. */
export const bookmarked = (anchor: string, id: number, children: ParagraphChild[]) => [
  new BookmarkStart(bookmarkOf(anchor), id),
  ...children,
  new BookmarkEnd(id),
];

export const inline = (runs: Run[], colors: Palette, base: IRunOptions = {}): ParagraphChild[] =>
  runs.flatMap(({ text, bold, italic, strike, code, muted, swatch, href, to }): ParagraphChild[] => {
    const children = textRuns(text, {
      ...base,
      ...(bold && { bold }),
      ...(muted && { color: colors.muted }),
      ...((href || to) && { color: colors.accent }),
      ...(code && { font: MONO, noProof: true }),
      italics: italic,
      strike,
    });
    if (href) return [new ExternalHyperlink({ link: href, children })];
    if (to) return [new InternalHyperlink({ anchor: bookmarkOf(to), children })];
    return swatch ? [...textRuns('●\u00a0', { color: swatch }), ...children] : children;
  });
