import type { FunctionCall, FunctionDefinition } from 'solidity-ast';
import { is } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Call } from './step.ts';
import type { Tracer } from './tracer.ts';
import { isOperation, numberOf, operation, sourcesOf, type Value } from './value.ts';

type Message = Pick<Call, 'node' | 'target' | 'name' | 'args' | 'ether' | 'gas'>;

function send(
  tracer: Tracer,
  { node, ...message }: Message,
  manner: Pick<Call, 'how' | 'isView' | 'bubbles'>,
) {
  const result: Value = {
    kind: 'result',
    node,
    name: message.name,
    isView: manner.isView,
    operands: [message.target, ...message.args],
  };
  tracer.record(node, { kind: 'call', ...message, ...manner, result });
  return result;
}

export const callContract = (tracer: Tracer, message: Message, isView: boolean) =>
  send(tracer, message, { how: 'function', isView, bubbles: true });

/** ERC-20's functions, for code that calls them by number. */
const selectors = new Map([
  [0xa9059cbbn, 'transfer'],
  [0x23b872ddn, 'transferFrom'],
  [0x095ea7b3n, 'approve'],
  [0x70a08231n, 'balanceOf'],
]);

/** The function and arguments in a low-level call's data, where the code spells them out. */
function decode(data: Value[]): Pick<Message, 'name' | 'args'> {
  const [first] = data;
  const isEncoded = isOperation(first, 'abi.encodeWithSelector', 'abi.encodeWithSignature');
  const [selector, ...args] = first && isEncoded ? first.operands : data;
  for (const source of selector ? sourcesOf(selector) : []) {
    const name =
      source.kind === 'constant' &&
      (selectors.get(numberOf(source) ?? 0n) ?? /^([\w$]+)\(/.exec(String(source.value))?.[1]);
    if (name) return { name, args };
  }
  return { name: '', args: data };
}

/** A call of one of the members of `address`. */
export function callAddress(tracer: Tracer, message: Message): Value {
  const how = message.name === 'callcode' ? 'delegatecall' : message.name;
  if (how === 'send' || how === 'transfer') {
    const payment = { ...message, name: '', args: [], ether: message.args[0] };
    return send(tracer, payment, { how, isView: false, bubbles: how === 'transfer' });
  }
  if (how === 'call' || how === 'delegatecall' || how === 'staticcall')
    return send(
      tracer,
      { ...message, ...decode(message.args) },
      { how, isView: how === 'staticcall', bubbles: false },
    );
  return operation(message.node, how, message.target, ...message.args);
}

/** The helpers that OpenZeppelin, solmate, solady and Uniswap share, and the token function that each wraps. */
const tokenWrappers = new Map([
  ['safeTransfer', 'transfer'],
  ['safeTransferFrom', 'transferFrom'],
  ['safeApprove', 'approve'],
  ['forceApprove', 'approve'],
]);

/** Under any other name, a helper that is nothing but assembly gives itself away by the selector that it sends. */
function calledInAssembly({ program }: Tracer, { body, parameters }: FunctionDefinition) {
  const code = body?.statements?.find(is('InlineAssembly'));
  const [name, ...others] = code
    ? [...selectors].flatMap(([selector, name]) =>
        program.code(code).includes(selector.toString(16)) ? name : [],
      )
    : [];
  const arity = name === 'transferFrom' ? 4 : 3;
  return others.length === 0 && parameters.parameters.length === arity ? name : undefined;
}

/** Records a library's checked transfer as the one call that it amounts to. Many are written in assembly. */
export function callTokenWrapper(
  tracer: Tracer,
  node: FunctionCall,
  callee: FunctionDefinition,
  all: Value[],
) {
  const [target, ...args] = all;
  if (!target || tracer.program.enclosing('ContractDefinition', callee)?.contractKind !== 'library')
    return undefined;
  const checked = { isView: false, bubbles: true };
  if (callee.name === 'safeTransferETH')
    return send(tracer, { node, target, name: '', args: [], ether: args[0] }, { how: 'call', ...checked });
  const name = tokenWrappers.get(callee.name) ?? calledInAssembly(tracer, callee);
  return name ? send(tracer, { node, target, name, args }, { how: 'call', ...checked }) : undefined;
}
