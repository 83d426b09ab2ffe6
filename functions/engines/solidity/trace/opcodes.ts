import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import { send } from './external-calls.ts';
import type { Tracer } from './tracer.ts';
import {
  constant,
  global,
  isOperation,
  isSlot,
  not,
  numberOf,
  operation,
  unknown,
  type Value,
} from './value.ts';

/** Memory is not followed by address. A hash or a load may hold anything that the block has stored so far. */
export interface Machine {
  tracer: Tracer;
  memory: Value[];
}

const operators = new Map(
  Object.entries({
    add: '+',
    sub: '-',
    mul: '*',
    div: '/',
    sdiv: '/',
    mod: '%',
    smod: '%',
    exp: '**',
    lt: '<',
    slt: '<',
    gt: '>',
    sgt: '>',
    eq: '==',
    xor: '^',
  }),
);

const globals = new Map(
  Object.entries({
    caller: 'msg.sender',
    callvalue: 'msg.value',
    origin: 'tx.origin',
    address: 'this',
    timestamp: 'block.timestamp',
    number: 'block.number',
    chainid: 'block.chainid',
    coinbase: 'block.coinbase',
    difficulty: 'block.difficulty',
    prevrandao: 'block.prevrandao',
    calldataload: 'msg.data',
  }),
);

const LAST_PRECOMPILE = 0xffn;

const isCondition = (value: Value) =>
  isOperation(value, '==', '!=', '<', '>', '!', '&&', '||') || value.kind === 'result';

/** `shr(96, shl(96, a))` only cleans an address. */
function shift(node: Node, operator: '<<' | '>>', bits: Value, value: Value) {
  const [inner, by] = value.operands;
  const cleans =
    operator === '>>' && isOperation(value, '<<') && numberOf(by) === 96n && numberOf(bits) === 96n;
  return (cleans && inner) || operation(node, operator, value, bits);
}

function call(
  { tracer, memory }: Machine,
  node: Node,
  how: 'call' | 'delegatecall' | 'staticcall',
  args: Value[],
) {
  const [gas, target = unknown(node), ...rest] = args;
  const ether = how === 'call' ? rest.shift() : undefined;
  if ((numberOf(target) ?? LAST_PRECOMPILE) < LAST_PRECOMPILE) return operation(node, 'assembly', ...memory);
  const [start, size] = rest;
  // The content of a `bytes` starts one word after its length.
  const bytes =
    isOperation(start, '+') &&
    start?.operands.some((each) => numberOf(each) === 32n) &&
    start.operands.find(({ kind }) => kind === 'input');
  const data = numberOf(size) === 0n ? [] : [bytes || operation(node, 'assembly', ...memory)];
  return send(
    tracer,
    { node, target, name: '', args: data, ether, gas },
    { how, isView: how === 'staticcall', bubbles: false },
  );
}

/** What one of Yul's built-in functions gives, and does. */
export function applyOpcode(machine: Machine, node: Node, opcode: string, args: Value[]): Value {
  const { tracer, memory } = machine;
  const [a = unknown(node), b = unknown(node)] = args;
  const [operator, name] = [operators.get(opcode), globals.get(opcode)];
  if (operator) return operation(node, operator, a, b);
  if (name) return tracer.global(node, name);
  const [variable] = isOperation(a, 'location') ? a.operands : [];
  switch (opcode) {
    case 'iszero':
      return isCondition(a) ? not(a) : operation(node, '==', a, constant(node, 0n));
    case 'and':
      return operation(node, isCondition(a) && isCondition(b) ? '&&' : '&', a, b);
    case 'or':
      return operation(node, isCondition(a) || isCondition(b) ? '||' : '|', a, b);
    case 'shl':
    case 'shr':
      return shift(node, opcode === 'shl' ? '<<' : '>>', a, b);
    case 'selfbalance':
      return operation(node, 'balance', tracer.global(node, 'this'));
    case 'balance':
    case 'blockhash':
      return operation(node, opcode, a);
    case 'mstore':
      memory.push(b);
      break;
    case 'calldatacopy':
      memory.push(global(node, 'msg.data'));
      break;
    case 'mload':
      return operation(node, 'assembly', a, ...memory);
    case 'keccak256':
      return operation(node, 'keccak256', a, ...memory);
    case 'sload':
    case 'tload':
      return variable ?? operation(node, 'assembly', operation(node, opcode, a));
    case 'sstore':
      if (isSlot(variable)) tracer.write(node, 'assign', variable, b);
      break;
    case 'callcode':
      return call(machine, node, 'delegatecall', args.toSpliced(2, 1));
    case 'call':
    case 'delegatecall':
    case 'staticcall':
      return call(machine, node, opcode, args);
    case 'create2':
    case 'selfdestruct':
      tracer.record(node, { kind: 'builtin', name: opcode, args, result: unknown(node) });
      break;
    case 'revert':
    case 'invalid':
      tracer.path.isLive = false;
      break;
    case 'return':
    case 'stop':
      tracer.leave(tracer.scope.returns);
      break;
  }
  return operation(node, 'assembly', ...args);
}
