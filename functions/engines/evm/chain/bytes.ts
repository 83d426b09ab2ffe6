import { keccak_256 } from '@noble/hashes/sha3.js';

export const MAX_WORD = 2n ** 256n - 1n;
export const NO_BYTES = Buffer.alloc(0);

/** The word at an offset. All 32 bytes must be there. */
export function readWord(view: DataView, at: number): bigint {
  const low = view.getBigUint64(at + 24);
  const isShort = (view.getInt32(at) | view.getInt32(at + 4) | view.getInt32(at + 8)) === 0;
  if (isShort && (view.getInt32(at + 12) | view.getInt32(at + 16) | view.getInt32(at + 20)) === 0) return low;
  const upper = (view.getBigUint64(at + 8) << 64n) | view.getBigUint64(at + 16);
  return ((isShort ? upper : (view.getBigUint64(at) << 128n) | upper) << 64n) | low;
}

export function writeWord(view: DataView, at: number, word: bigint): void {
  view.setBigUint64(at + 24, word);
  if (word <= 0xffffffffffffffffn) {
    for (let offset = 0; offset < 24; offset += 8) view.setFloat64(at + offset, 0);
    return;
  }
  view.setBigUint64(at + 16, word >> 64n);
  view.setBigUint64(at + 8, word >> 128n);
  view.setBigUint64(at, word >> 192n);
}

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A part of some bytes, with zeros for what lies past their end. */
export function padded(bytes: Uint8Array, start: number, length: number): Buffer {
  const part = Buffer.allocUnsafe(length).fill(0);
  if (start < bytes.length) part.set(bytes.subarray(start, start + length));
  return part;
}

export const wordAt = (bytes: Uint8Array, at = 0) =>
  at + 32 <= bytes.length ? readWord(viewOf(bytes), at) : readWord(viewOf(padded(bytes, at, 32)), 0);

export function bytesOfWords(...words: bigint[]): Buffer {
  const bytes = Buffer.allocUnsafe(32 * words.length);
  const view = viewOf(bytes);
  for (const [index, word] of words.entries()) writeWord(view, 32 * index, BigInt.asUintN(256, word));
  return bytes;
}

export const bytesOfHex = (hex: string) => Buffer.from(hex.replace(/^0x/, ''), 'hex');
export const hexOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
export const numberOf = (bytes: Uint8Array) => BigInt(`0x0${hexOf(bytes)}`);
export const keccak = (bytes: Uint8Array) => wordAt(keccak_256(bytes));

export const toAddress = (word: bigint) => BigInt.asUintN(160, word);
export const bytesOfAddress = (address: bigint) => bytesOfWords(address).subarray(12);

/** An address with the capitals of EIP-55, as Solidity demands of a literal. */
export function formatAddress(address: bigint): string {
  const digits = address.toString(16).padStart(40, '0');
  const hash = hexOf(keccak_256(Buffer.from(digits)));
  return `0x${digits.replace(/[a-f]/g, (digit, at) => (hash.charAt(at) >= '8' ? digit.toUpperCase() : digit))}`;
}
