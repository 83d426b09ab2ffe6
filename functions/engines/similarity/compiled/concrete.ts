import {
  type Declaration,
  outerIndexes,
  parseUnit,
} from '#functions/engines/solidity/syntax/declarations.ts';

/**
 * Libraries are mostly abstract contracts, which have no bytecode. This makes them deployable without moving
 * a line or touching a function that has a body: missing bodies are left empty, and a constructor's
 * parameters become its variables, so that no heir has to supply them.
 */
export function madeConcrete(texts: Map<string, string>): Map<string, string> {
  const units = [...texts].map(([path, text]) => parseUnit(path, text));
  const contracts = units
    .flatMap(({ declarations }) => declarations)
    .filter(({ kind }) => kind === 'contract' || kind === 'interface');
  const byName = new Map(contracts.map((contract) => [contract.name, contract]));
  const basesOf = ({ unit, basesAt }: Declaration) =>
    basesAt.flatMap((at) => byName.get(unit.tokens[at]?.text ?? '') ?? []);
  const inherited = new Set(contracts.flatMap(basesOf));

  function isComplete(contract: Declaration): boolean {
    const lineage = new Set([contract]);
    for (const each of lineage) for (const base of basesOf(each)) lineage.add(base);
    const membersOf = (kind: string) =>
      [...lineage].flatMap((each) => (each.kind === kind ? each.members : []));
    const defined = new Set(membersOf('contract').map(({ name }) => name));
    return membersOf('interface').every(({ kind, name }) => kind !== 'function' || defined.has(name));
  }

  /** New texts for some of the file's tokens, by index. */
  function* editsOf(contract: Declaration): Generator<[number, string]> {
    const { tokens } = contract.unit;
    const textAt = (at: number) => tokens[at]?.text;
    const closing = (at: number) => tokens[at]?.partner ?? at;
    function* erase(first: number, last: number): Generator<[number, string]> {
      for (let at = first; at <= last; at++) yield [at, ''];
    }

    if (textAt(contract.first) === 'abstract' && isComplete(contract)) yield [contract.first, ''];
    for (const at of contract.basesAt) if (textAt(at + 1) === '(') yield* erase(at + 1, closing(at + 1));
    for (const { kind, name, nameAt, last } of contract.members) {
      if (kind === 'function' && textAt(last) === ';') yield [last, '{}'];
      if (name !== 'constructor') continue;
      const [open, close, body] = [nameAt + 1, closing(nameAt + 1), closing(last)];
      const isPayable = tokens.slice(close, body).some(({ text }) => text === 'payable');
      const needsVisibility = tokens.slice(close, body).some(({ text }) => /^(public|internal)$/.test(text));
      const head = `${needsVisibility ? ' public' : ''}${isPayable ? ' payable' : ''} {`;
      yield* erase(close + 1, body);
      if (!inherited.has(contract)) yield [body, head];
      else {
        yield [open, `()${head}`];
        for (const at of outerIndexes(tokens, open + 1, close - 1)) if (textAt(at) === ',') yield [at, ';'];
        yield [close, close > open + 1 ? ';' : ''];
      }
    }
  }

  return new Map(
    units.map(({ path, tokens, declarations }) => {
      const edits = new Map(
        declarations.flatMap((each) => (each.kind === 'contract' ? [...editsOf(each)] : [])),
      );
      let text = texts.get(path) ?? '';
      for (const [index, replacement] of [...edits].sort(([a], [b]) => b - a)) {
        const { at = 0, text: old = '' } = tokens[index] ?? {};
        text = text.slice(0, at) + replacement + text.slice(at + old.length);
      }
      return [path, text];
    }),
  );
}
