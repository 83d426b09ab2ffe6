import type { InlineAssembly } from 'solidity-ast';
import { isInStorage } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Tracer } from './tracer.ts';
import { global, operation, slotOf } from './value.ts';

const wordsIn = (code: string, pattern: RegExp) =>
  new Set([...code.matchAll(pattern)].flatMap(([, words = '']) => words.split(/\s*,\s*/)));

/**
 * Assembly has no AST before 0.6, so it is read as text, and coarsely: each variable that it assigns depends
 * on all that it mentions.
 */
export function executeAssembly(tracer: Tracer, node: InlineAssembly) {
  const { program, path } = tracer;
  // Before 0.5 the node runs on over the token after it.
  const code = program.code(node).replace(/\}[^}]*$/, '}');
  const mentioned = wordsIn(code, /([\w$]+)/g);
  const assigned = wordsIn(code, /([\w$]+(?:\s*,\s*[\w$]+)*)(?:\.\w+)?\s*:=/g);
  const opcodes = wordsIn(code, /(\w+)\s*\(/g);
  const variables = [...path.locals.keys()].filter(({ name }) => mentioned.has(name));
  const values = variables.flatMap((variable) => path.locals.get(variable) ?? []);
  const environment = mentioned.has('chainid') ? [global(node, 'block.chainid')] : [];
  const outcome = operation(node, 'assembly', ...values, ...environment);

  tracer.record(node, { kind: 'assembly', opcodes });
  tracer.record(node, { kind: 'output', values });
  for (const variable of variables.filter(({ name }) => assigned.has(name))) {
    // A pointer aimed by hand, as in namespaced storage, names its area as a state variable would.
    const area = slotOf(variable, variable, tracer.time);
    tracer.declare(variable, isInStorage(variable) ? area : { ...outcome, node: variable });
  }
  if (['caller', 'sload', 'revert'].every((opcode) => opcodes.has(opcode)))
    tracer.assume(operation(node, '==', global(node, 'msg.sender'), operation(node, 'assembly')));
  if (/^[^{]*\{[^{]*\brevert\s*\([^{]*$/.test(code)) path.isLive = false;
}
