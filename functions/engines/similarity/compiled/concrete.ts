import type { ContractDefinition, FunctionDefinition } from 'solidity-ast';
import { Declarations } from '#functions/engines/solidity/syntax/bind/declarations.ts';
import { blank, type Edit, edited, masked } from '#functions/engines/solidity/syntax/directives.ts';
import { is, type Node, spanOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { parseHeads } from '#functions/engines/solidity/syntax/parse.ts';

/** Puts `text` in place of a stretch of `code`, whose line breaks stay. */
const put = (code: string, start: number, end: number, text = ''): Edit => ({
  start,
  end,
  text: blank(code.slice(start, end)) + text,
});

/** Drops the bases that a constructor calls. If the contract has heirs, its parameters become its variables. */
function* constructorEdits(code: string, node: FunctionDefinition, hasHeirs: boolean): Generator<Edit> {
  const ends = node.parameters.parameters.map(({ src }) => spanOf(src).end);
  const open = code.indexOf('(', spanOf(node.src).start);
  const close = code.indexOf(')', ends.at(-1) ?? open);
  const body = spanOf(node.body?.src ?? '').start;
  const kept = [
    /\b(public|internal)\b/.test(code.slice(close, body)) && 'public',
    node.stateMutability === 'payable' && 'payable',
  ];
  const head = ` ${kept.filter(Boolean).join(' ')} {`;
  yield put(code, close + 1, body + 1, hasHeirs ? '' : head);
  if (!hasHeirs) return;
  yield put(code, open, open + 1, `()${head}`);
  for (const comma of ends.slice(0, -1).map((end) => code.indexOf(',', end)))
    yield put(code, comma, comma + 1, ';');
  yield put(code, close, close + 1, ends.length > 0 ? ';' : '');
}

/**
 * Libraries are mostly abstract contracts, which have no bytecode. This makes them deployable without moving
 * a line or touching a function that has a body: missing bodies are left empty, and a constructor's
 * parameters become its variables, so that no heir has to supply them.
 */
export function madeConcrete(texts: Map<string, string>): Map<string, string> {
  const files = new Map(
    [...texts].map(([path, text]) => [path, { text, root: parseHeads(text), imports: [] }]),
  );
  const all = new Declarations(files);
  const contracts = [...files.values()].flatMap(({ root }) => root.nodes.filter(is('ContractDefinition')));
  const inherited = new Set(contracts.flatMap((contract) => all.basesOf(contract).slice(1)));

  function isComplete(contract: ContractDefinition): boolean {
    const membersOf = (kind: string) =>
      all
        .basesOf(contract)
        .flatMap(({ contractKind, nodes }): Node[] => (contractKind === kind ? nodes : []));
    const defined = new Set(membersOf('contract').map((member) => 'name' in member && member.name));
    return membersOf('interface')
      .filter(is('FunctionDefinition'))
      .every(({ name }) => defined.has(name));
  }

  function* editsOf(code: string, contract: ContractDefinition): Generator<Edit> {
    const { start } = spanOf(contract.src);
    if (contract.abstract && isComplete(contract)) yield put(code, start, start + 'abstract'.length);
    for (const { baseName, src } of contract.baseContracts)
      yield put(code, spanOf(baseName.src).end, spanOf(src).end);
    for (const member of contract.nodes.filter(is('FunctionDefinition'))) {
      const { end } = spanOf(member.src);
      if (code[end - 1] === ';') yield put(code, end - 1, end, '{}');
      else if (member.kind === 'constructor') yield* constructorEdits(code, member, inherited.has(contract));
    }
  }

  return new Map(
    [...files].map(([path, { text, root }]) => {
      const code = masked(text);
      const own = root.nodes
        .filter(is('ContractDefinition'))
        .filter(({ contractKind }) => contractKind === 'contract');
      return [
        path,
        edited(
          text,
          own.flatMap((contract) => [...editsOf(code, contract)]),
        ),
      ];
    }),
  );
}
