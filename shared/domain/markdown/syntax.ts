import type { Code, Construct, Extension, State } from 'micromark-util-types';

/* Where our Markdown departs from GitHub's while it is being cut into tokens. */

const [STAR, LESS_THAN] = [42, 60];

/** The tokenizer gives line endings and tabs negative codes, and the end of the text none. */
export const endsLine = (code: Code): code is null => code === null || code < -2;
export const characterOf = (code: Code) => (code === null || code < 0 ? ' ' : String.fromCharCode(code));

const ENDS_OPERAND = /[\p{sc=Latin}\p{sc=Greek}\d)\]]/u;
const STARTS_OPERAND = /[\p{sc=Latin}\p{sc=Greek}\d(_]/u;

/** Stars between two operands multiply or raise, as in `a*b*c` and `2**256`. */
const operator: Construct = {
  tokenize(effects, ok, nok) {
    const stars: State = (code) => {
      if (code === STAR) {
        effects.consume(code);
        return stars;
      }
      effects.exit('data');
      return STARTS_OPERAND.test(characterOf(code)) ? ok(code) : nok(code);
    };
    return (code) => {
      if (!ENDS_OPERAND.test(characterOf(this.previous))) return nok(code);
      effects.enter('data');
      return stars(code);
    };
  },
};

export const FOLD_TAG = /^<\/?(?:details(?: open)?|summary)>/i;

/** A line of `<details>` tags is a block by itself. HTML would run on to a blank line, and hide the Markdown in between. */
const foldLine: Construct = {
  tokenize(effects, ok, nok) {
    let line = '';
    const inside: State = (code) => {
      if (endsLine(code)) {
        effects.exit('htmlFlowData');
        effects.exit('htmlFlow');
        return FOLD_TAG.test(line) ? ok(code) : nok(code);
      }
      line += characterOf(code);
      effects.consume(code);
      return inside;
    };
    return (code) => {
      effects.enter('htmlFlow');
      effects.enter('htmlFlowData');
      return inside(code);
    };
  },
};

export const ownSyntax: Extension = { text: { [STAR]: operator }, flow: { [LESS_THAN]: foldLine } };
