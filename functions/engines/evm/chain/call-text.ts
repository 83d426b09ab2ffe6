import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';
import { type AbiType, arrayOf, type Value } from './abi.ts';
import { bytesOfWords, formatAddress, hexOf } from './bytes.ts';

type Names = ReadonlyMap<bigint, string>;

/** Exact, and short where a number is round or next to a power of two. */
export function numberText(value: bigint): string {
  const digits = value.toString();
  if (digits.length <= 9) return digits;
  for (const [near, suffix] of [
    [value, ''],
    [value + 1n, ' − 1'],
  ] as const)
    if (near > 0n && (near & (near - 1n)) === 0n) return `2^${near.toString(2).length - 1}${suffix}`;
  const [, head, zeros = '', rest] = /^(-?\d*?[1-9])(0{9,})([1-9]\d*)$/.exec(digits) ?? [];
  if (rest && value > 0n) return `${head}e${zeros.length + rest.length} + ${rest}`;
  return digits.replace(/0{6,}$/, ({ length }) => `e${length}`);
}

export const addressText = (address: bigint, names: Names) =>
  names.get(address) ?? (address === 0n ? 'address(0)' : formatAddress(address));

export function valueText(parameter: AbiType, value: Value, names: Names): string {
  const { type, components = [] } = parameter;
  if (Array.isArray(value)) {
    const array = arrayOf(parameter);
    const parts = value.map((part, index) =>
      valueText(array?.element ?? components[index] ?? parameter, part, names),
    );
    return array ? `[${parts.join(', ')}]` : `(${parts.join(', ')})`;
  }
  if (typeof value !== 'bigint')
    return type === 'string' ? JSON.stringify(Buffer.from(value).toString()) : `0x${hexOf(value)}`;
  if (type === 'address') return addressText(value, names);
  if (type === 'bool') return String(value !== 0n);
  if (type.startsWith('bytes')) return `0x${hexOf(bytesOfWords(value).subarray(0, Number(type.slice(5))))}`;
  return numberText(type.startsWith('int') ? BigInt.asIntN(256, value) : value);
}

/** Such as `transfer(bob, 4e20)`. */
export function callText({ name, type, inputs }: AbiEntry, args: Value[], names: Names, value = 0n): string {
  const listed = inputs.map((input, index) => valueText(input, args[index] ?? 0n, names)).join(', ');
  return `${name || type}${value > 0n ? `{value: ${numberText(value)}}` : ''}(${listed})`;
}
