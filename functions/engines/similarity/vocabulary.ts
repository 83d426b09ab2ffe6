import { languages } from '#functions/engines/sources/language-table.ts';

const words = (list: string) => new Set(list.trim().split(/\s+/));

const SOLIDITY = words(`
  abi abstract addmod address anonymous as assembly assert block blockhash bool break calldata case catch constant
  constructor continue contract days default delete do ecrecover else emit enum error ether event external fallback
  false for function gasleft gwei hours if immutable import indexed interface internal is keccak256 let library mapping
  memory minutes modifier msg mulmod new now override payable pragma private public pure receive require return returns
  revert seconds selfdestruct sha256 solidity storage string struct super switch this throw transient true try tx type
  unchecked using view virtual weeks wei while _`);

const SOLIDITY_TYPE = /^(u?int|bytes)\d*$/;
const SOLIDITY_GLOBALS = words('msg block tx abi');
const SOLIDITY_MEMBERS = words('length push pop call delegatecall staticcall selector');

const YUL = words(`
  add and byte call calldatacopy calldataload calldatasize caller callvalue create create2 delegatecall div eq exp
  extcodesize gas gt iszero lt mload mod mstore mstore8 mul not or pop returndatacopy returndatasize sar sdiv sgt shl shr
  sload slt sstore staticcall sub tload tstore xor`);

const OTHERS = words(`
  Err None Ok Self Some and as assert async await bool break case catch char class const continue def default defer do
  double elif else end enum except export extends false False final finally float fn for fun func function go if impl
  import in int interface is lambda let long loop match mod module mut namespace new nil not null or package pass private
  protected pub public raise range return self static struct super switch then this throw trait true True try type
  typeof unsafe use var void where while with yield`);

const NUMBER_TYPE = /^([iuf](8|16|32|64|128|256|size)|u?int\d+)$/;

const DATA_SYNTAXES = ['plain', 'markup', 'toml', 'ini', 'css'];

/** In data and prose the words are the content: two files of one shape are not copies. */
export const isProgram = (language = '') =>
  language !== 'YAML' && !DATA_SYNTAXES.includes(languages[language]?.syntax ?? 'plain');

/** Whether a word belongs to the language, so that no author can rename it. `before` and `owner` precede it. */
export type IsReserved = (word: string, before: string, owner: string, after: string) => boolean;

const inSolidity: IsReserved = (word, before, owner, after) =>
  before === '.'
    ? SOLIDITY_GLOBALS.has(owner) || SOLIDITY_MEMBERS.has(word)
    : SOLIDITY.has(word) ||
      SOLIDITY_TYPE.test(word) ||
      (after === '(' && before !== 'function' && YUL.has(word));

const inOthers: IsReserved = (word) => OTHERS.has(word) || NUMBER_TYPE.test(word);

export const reservedIn = (language?: string): IsReserved =>
  language === 'Solidity' || language === 'Yul' ? inSolidity : inOthers;
