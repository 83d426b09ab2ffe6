import { tokensOf } from '#functions/engines/solidity/syntax/pieces.ts';

// Written apart from the product's own vocabulary, so that a word missing there shows as a miss.
const LANGUAGE = new Set(
  `_ abi abstract add addmod address and anonymous as assembly assert at balance block blockhash bool break byte call
  calldata calldatacopy calldataload calldatasize caller callvalue case catch chainid code codecopy codehash codesize concat
  constant constructor continue contract create create2 creationCode data days decode default delegatecall delete div do
  ecrecover else emit encode encodeCall encodePacked encodeWithSelector encodeWithSignature enum eq error Error ether event exp
  external extcodecopy extcodehash extcodesize fallback false for from function gas gasleft global gt hex hours if immutable
  import indexed interface interfaceId internal invalid is iszero keccak256 leave length let library log0 log1 log2 log3 log4 lt
  mapping max mcopy memory min minutes mload mod modifier msg mstore mstore8 mul mulmod new not number offset or origin
  override payable pop private public pure push receive require return returndatacopy returndatasize returns revert sar sdiv
  seconds selector selfbalance selfdestruct send sender sgt sha256 shl shr sig signextend sload slot slt smod sstore staticcall
  stop storage string struct sub super switch this timestamp tload transfer true try tstore tx type unchecked unicode unwrap
  using value view virtual weeks while wrap xor`.split(/\s+/),
);

const isOwnName = (word: string) =>
  /^[a-z_$]/i.test(word) && !LANGUAGE.has(word) && !/^(u?int|bytes)\d*$/.test(word);

/** What a name is called in a fork. */
export const forkName = (word: string) => `x${[...word].reverse().join('')}_`;

/**
 * Solidity as someone would pass it off as their own: names changed, messages reworded, comments gone, and
 * every line broken anew. `pragma` replaces the version that it asks for.
 */
export function forkOf(text: string, pragma?: string): string {
  const tokens = tokensOf(text);
  let directive = '';
  const parts = tokens.map((token, index) => {
    const { text: word, at } = token;
    if (word === 'pragma' || word === 'import') directive = word;
    let spelt = directive !== 'pragma' && isOwnName(word) ? forkName(word) : word;
    if (!directive && /^["'][\w.]+: /.test(word)) spelt = '"Refused"';
    const touchesNext = tokens[index + 1]?.at === at + word.length;
    const breaks = ';{}'.includes(word) || (word === ',' && index % 3 === 0);
    if (word === ';') directive = '';
    return spelt + (breaks ? '\n\t' : touchesNext ? '' : ' ');
  });
  const fork = parts.join('');
  return pragma ? fork.replace(/pragma solidity[^;]*;/g, `pragma solidity ${pragma};`) : fork;
}
