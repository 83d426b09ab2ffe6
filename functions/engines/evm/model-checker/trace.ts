import { type AbiType, arrayOf, type Value } from '#functions/engines/evm/chain/abi.ts';
import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';

/** One transaction of a trace. The first is the constructor's. */
export interface Transaction {
  entry: AbiEntry;
  args: Value[];
  from?: bigint;
  value?: bigint;
  /** How long after the one before it. */
  wait?: bigint;
  timestamp?: bigint;
}

/** The calls in the SMTChecker's message, as it wrote them. Indented ones are made from inside another. */
export const traceLines = (message: string) =>
  (message.split('Transaction trace:\n')[1] ?? '')
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('State:'));

/** Splits at the commas that are outside any brackets or string. */
function split(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if ('[({'.includes(token)) depth++;
    if ('])}'.includes(token)) depth--;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Where any value will do, solc prints the parameter's name, and zero serves. */
function parse(parameter: AbiType, text = ''): Value {
  const { type, components } = parameter;
  const items = /^[[{]/.test(text) ? split(text.slice(1, -1)) : [];
  const array = arrayOf(parameter);
  if (array)
    return Array.from({ length: array.length ?? items.length }, (_, index) =>
      parse(array.element, items[index]),
    );
  if (components)
    return components.map((field, index) => parse(field, items[index]?.replace(/^[\w$]+: /, '')));
  if (type === 'string' || type === 'bytes')
    return text.startsWith('"') ? Buffer.from(text.slice(1, -1)) : Buffer.from(items.map(Number));
  const [, minus, digits = '0'] = /^\(?(-?)\s*(0x[\da-f]+|\d+)\)?$/i.exec(text) ?? [];
  const number = text === 'true' ? 1n : BigInt(digits) * (minus ? -1n : 1n);
  return BigInt.asUintN(
    256,
    type.startsWith('bytes') ? number << BigInt(256 - 8 * Number(type.slice(5))) : number,
  );
}

const NO_CONSTRUCTOR: AbiEntry = {
  type: 'constructor',
  name: '',
  inputs: [],
  outputs: [],
  stateMutability: 'nonpayable',
};

/** The trace as transactions, or nothing if it has none or names a function that the ABI lacks. */
export function parseTrace(message: string, abi: AbiEntry[]): Transaction[] | undefined {
  const transactions: Transaction[] = [];
  for (const line of traceLines(message).filter((each) => !/^\s/.test(each))) {
    const [, name, list = '', context = ''] =
      /^(?:[\w$]+\.)?([\w$]+)\((.*?)\)(?:\{ (.*) \})?$/.exec(line) ?? [];
    const texts = split(list);
    const entry = [...abi, NO_CONSTRUCTOR].find(
      (each) =>
        each.type !== 'event' &&
        each.type !== 'error' &&
        (each.name || each.type) === name &&
        each.inputs.length === texts.length,
    );
    if (!entry) return undefined;
    const given = (key: string) => {
      const text = split(context).find((part) => part.startsWith(`${key}: `));
      const value = text && parse({ type: 'uint256' }, text.slice(key.length + 2));
      return typeof value === 'bigint' ? value : undefined;
    };
    const args = entry.inputs.map((input, index) => parse(input, texts[index]));
    const [from, value, timestamp] = ['msg.sender', 'msg.value', 'block.timestamp'].map(given);
    transactions.push({ entry, args, from, value, timestamp });
  }
  return transactions[0]?.entry.type === 'constructor' ? transactions : undefined;
}
