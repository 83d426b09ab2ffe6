import type { FunctionCall, FunctionDefinition } from 'solidity-ast';
import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Tracer } from './tracer.ts';
import { constant, operation, type Value } from './value.ts';

const WAD = 10n ** 18n;

/** The helpers that OpenZeppelin, solmate, solady and Uniswap share, as factors and a divisor. */
function fractionOf(name: string, [a, b, c]: Value[], wad: Value) {
  if (/^(full)?mulDiv(Down|Up|RoundingUp)?$/i.test(name))
    return a && b && c && { factors: [a, b], divisor: c };
  if (!a || !b || c) return undefined;
  if (/^mulWad(Down|Up)?$/.test(name)) return { factors: [a, b], divisor: wad };
  if (/^divWad(Down|Up)?$/.test(name)) return { factors: [a, wad], divisor: b };
  return name === 'ceilDiv' || name === 'divRoundingUp' ? { factors: [a], divisor: b } : undefined;
}

/** Gives a library's full-precision division as the one quotient that it amounts to, with the way that it rounds. */
export function callFixedPoint(
  tracer: Tracer,
  node: FunctionCall,
  { name, stateMutability, body }: FunctionDefinition,
  args: Value[],
) {
  const type = integerTypeOf(node);
  const fraction = (stateMutability === 'pure' || !body) && fractionOf(name, args, constant(node, WAD));
  const [first, second] = fraction ? fraction.factors : [];
  if (!type || !fraction || !first) return undefined;
  const [left, right] = [second ? operation(node, '*', first, second) : first, fraction.divisor];
  const [, , , mode] = args;
  const roundsUp =
    /Up$|^ceil/.test(name) || (mode?.kind === 'constant' && /\.(Up|Ceil|Expand)$/.test(`${mode.value}`));
  const result = { ...operation(node, '/', left, right), roundsUp };
  if (second)
    tracer.record(node, {
      kind: 'arithmetic',
      operator: '*',
      left: first,
      right: second,
      result: left,
      type,
      wraps: false,
    });
  tracer.record(node, { kind: 'arithmetic', operator: '/', left, right, result, type, wraps: false });
  return result;
}
