// The fuzzers encode a call for every step, with addresses as words, so this stays small and direct.
import type { AbiEntry, AbiParameter } from '#functions/engines/solidity/compile/artifact.ts';
import { bytesOfWords, keccak, padded, wordAt } from './bytes.ts';

/** A word for whatever fits in one, with `bytesN` at its left; bytes for `bytes` and `string`; else a list. */
export type Value = bigint | Uint8Array | Value[];

export type AbiType = Pick<AbiParameter, 'type' | 'components'>;

/** An array's element type and fixed length, or nothing for another type. */
export function arrayOf<Type extends AbiType>(
  parameter: Type,
): { element: Type; length?: number } | undefined {
  if (!parameter.type.endsWith(']')) return undefined;
  const bracket = parameter.type.lastIndexOf('[');
  const length = parameter.type.slice(bracket + 1, -1);
  return {
    element: { ...parameter, type: parameter.type.slice(0, bracket) },
    length: length ? Number(length) : undefined,
  };
}

function isDynamic(parameter: AbiType): boolean {
  const array = arrayOf(parameter);
  if (array) return array.length === undefined || isDynamic(array.element);
  return parameter.components?.some(isDynamic) ?? (parameter.type === 'bytes' || parameter.type === 'string');
}

function encodeOne(parameter: AbiType, value: Value): Buffer {
  if (typeof value === 'bigint') return bytesOfWords(value);
  const length = bytesOfWords(BigInt(value.length));
  if (!Array.isArray(value)) return Buffer.concat([length, padded(value, 0, (value.length + 31) & ~31)]);
  const array = arrayOf(parameter);
  const body = encode(array ? value.map(() => array.element) : (parameter.components ?? []), value);
  return array && array.length === undefined ? Buffer.concat([length, body]) : body;
}

export function encode(parameters: AbiType[], values: Value[]): Buffer {
  if (values.every((value) => typeof value === 'bigint')) return bytesOfWords(...values);
  const parts = parameters.map((parameter, index) => ({
    bytes: encodeOne(parameter, values[index] ?? 0n),
    isTail: isDynamic(parameter),
  }));
  let offset = parts.reduce((size, { bytes, isTail }) => size + (isTail ? 32 : bytes.length), 0);
  const heads = parts.map(({ bytes, isTail }) => {
    if (!isTail) return bytes;
    offset += bytes.length;
    return bytesOfWords(BigInt(offset - bytes.length));
  });
  return Buffer.concat([...heads, ...parts.flatMap(({ bytes, isTail }) => (isTail ? [bytes] : []))]);
}

const canonical = ({ type, components }: AbiType): string =>
  components ? type.replace('tuple', `(${components.map(canonical).join(',')})`) : type;

export const signatureOf = ({ name, inputs }: Pick<AbiEntry, 'name' | 'inputs'>) =>
  `${name}(${inputs.map(canonical).join(',')})`;

const selectors = new Map<string, Buffer>();

export function selectorOf(signature: string): Buffer {
  const selector = selectors.get(signature) ?? bytesOfWords(keccak(Buffer.from(signature))).subarray(0, 4);
  selectors.set(signature, selector);
  return selector;
}

/** The data of a call to an ABI's function. Its fallback and `receive` take none. */
export const encodeEntry = (entry: AbiEntry, values: Value[]) =>
  entry.type === 'function'
    ? Buffer.concat([selectorOf(signatureOf(entry)), encode(entry.inputs, values)])
    : Buffer.alloc(0);

/** The same from a signature without tuples, such as `transfer(address,uint256)`. */
export const encodeCall = (signature: string, ...values: Value[]) =>
  Buffer.concat([selectorOf(signature), encode(entryOf(signature).inputs, values)]);

export function entryOf(signature: string): AbiEntry {
  const [name = '', ...types] = signature.split(/[(,)]/).filter(Boolean);
  const inputs = types.map((type) => ({ name: '', type }));
  return { type: 'function', name, inputs, outputs: [], stateMutability: 'nonpayable' };
}

/** Why a call reverted, if it says. */
export function revertReason(output: Uint8Array, abi: AbiEntry[] = []): string | undefined {
  const is = (signature: string) => selectorOf(signature).equals(output.subarray(0, 4));
  if (is('Error(string)'))
    return Buffer.from(output.subarray(68, 68 + Math.min(Number(wordAt(output, 36)), 200))).toString();
  if (is('Panic(uint256)')) return `panic 0x${wordAt(output, 4).toString(16)}`;
  return abi.find((entry) => entry.type === 'error' && is(signatureOf(entry)))?.name;
}
