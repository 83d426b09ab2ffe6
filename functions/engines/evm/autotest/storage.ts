import { bytesOfWords, keccak, wordAt } from '#functions/engines/evm/chain/bytes.ts';
import type { Chain } from '#functions/engines/evm/chain/chain.ts';
import { addressLiteral } from '#functions/engines/evm/chain/foundry.ts';
import type { Tracer } from '#functions/engines/evm/chain/frame.ts';
import type { Placed, Quantity } from './layout.ts';

const MAX_ELEMENTS = 64;
const MAX_STRUCT_SLOTS = 24n;
const MAX_HASHES = 100_000;

/** One entry of a quantity, around a call. */
export interface Entry {
  keys: bigint[];
  slot: bigint;
  before: bigint;
  after: bigint;
  /** Reads it in a Foundry test. */
  code: string;
}

export const sumOf = (entries: Entry[], moment: 'before' | 'after') =>
  entries.reduce((sum, entry) => sum + entry[moment], 0n);
export const riseOf = (entries: Entry[]) => sumOf(entries, 'after') - sumOf(entries, 'before');

/** A mapping doesn't know its keys, so they are noted as the code hashes them and stores to the result. */
export class StorageWatch implements Tracer {
  readonly #origins = new Map<bigint, { parent: bigint; key: bigint }>();
  /** Each mapping's written entries: their keys by their slots. */
  readonly #entries = new Map<bigint, Map<bigint, bigint>>();
  readonly #arrays = new Map<bigint, bigint>();

  constructor(readonly chain: Chain) {}

  hashed = (input: Buffer, hash: bigint) => {
    if (input.length <= 32 || this.#origins.has(hash)) return;
    if (this.#origins.size >= MAX_HASHES) this.#origins.clear();
    this.#origins.set(hash, { parent: wordAt(input, input.length - 32), key: wordAt(input) });
  };

  stored = (_address: bigint, slot: bigint) => this.#note(slot);

  #note(slot: bigint): void {
    for (let start = slot; slot > 0xffffffffn && start > slot - MAX_STRUCT_SLOTS; start--) {
      const origin = this.#origins.get(start);
      if (!origin) continue;
      const entries = this.#entries.get(origin.parent) ?? new Map<bigint, bigint>();
      if (entries.has(start)) return;
      this.#entries.set(origin.parent, entries.set(start, origin.key));
      this.chain.onRevert(() => entries.delete(start));
      this.#note(origin.parent);
      return;
    }
  }

  /** Every entry of a quantity. `changed` holds what slots held before the call. */
  read(address: bigint, { root, path }: Quantity, changed: Map<bigint, bigint> = new Map()): Entry[] {
    const now = (slot: bigint) => this.chain.storageAt(address, slot);
    const then = (slot: bigint) => changed.get(slot) ?? now(slot);
    const leaf = (slot: bigint, offset: number, bytes: number, keys: bigint[]): Entry => {
      const part = (word: bigint) =>
        bytes === 32 ? word : BigInt.asUintN(8 * bytes, word >> BigInt(8 * offset));
      return {
        keys,
        slot,
        before: part(then(slot)),
        after: part(now(slot)),
        get code() {
          return `load(${addressLiteral(address)}, ${slot}, ${8 * offset}, ${8 * bytes})`;
        },
      };
    };

    const visit = ({ shape, slot, offset }: Placed, depth: number, keys: bigint[]): Entry[] => {
      const member = path[depth];
      if (shape.kind === 'value') return [leaf(slot, offset, shape.bytes, keys)];
      if (shape.kind === 'struct')
        return [...shape.members].flatMap(([name, place]) =>
          member && member !== name ? [] : visit({ ...place, slot: slot + place.slot }, depth + 1, keys),
        );
      if (shape.kind === 'mapping')
        return [...(this.#entries.get(slot) ?? [])].flatMap(([start, key]) =>
          visit({ shape: shape.value, slot: start, offset: 0 }, depth + 1, [...keys, key]),
        );
      if (member) return [leaf(slot, 0, 32, keys)];
      const { element, length = Math.max(Number(then(slot)), Number(now(slot))) } = shape;
      const first =
        shape.length === undefined ? (this.#arrays.get(slot) ?? keccak(bytesOfWords(slot))) : slot;
      if (shape.length === undefined) this.#arrays.set(slot, first);
      const perSlot = Math.floor(32 / element.bytes);
      return Array.from({ length: Math.min(length, MAX_ELEMENTS) }, (_, index) => {
        const place = {
          shape: element,
          slot: first + BigInt(Math.floor(index / perSlot)) * element.slots,
          offset: (index % perSlot) * element.bytes,
        };
        return visit(place, depth + 1, [...keys, BigInt(index)]);
      }).flat();
    };
    return visit(root, 0, []);
  }
}
