// Fast 32-bit hashes. The index stores their results, so changing one means rebuilding it.

/** Folds one more number into a hash. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) + 0x27d4eb2f + (mixed >>> 13)) | 0;
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length);
}

/** Eight characters that stand for some numbers. 48 bits keep millions of keys apart. */
export function keyOf(values: Iterable<number>): string {
  let [high, low] = [1, 2];
  for (const value of values) {
    high = mix(high, value);
    low = mix(low, ~value);
  }
  const bytes = Buffer.alloc(6);
  bytes.writeInt32BE(high);
  bytes.writeUInt16BE(low >>> 16, 4);
  return bytes.toString('base64url');
}

/** Numbers as text, for JSON. */
export const packed = ({ buffer, byteOffset, byteLength }: Int32Array | Uint16Array) =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');

/** The memory of what `packed` was given. */
export const unpacked = (text: string) => new Uint8Array(Buffer.from(text, 'base64')).buffer;
