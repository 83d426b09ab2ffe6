import { diffArrays } from 'diff';
import type { Doc, Text } from 'yjs';
import { type Texts, textsOf } from './draft.ts';

export const textsOfDoc = (subject: string, doc: Doc): Texts =>
  Object.fromEntries(textsOf(subject).map((field) => [field, doc.getText(field).toString()]));

const wordsOf = (text: string) => text.match(/\S+|\s+/g) ?? [];

/** Makes a shared text read `next`. Words that stay are left alone, and so are colleagues' cursors among them. */
export function rewrite(text: Text, next: string): void {
  const [before, after] = [wordsOf(text.toString()), wordsOf(next)];
  const changes = diffArrays(before, after, { maxEditLength: 1000 }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  text.doc?.transact(() => {
    let at = 0;
    for (const { value, added, removed } of changes) {
      const words = value.join('');
      if (added) text.insert(at, words);
      if (removed) text.delete(at, words.length);
      else at += words.length;
    }
  });
}

// `Buffer` is not in browsers, and `Uint8Array.toBase64` is not in Node 20.
export const toBase64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const fromBase64 = (text: string) =>
  Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
