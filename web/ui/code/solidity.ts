import { StreamLanguage } from '@codemirror/language';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import { FUNCTION, words } from './tokens.ts';

const keywords = words(`
  abstract anonymous as assembly break calldata case catch constant constructor continue default delete do
  else emit external fallback for function if immutable import indexed internal is let mapping memory new
  override payable pragma private public pure receive return returns revert solidity storage switch throw
  transient try type unchecked using var view virtual while
`);

/** A tokenizer rather than a parser, so that it reads every version of the language, and broken code too. */
export const solidity = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: 'comment' },
      { regex: /\/\*/, token: 'comment', next: 'comment' },
      { regex: /"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.)*'?/, token: 'string' },
      { regex: /0x[\da-f_]+|\d[\d_]*(?:\.[\d_]+)*(?:e-?\d+)?/i, token: 'number' },
      { regex: /(contract|interface|library|struct|enum)(\s+)([\w$]+)/, token: ['keyword', '', 'typeName'] },
      {
        regex: /(function|modifier|event|error)(\s+)([\w$]+)/,
        token: ['keyword', '', FUNCTION],
      },
      { regex: keywords, token: 'keyword' },
      { regex: /from(?=\s*["'])/, token: 'keyword' },
      { regex: words('address bool string byte bytes\\d* u?int\\d* u?fixed[\\dx]*'), token: 'typeName' },
      { regex: words('true false wei gwei ether seconds minutes hours days weeks'), token: 'atom' },
      { regex: words('msg block tx abi this super now'), token: 'atom' },
      { regex: /[\w$]+(?=\()/, token: FUNCTION },
      { regex: /[\w$]+/, token: 'variableName' },
    ],
    comment: [
      { regex: /.*?\*\//, token: 'comment', next: 'start' },
      { regex: /.+/, token: 'comment' },
    ],
  }),
);
