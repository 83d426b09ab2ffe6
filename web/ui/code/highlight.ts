import { ensureSyntaxTree } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { highlightCode, tagHighlighter } from '@lezer/highlight';
import { color, syntax } from './appearance.ts';
import { loadGrammar } from './languages.ts';

export interface Token {
  text: string;
  color?: string;
}

const PARSE_BUDGET_MS = 100;

/** A fence may give a language's name, where the grammars go by a file's extension. */
const extensions = new Map(
  Object.entries({
    solidity: 'sol',
    yul: 'sol',
    vyper: 'vy',
    python: 'py',
    rust: 'rs',
    golang: 'go',
    'c++': 'cpp',
    javascript: 'js',
    typescript: 'ts',
  }),
);

const diffColors: Record<string, string> = {
  '+': color('green-fg'),
  '-': color('red-fg'),
  '@': color('fg-subtle'),
};

/** Outside an editor no style sheet is mounted, so each "class" is the colour itself. */
const colors = tagHighlighter(syntax.specs.map(({ tag, color }) => ({ tag, class: color })));

/** `code` in the code viewer's colours. In an unknown language it stays plain. */
export async function highlight(code: string, language: string): Promise<Token[]> {
  const name = language.toLowerCase();
  if (name === 'diff') return code.split(/^/m).map((text) => ({ text, color: diffColors[text.charAt(0)] }));

  const state = EditorState.create({
    doc: code,
    extensions: await loadGrammar(`.${extensions.get(name) ?? name}`),
  });
  const tree = ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS);
  if (!tree) return [{ text: code }];
  const tokens: Token[] = [];
  highlightCode(
    String(state.doc),
    tree,
    colors,
    (text, classes) => tokens.push({ text, color: classes.split(' ').at(-1) }),
    () => tokens.push({ text: '\n' }),
  );
  return tokens;
}
