import { type Declaration, typeEndingAt } from './declarations.ts';
import { isName, type Token } from './tokens.ts';

/** Words that come before a name without being its type. */
const NOT_TYPES = new Set(
  'return emit revert new delete else do is try catch returns function modifier'.split(' '),
);
const AFTER_NAME = [';', '=', ',', ')', ':='];

/** Whether the block that holds the token at `at` is still open at `use`. */
function reaches(tokens: Token[], first: number, at: number, use: number): boolean {
  for (let before = at - 1; before > first; before--) {
    const { text, partner = before } = tokens[before] ?? {};
    if (text === '{') return partner >= use;
    if (text === '}') before = partner;
  }
  return true;
}

/** The parameter or local variable of `owner` that the name at `use` means: the nearest that is in scope. */
export function localAt(owner: Declaration, use: number): Declaration | undefined {
  const { tokens } = owner.unit;
  const name = tokens[use]?.text;
  for (let at = use; at > owner.nameAt; at--) {
    const token = tokens[at];
    if (token?.text !== name || !isName(token) || !AFTER_NAME.includes(tokens[at + 1]?.text ?? '')) continue;
    const typeAt = typeEndingAt(tokens, at - 1);
    const type = tokens[typeAt ?? -1]?.text;
    if (!type || NOT_TYPES.has(type) || !reaches(tokens, owner.first, at, use)) continue;
    const { text, line, column } = token;
    const place = { line, column, endLine: line, nameAt: at, typeAt, arity: undefined };
    return { ...owner, ...place, name: text, kind: 'variable', signature: `${type} ${text}` };
  }
  return undefined;
}
