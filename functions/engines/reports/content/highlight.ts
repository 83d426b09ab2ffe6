import type { Element, RootContent } from 'hast';
import bash from 'refractor/bash';
import { refractor } from 'refractor/core';
import cpp from 'refractor/cpp';
import go from 'refractor/go';
import http from 'refractor/http';
import json from 'refractor/json';
import python from 'refractor/python';
import rust from 'refractor/rust';
import solidity from 'refractor/solidity';
import typescript from 'refractor/typescript';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { CodeLine, Token } from '#shared/domain/reports/document/model.ts';
import { syntaxColors } from '#shared/domain/reports/document/theme.ts';

for (const grammar of [bash, cpp, go, http, json, python, rust, solidity, typescript])
  refractor.register(grammar);

refractor.languages.vyper = refractor.languages.extend('python', {
  builtin: /\b(?:u?int\d*|bytes\d*|address|bool|decimal|Bytes|String|HashMap|DynArray)\b/,
  keyword:
    /\b(?:and|as|assert|break|constant|continue|def|elif|else|enum|event|exports|extcall|flag|for|from|if|immutable|implements|import|in|indexed|initializes|interface|log|not|or|pass|public|raise|return|self|staticcall|struct|transient|uses)\b/,
});

refractor.alias({
  vyper: ['vy', 'vyi'],
  rust: 'rs',
  go: 'golang',
  cpp: ['c++', 'cc', 'cxx', 'h', 'hpp'],
  javascript: ['jsx', 'mjs', 'cjs'],
  typescript: ['tsx', 'mts', 'cts'],
});

const languages = new Set(refractor.listLanguages());

const tokenTypes: Record<keyof typeof syntaxColors, string[]> = {
  comment: ['comment'],
  keyword: ['keyword', 'directive', 'method'],
  type: ['builtin', 'class-name', 'property', 'header-name'],
  function: ['function', 'function-definition', 'macro', 'decorator', 'attribute'],
  string: ['string', 'char', 'triple-quoted-string', 'regex'],
  literal: ['number', 'boolean', 'constant', 'version', 'null'],
};
const colors = new Map(
  keysOf(tokenTypes).flatMap((role) => tokenTypes[role].map((type) => [type, syntaxColors[role]] as const)),
);

function colorOf({ properties: { className } }: Element): string | undefined {
  for (const type of Array.isArray(className) ? className : [])
    if (colors.has(`${type}`)) return colors.get(`${type}`);
  return undefined;
}

/** Fills one list, since a report's files have tens of thousands of tokens. */
function tokensOf(nodes: RootContent[], color?: string, tokens: Token[] = []): Token[] {
  for (const node of nodes) {
    if (node.type === 'text') tokens.push({ text: node.value, color });
    else if (node.type === 'element') tokensOf(node.children, colorOf(node) ?? color, tokens);
  }
  return tokens;
}

/** The grammars backtrack, so minified code and long calldata stay plain. */
const MAX_HIGHLIGHTED_LINE = 2000;

/** Colours whole lines. `language` is a name or a file extension; an unknown one gives plain text. */
export function highlight(lines: readonly string[], language: string): CodeLine[] {
  const spaced = lines.map((line) => line.replaceAll('\t', '    '));
  const name = language.toLowerCase();
  if (!languages.has(name) || spaced.some(({ length }) => length > MAX_HIGHLIGHTED_LINE))
    return spaced.map((text) => ({ tokens: [{ text }] }));

  let tokens: Token[] = [];
  const coloured = [{ tokens }];
  for (const { text, color } of tokensOf(refractor.highlight(spaced.join('\n'), name).children)) {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) {
        tokens = [];
        coloured.push({ tokens });
      }
      const last = tokens.at(-1);
      if (last && last.color === color) last.text += piece;
      else if (piece) tokens.push({ text: piece, color });
    }
  }
  return coloured;
}

const DIFF_HEADER = /^(@@|diff --git |\+\+\+ [b/]|--- [a/])/;
const diffMarks: Record<string, CodeLine['mark']> = { '+': 'added', '-': 'removed' };

/** Marks a diff's added and removed lines, and colours its code as `language`. */
export const highlightDiff = (lines: readonly string[], language: string): CodeLine[] =>
  // Line by line, because the old and new code together are rarely a valid program.
  lines.map((text) =>
    DIFF_HEADER.test(text)
      ? { tokens: [{ text, color: syntaxColors.comment }] }
      : { tokens: highlight([text], language)[0]?.tokens ?? [], mark: diffMarks[text.charAt(0)] },
  );
