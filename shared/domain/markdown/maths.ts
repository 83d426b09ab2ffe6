import type { InlineCode } from 'mdast';
import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Code, Construct, Extension, State } from 'micromark-util-types';
import { characterOf, endsLine } from './syntax.ts';

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    maths: 'maths';
  }
}

declare module 'mdast' {
  interface InlineCodeData {
    /** It is TeX, from between dollar signs. */
    isMaths?: boolean;
  }
}

const DOLLAR = 36;
const MAX_LENGTH = 2000;

/** What stands between single dollar signs is otherwise a price, a shell's variable or Solidity's `$.field`. */
function isFormula(tex: string, next: string): boolean {
  if (/^`[^`]+`$/.test(tex)) return true;
  if (/^[\s{./,)]|[\s(/,:=-]$|[`"]/.test(tex) || /[\w{(]/.test(next)) return false;
  return !/^\d\S*\s/.test(tex) || /[\\^_=]/.test(tex);
}

/** `$…$` or `$$…$$` within one line. */
const inlineMaths: Construct = {
  tokenize(effects, ok, nok) {
    let typed = '';
    const take = (code: Code, next: State) => {
      typed += characterOf(code);
      effects.consume(code);
      return next;
    };
    const closed: State = (code) => {
      const isDouble = typed.startsWith('$$');
      if (isDouble && code === DOLLAR && !typed.endsWith('$$')) return take(code, closed);
      effects.exit('maths');
      const isMaths = isDouble
        ? /^\$\$[^`]+\$\$$/.test(typed) && !/\w/.test(characterOf(code))
        : isFormula(typed.slice(1, -1), characterOf(code));
      return isMaths ? ok(code) : nok(code);
    };
    const inside: State = (code) => {
      if (endsLine(code) || typed.length > MAX_LENGTH) return nok(code);
      const closes = code === DOLLAR && typed !== '$' && !typed.endsWith('\\');
      return take(code, closes ? closed : inside);
    };
    return (code) => {
      if (/[\w$]/.test(characterOf(this.previous))) return nok(code);
      effects.enter('maths');
      return take(code, inside);
    };
  },
};

export const mathsSyntax: Extension = { text: { [DOLLAR]: inlineMaths } };

export const mathsFromMarkdown: TreeExtension = {
  enter: {
    maths(token) {
      const value = this.sliceSerialize(token)
        .replace(/^\$\$?`?|`?\$\$?$/g, '')
        .trim();
      this.enter(
        {
          type: 'inlineCode',
          value,
          data: { isMaths: true, hProperties: { className: ['inline-maths'] } },
        } satisfies InlineCode,
        token,
      );
    },
  },
  exit: {
    maths(token) {
      this.exit(token);
    },
  },
};
