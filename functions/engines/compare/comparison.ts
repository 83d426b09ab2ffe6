import type { Word } from '#functions/engines/similarity/tokens.ts';
import type { TextFile } from './code.ts';
import { commonTo, textsOf } from './diff.ts';
import { matchFiles, matchMembers } from './match-members.ts';
import { matchStatements } from './match-statements.ts';
import { type File, once, type Statement, structureOf } from './structure.ts';

/** Two versions of some files, with each file, member and statement tied to its counterpart. */
export interface Comparison {
  before: Map<string, File>;
  after: Map<string, File>;
  /** The words, of either version, that are as they were and run where they did. */
  kept: Set<Word>;
}

/** For each word that a statement has kept, by position, its position in the statement's partner. */
export const keptIn = once(
  ({ words, partner }: Statement) => new Map(commonTo(textsOf(words), textsOf(partner?.words ?? []))),
);

export function compare(from: readonly TextFile[], to: readonly TextFile[]): Comparison {
  const [before, after] = [from.map(structureOf), to.map(structureOf)];
  matchFiles(before, after);
  matchMembers(before, after);
  matchStatements(before, after);

  const kept = new Set<Word>();
  for (const statement of before.flatMap(({ statements }) => statements)) {
    const { words, key, partner, moved } = statement;
    if (!partner || moved) continue;
    const pairs = key === partner.key ? new Map(words.map((_, at) => [at, at])) : keptIn(statement);
    // A line that has only lost a word has changed too.
    const followsCut = (at: number) => !pairs.has(at - 1) && words[at - 1]?.line === words[at]?.line;
    for (const [i, j] of pairs)
      if (words[i] && partner.words[j] && !followsCut(i)) kept.add(words[i]).add(partner.words[j]);
  }
  const byPath = (files: File[]) => new Map(files.map((file) => [file.code.path, file]));
  return { before: byPath(before), after: byPath(after), kept };
}
