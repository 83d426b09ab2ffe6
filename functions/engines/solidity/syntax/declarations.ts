import type { CodeSymbol } from '#shared/contracts/workbench.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { isName, isString, opens, type Token, tokensOf } from './tokens.ts';

/**
 * Declarations are read from tokens, without a grammar, so that a file of any Solidity version has an
 * outline, and so does one that doesn't compile.
 */
export interface Declaration extends CodeSymbol {
  unit: Unit;
  parent?: Declaration;
  members: Declaration[];
  /** Token indexes: its first and last, and its name's. */
  first: number;
  last: number;
  nameAt: number;
  /** The token that ends the name of its type, or of what it returns or maps to. */
  typeAt?: number;
  /** For a contract, the last token of each base's name. */
  basesAt: number[];
  arity?: number;
}

export interface Import {
  path: string;
  pathAt: number;
  /** `import "x" as Alias`, or `import * as Alias`. */
  alias?: string;
  /** `import {A as B}`: each name as the other file has it, by the name used here. */
  names?: Map<string, string>;
  listAt?: number;
}

export interface Unit {
  path: string;
  tokens: Token[];
  declarations: Declaration[];
  imports: Import[];
  /** The last token of the library's name in each `using`. */
  usingsAt: number[];
}

const CONTRACTS = ['contract', 'interface', 'library'] as const;
const NAMED = ['function', 'modifier', 'event', 'error', 'struct', 'enum', 'type'] as const;
const UNNAMED = ['constructor', 'fallback', 'receive'];
const STARTERS = new Set<string>([...CONTRACTS, 'function', 'modifier', 'event', 'struct', 'enum', 'using']);

const MODIFIERS = new Set(
  'public private internal external constant immutable transient override memory storage calldata payable indexed'.split(
    ' ',
  ),
);

/** The indexes from `first` to `last` that are inside no bracket. A bracket stands for all that it holds. */
export function outerIndexes(tokens: Token[], first: number, last: number): number[] {
  const indexes: number[] = [];
  for (let at = first; at <= last; at++) {
    indexes.push(at);
    const token = tokens[at];
    if (token && opens(token)) at = token.partner ?? at;
  }
  return indexes;
}

/** How many things the bracket at `open` lists. */
export function arityAt(tokens: Token[], open: number): number | undefined {
  const { text, partner = open } = tokens[open] ?? {};
  if (text !== '(') return undefined;
  const start = tokens[open + 1]?.text === '{' ? open + 1 : open;
  const inner = outerIndexes(tokens, start + 1, partner - 1 - (start - open));
  return inner.length && inner.filter((at) => tokens[at]?.text === ',').length + 1;
}

/** From the end of a type back to the token that names it: past array brackets, and into a mapping's values. */
export function typeEndingAt(tokens: Token[], end: number): number | undefined {
  let at = end;
  for (let token = tokens[at]; token; token = tokens[at]) {
    const { text, partner = at } = token;
    if (text === ']' || MODIFIERS.has(text)) at = partner - 1;
    else if (text === ')' && tokens[partner - 1]?.text === 'override') at = partner - 1;
    else if (text === ')' && tokens[partner - 1]?.text === 'mapping') {
      // A mapping's value may have a name after its type.
      const isNamed = isName(tokens[at - 1]) && !['=>', '.'].includes(tokens[at - 2]?.text ?? '');
      at -= isNamed ? 2 : 1;
    } else return isName(token) ? at : undefined;
  }
  return undefined;
}

/** Splits a file or a body into statements, each as its outer indexes. */
function statementsIn(tokens: Token[], first: number, last: number): number[][] {
  const statements: number[][] = [[]];
  for (const at of outerIndexes(tokens, first, last)) {
    const text = tokens[at]?.text ?? '';
    // A missing semicolon costs only its own statement.
    if (STARTERS.has(text) && isName(tokens[at + 1]) && tokens[at - 1]?.text !== 'abstract')
      statements.push([]);
    const statement = statements.at(-1) ?? [];
    if (text !== '}') statement.push(at);
    const listsNames = ['import', 'using'].includes(tokens[statement[0] ?? at]?.text ?? '');
    if (text === ';' || (text === '{' && !listsNames)) statements.push([]);
  }
  return statements.filter((statement) => statement.length > 0);
}

function importIn(tokens: Token[], outer: number[]): Import[] {
  const pathAt = outer.find((at) => tokens[at] && isString(tokens[at]));
  if (pathAt === undefined) return [];
  const path = tokens[pathAt]?.text.slice(1, -1) ?? '';
  const alias = tokens[(outer.find((at) => tokens[at]?.text === 'as') ?? -2) + 1]?.text;
  const list = outer.find((at) => tokens[at]?.text === '{');
  if (list === undefined) return [{ path, pathAt, alias }];
  const listed = tokens.slice(list + 1, tokens[list]?.partner).map(({ text }) => text);
  const pairs = listed
    .join(' ')
    .split(',')
    .map((item) => item.trim().split(' as '));
  return [{ path, pathAt, listAt: list, names: new Map(pairs.map(([name = '', as = name]) => [as, name])) }];
}

