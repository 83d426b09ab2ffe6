import { descendantsOf, findAll, type Node, spanOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { parseSolidity } from '#functions/engines/solidity/syntax/parse.ts';
import { groupBy } from '#shared/domain/common/figures.ts';

const WRITES_UNSEEN = ['sstore', 'delegatecall'];
const MOVES_ETHER = ['payable', 'value', 'transfer', 'send', 'selfdestruct'];

const wordsOf = (code: string): string[] => code.match(/[A-Za-z_$][\w$]*/g) ?? [];

function targetOf(node: Node): Node | undefined {
  if (node.nodeType === 'Assignment') return node.leftHandSide;
  if (node.nodeType === 'UnaryOperation' && ['++', '--', 'delete'].includes(node.operator))
    return node.subExpression;
  return node.nodeType === 'MemberAccess' && ['push', 'pop'].includes(node.memberName) ? node : undefined;
}

function outlineOf(text: string) {
  const { root } = parseSolidity(text);
  const wordsIn = ({ src }: Node) => wordsOf(text.slice(spanOf(src).start, spanOf(src).end));
  const callables = [...findAll('FunctionDefinition', root), ...findAll('ModifierDefinition', root)];
  return {
    state: [
      ...findAll('VariableDeclaration', root).filter(({ stateVariable }) => stateVariable),
      ...findAll('StructDefinition', root).flatMap(({ members }) => members),
    ].map(({ name }) => name),
    callables: callables.map((callable) => ({
      name: callable.name,
      words: wordsIn(callable),
      written: descendantsOf(callable)
        .flatMap((node) => targetOf(node) ?? [])
        .flatMap(wordsIn),
    })),
  };
}

/**
 * Those of the `Contract.function` names that may change an expression's value. Forge's calls cross contracts whose
 * addresses only the set-up knows, so this goes by names, which takes in too much rather than too little.
 */
export function writersAmong(functions: string[], expression: string, texts: string[]): string[] {
  if (functions.length === 0) return [];
  const files = texts.map(outlineOf);
  const byName = groupBy(
    files.flatMap(({ callables }) => callables),
    ({ name }) => name,
  );
  function reachedFrom(start: string[]) {
    const words = new Set(start);
    for (const word of words)
      for (const next of byName.get(word)?.flatMap((callable) => callable.words) ?? []) words.add(next);
    return words;
  }
  const read = reachedFrom(wordsOf(expression));
  const state = files.flatMap((file) => file.state).filter((name) => read.has(name));

  return functions.filter((qualified) => {
    const name = qualified.slice(qualified.lastIndexOf('.') + 1);
    const own = byName.get(name);
    if (!own) return true;
    // An initializer has had its one success in the set-up.
    if (own.some(({ words }) => words.includes('initializer'))) return false;
    const reached = reachedFrom([name]);
    const callables = [...reached].flatMap((word) => byName.get(word) ?? []);
    // Through a storage pointer, whatever is named may be written.
    const written = reached.has('storage') ? reached : new Set(callables.flatMap((each) => each.written));
    return (
      state.some((variable) => written.has(variable)) ||
      [...WRITES_UNSEEN, ...(read.has('balance') ? MOVES_ETHER : [])].some((word) => reached.has(word))
    );
  });
}
