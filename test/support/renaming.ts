import { withoutComments } from '#functions/engines/solidity/syntax/directives.ts';

const LANGUAGE = new Set(
  `_ abi abstract addmod address anonymous as assembly assert block blockhash bool break byte bytes calldata case catch
  constant constructor continue contract days default delete do ecrecover else emit enum error ether event external
  fallback false for from function gas gasleft gwei hex hours if immutable import indexed interface internal is keccak256 let
  library mapping memory minutes modifier msg mulmod new now override payable private public pure receive require return
  returns revert seconds selfdestruct sha256 storage string struct super switch this true try tx type unchecked using value
  view virtual weeks wei while`.split(/\s+/),
);

/** Built-in members. A declaration that shares one's name keeps it. */
const MEMBERS = new Set(
  `balance call chainid code codehash creationCode data decode delegatecall encode encodePacked encodeWithSelector
  encodeWithSignature interfaceId length max min number origin pop push selector send sender sig staticcall timestamp`.split(
    /\s+/,
  ),
);

const TOKEN = /pragma[^;]*;|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w$]+|[{}]/g;

/** `payee.transfer(amount)` is the language's, and `token.transfer(payee, amount)` is not. */
function hasOneArgument(code: string, open: number) {
  for (let [at, depth] = [open, 0]; at < code.length; at++) {
    depth += Number(code[at] === '(') - Number(code[at] === ')');
    if (depth === 0) return at > open;
    if (depth === 1 && code[at] === ',') return false;
  }
  return false;
}

/**
 * Gives every identifier in some Solidity files a meaningless name, ERC-20's functions included, and drops the
 * comments. Lines stay where they are, and a name keeps the case of its first letter.
 */
export function renamed(files: Record<string, string>): Record<string, string> {
  const names = new Map<string, string>();
  const nameFor = (word: string) => {
    const initial = /^[A-Z].*[a-z]|^I?(ERC|BEP)/.test(word) ? 'Zz' : 'zz';
    return names.get(word) ?? names.set(word, `${initial}${names.size}`).get(word);
  };
  const rename = (text: string) => {
    const code = withoutComments(text);
    let assemblyDepth: number | undefined;
    return code.replace(TOKEN, (word, at) => {
      if (word === 'assembly') assemblyDepth = 0;
      if (assemblyDepth !== undefined && word === '{') assemblyDepth++;
      if (assemblyDepth !== undefined && word === '}' && --assemblyDepth === 0) assemblyDepth = undefined;
      const end = at + word.length;
      const isKept =
        !/^[a-z_$][\w$]*$/i.test(word) ||
        /^(u?int|bytes)\d*$/.test(word) ||
        LANGUAGE.has(word) ||
        MEMBERS.has(word) ||
        (word === 'transfer' && hasOneArgument(code, end)) ||
        (assemblyDepth !== undefined &&
          (code[end] === '(' || /^((return|call)datasize|chainid)$/.test(word)));
      return isKept ? word : nameFor(word);
    });
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, rename(text)]));
}