/** The first thing that a function returns. */
function returnTypeIn(tokens: Token[], outer: number[]): number | undefined {
  const returns = outer.find((at) => tokens[at]?.text === 'returns');
  if (returns === undefined) return undefined;
  let at = returns + 2;
  while (tokens[at + 1]?.text === '.') at += 2;
  return at;
}

export function parseUnit(path: string, text: string): Unit {
  const tokens = tokensOf(text);
  const unit: Unit = { path, tokens, declarations: [], imports: [], usingsAt: [] };
  const textAt = (at: number | undefined) => tokens[at ?? -1]?.text ?? '';

  function declare(
    kind: CodeSymbol['kind'],
    nameAt: number,
    outer: number[],
    parent?: Declaration,
  ): Declaration {
    const [first = nameAt, end = nameAt] = [outer[0], outer.at(-1)];
    const last = Math.max(tokens[end]?.partner ?? end, end);
    const headEnd = outer.find((at) => ['{', '=', ';'].includes(textAt(at))) ?? last + 1;
    const head = tokens.slice(first, Math.min(headEnd, first + 200));
    const spaced = head.map((token, index) => {
      const before = head[index - 1];
      return before && before.at + before.text.length < token.at ? ` ${token.text}` : token.text;
    });
    const { text: name = '', line = 1, column = 1 } = tokens[nameAt] ?? {};
    const signature = truncate(spaced.join('').replace(/(?<=\() | (?=\))/g, ''), 300);
    const symbol = { name, kind, path, line, column, container: parent?.name, signature };
    return {
      ...symbol,
      endLine: tokens[last]?.line ?? line,
      unit,
      parent,
      members: [],
      first,
      last,
      nameAt,
      basesAt: [],
    };
  }

  function variableIn(outer: number[], parent?: Declaration): Declaration[] {
    const end = outer.findIndex((at) => textAt(at) === '=' || textAt(at) === ';');
    const nameAt = outer.at(end < 0 ? -1 : end - 1) ?? 0;
    if (nameAt === outer[0] || end === 0 || !isName(tokens[nameAt])) return [];
    const variable = declare(parent?.kind === 'struct' ? 'member' : 'variable', nameAt, outer, parent);
    return [{ ...variable, typeAt: typeEndingAt(tokens, nameAt - 1) }];
  }

  function membersOf(owner: Declaration, outer: number[]): Declaration[] {
    const body = outer.at(-1) ?? 0;
    // Contracts don't nest, which bounds the depth.
    if (textAt(body) !== '{' || owner.parent?.parent) return [];
    if (owner.kind !== 'enum') return declarationsIn(body + 1, owner.last, owner);
    const values = outerIndexes(tokens, body + 1, owner.last).filter((at) => isName(tokens[at]));
    return values.map((at) => declare('member', at, [at], owner));
  }

  function statementAt(outer: number[], parent?: Declaration): Declaration[] {
    const start = outer[textAt(outer[0]) === 'abstract' ? 1 : 0] ?? 0;
    const word = textAt(start);
    if (word === 'import') unit.imports.push(...importIn(tokens, outer));
    if (word === 'using') unit.usingsAt.push((outer.find((at) => textAt(at) === 'for') ?? start) - 1);
    if (['import', 'using', 'pragma'].includes(word)) return [];

    // Before 0.6, `function()` is the fallback. With a name at its end, it is a variable of a function type.
    const isOldFallback =
      word === 'function' && (textAt(outer.at(-1)) === '{' || parent?.kind === 'interface');
    if ((UNNAMED.includes(word) || isOldFallback) && textAt(start + 1) === '(') {
      const declared = declare('function', start, outer, parent);
      return [{ ...declared, name: word === 'function' ? 'fallback' : word }];
    }
    const kind = [...CONTRACTS, ...NAMED].find((keyword) => keyword === word);
    if (!kind || !isName(tokens[start + 1])) return variableIn(outer, parent);

    const declared = declare(kind, start + 1, outer, parent);
    declared.arity = arityAt(tokens, start + 2);
    declared.typeAt = returnTypeIn(tokens, outer);
    if (kind === 'function' || kind === 'modifier') return [declared];
    if (textAt(start + 2) === 'is' && kind !== 'type')
      declared.basesAt = outer.filter((at) => at > start + 2 && isName(tokens[at]) && textAt(at + 1) !== '.');
    declared.members = membersOf(declared, outer);
    return [declared];
  }

  const declarationsIn = (first: number, last: number, parent?: Declaration): Declaration[] =>
    statementsIn(tokens, first, last).flatMap((outer) => statementAt(outer, parent));

  unit.declarations = declarationsIn(0, tokens.length - 1);
  return unit;
}

/** Every declaration of a file, in order. */
export const everyDeclaration = (declarations: Declaration[]): Declaration[] =>
  declarations.flatMap((declaration) => [declaration, ...everyDeclaration(declaration.members)]);
