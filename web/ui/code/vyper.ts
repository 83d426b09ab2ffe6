import { StreamLanguage } from '@codemirror/language';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import { FUNCTION, words } from './tokens.ts';

const keywords = words(`
  and as assert break constant continue elif else exports extcall for from if immutable implements import in
  indexed initializes log nonpayable not or pass payable public pure raise return staticcall transient uses view
`);

export const vyper = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /#.*/, token: 'comment' },
      { regex: /"""/, token: 'comment', next: 'docstring' },
      { regex: /b?(?:"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.)*'?)/, token: 'string' },
      { regex: /0x[\da-f_]+|\d[\d_]*(?:\.\d+)?/i, token: 'number' },
      { regex: /@\w+/, token: 'keyword' },
      { regex: /(interface|struct|event|enum|flag)(\s+)(\w+)/, token: ['keyword', '', 'typeName'] },
      { regex: /(def)(\s+)(\w+)/, token: ['keyword', '', FUNCTION] },
      { regex: keywords, token: 'keyword' },
      {
        regex: words('address bool decimal bytes\\d+ u?int\\d+ Bytes String HashMap DynArray'),
        token: 'typeName',
      },
      { regex: words('True False None self msg block tx chain'), token: 'atom' },
      { regex: /\w+(?=\()/, token: FUNCTION },
      { regex: /\w+/, token: 'variableName' },
    ],
    docstring: [
      { regex: /.*?"""/, token: 'comment', next: 'start' },
      { regex: /.+/, token: 'comment' },
    ],
  }),
);
