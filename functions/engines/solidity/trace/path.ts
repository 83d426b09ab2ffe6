import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Step, Write } from './step.ts';
import { not, numberOf, operation, same, type Value } from './value.ts';

/** What is known at one point in a transaction. */
export interface Path {
  /** The current function's variables. */
  locals: Map<Node, Value>;
  facts: Value[];
  /** The writes that have certainly happened, and that no later one may have undone. */
  written: Write[];
  /** The steps that may have run last. */
  last: Step[];
  /** False after a `return`, `break` or revert. */
  isLive: boolean;
}

export const fork = (path: Path): Path => ({ ...path, locals: new Map(path.locals) });

/** Whether a condition is false, or the opposite of a fact. Storage may have changed since, so it doesn't count. */
export function isRefuted(condition: Value, facts: Value[]) {
  const isFixed = ({ kind }: Value) => kind === 'input' || kind === 'constant' || kind === 'global';
  if (condition.kind !== 'operation') return numberOf(condition) === 0n;
  return condition.operands.every(isFixed) && facts.some((fact) => same(fact, not(condition), 2));
}

/** One value for all that `options` may be, each under its condition. */
export function choice(node: Node, options: Value[], conditions: Value[]): Value {
  const [first] = options;
  if (first && options.every((option) => same(option, first, 2))) return first;
  return { kind: 'choice', node, operands: options, conditions };
}

/** Where paths meet, facts become alternatives and variables become choices. */
export function join(node: Node, paths: Path[]): Path {
  const live = paths.filter(({ isLive }) => isLive);
  const [first] = live;
  if (!first) return { locals: new Map(), facts: [], written: [], last: [], isLive: false };
  if (live.length === 1) return first;

  const differs = first.facts.findIndex((fact, index) => live.some(({ facts }) => facts[index] !== fact));
  const shared = differs < 0 ? first.facts : first.facts.slice(0, differs);
  const conditions = live.map(({ facts }) => operation(node, '&&', ...facts.slice(shared.length)));
  const locals = new Map<Node, Value>();
  for (const variable of new Set(live.flatMap((path) => [...path.locals.keys()]))) {
    const values = live.map((path) => path.locals.get(variable));
    const options = values.filter((value) => value !== undefined);
    locals.set(
      variable,
      choice(
        variable,
        options,
        conditions.filter((_, index) => values[index]),
      ),
    );
  }
  return {
    locals,
    facts: [...shared, operation(node, '||', ...conditions)],
    written: first.written.filter((write) => live.every(({ written }) => written.includes(write))),
    last: [...new Set(live.flatMap(({ last }) => last))],
    isLive: true,
  };
}
