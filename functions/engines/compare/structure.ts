import { extentsOf } from '#functions/engines/similarity/functions.ts';
import { hashText, mix } from '#functions/engines/similarity/hash.ts';
import { type Word, wordsOf } from '#functions/engines/similarity/tokens.ts';
import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import { type Code, codeOf, spellingOf, type TextFile } from './code.ts';

/** What has a counterpart in the other version, once one is found. */
export interface Paired<T> {
  partner?: T;
  /** Candidates that nothing tells apart. */
  rivals?: T[];
}

export interface Statement extends Paired<Statement> {
  member: Member;
  /** Its position in the file. */
  index: number;
  words: Word[];
  key: string;
  /** For the head of a block, its closing brace. */
  closer?: Statement;
  /** It runs in another order, or in another function, than it did. */
  moved?: boolean;
}

/** A function or another declaration. All that lies outside them is one more member, without a name. */
export interface Member extends Paired<Member> {
  file: File;
  name: string;
  container: string;
  isVariable: boolean;
  statements: Statement[];
}

export interface File extends Paired<File> {
  code: Code;
  statements: Statement[];
  members: Member[];
  rest: Member;
}

interface Extent {
  name: string;
  container?: string;
  kind?: string;
  from: number;
  to: number;
}

function extentsIn({ text, language }: Code): Extent[] {
  if (language !== 'Solidity') {
    const words = wordsOf(text, language);
    return extentsOf(text, words, language).map(({ name, first, last }) => ({
      name,
      from: words[first]?.at ?? 0,
      to: words[last]?.at ?? 0,
    }));
  }
  return outlineOf(text)
    .filter(({ kind }) => !/^(contract|interface|library|member)$/.test(kind))
    .map(({ name, container, kind, start, end }) => ({ name, container, kind, from: start, to: end - 1 }));
}

export function structureOf(source: TextFile): File {
  const code = codeOf(source);
  const file = { code, statements: [], members: [] } as Omit<File, 'rest'> as File;
  file.rest = { file, name: '', container: '', isVariable: false, statements: [] };
  const extents = extentsIn(code);
  const heads: Statement[] = [];
  let [at, member] = [0, file.rest];
  code.statements.forEach((words, index) => {
    const end = words.at(-1)?.at ?? 0;
    for (; (extents[at]?.to ?? end) < end; at++) member = file.rest;
    const extent = extents[at];
    if (member === file.rest && extent && extent.from <= end) {
      const { name, kind, container = heads.at(-1)?.key ?? '' } = extent;
      member = { file, name, container, isVariable: kind === 'variable', statements: [] };
      file.members.push(member);
    }
    const statement: Statement = { member, index, words, key: spellingOf(words) };
    file.statements.push(statement);
    member.statements.push(statement);
    const head = statement.key === '}' && heads.pop();
    if (head) head.closer = statement;
    if (words.at(-1)?.text === '{') heads.push(statement);
  });
  return file;
}

export const wordsIn = ({ statements }: File | Member) => statements.flatMap(({ words }) => words);

/** Remembers what `compute` gave for each object. */
export function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** A hash for each name or value, and for each pair of neighbouring words. */
export function gramsIn(texts: string[]): Set<number> {
  const hashes = texts.map(hashText);
  const pairs = hashes.slice(1).map((hash, at) => mix(mix(1, hashes[at] ?? 0), hash));
  return new Set([...hashes.filter((_, at) => /^[\w$"]/.test(texts[at] ?? '')), ...pairs]);
}

/** Dice's coefficient: 1 when two sets are equal, 0 when they share nothing. */
export function overlapOf<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}
