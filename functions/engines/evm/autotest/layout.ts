import type { VariableDeclaration } from 'solidity-ast';
import type { StorageLayout } from '#functions/engines/solidity/compile/artifact.ts';
import { findAll, is, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type Slot, shapeOf } from '#functions/engines/solidity/trace/value.ts';

/** A type as storage holds it. One of `bytes` under 32 may share its slot; the rest fill `slots` whole. */
export type Shape = { slots: bigint; bytes: number } & (
  | { kind: 'value'; type: string }
  | { kind: 'mapping'; value: Shape }
  | { kind: 'array'; element: Shape; length?: number }
  | { kind: 'struct'; members: Map<string, Placed> }
);

export interface Placed {
  shape: Shape;
  slot: bigint;
  /** In bytes, from the slot's low end. */
  offset: number;
}

/** A variable, or one part of every entry of it, such as `stakes[*].amount`. */
export interface Quantity {
  id: string;
  name: string;
  root: Placed;
  /** Members by name, and nothing for "every key". */
  path: (string | undefined)[];
  /** The type at the path's end, such as `uint256`. Empty for a struct, an array or a mapping. */
  type: string;
  /** If that is a struct, its members. */
  members: string[];
  /** How many keys it takes. */
  depth: number;
}

const MAX_NESTING = 6;

function pack(shapes: Shape[]): { places: Placed[]; slots: bigint } {
  let [slot, offset] = [0n, 0];
  const places = shapes.map((shape) => {
    if (offset + shape.bytes > 32) [slot, offset] = [slot + 1n, 0];
    const place = { shape, slot, offset };
    if (shape.bytes < 32) offset += shape.bytes;
    else slot += shape.slots;
    return place;
  });
  return { places, slots: slot + (offset > 0 ? 1n : 0n) };
}

function bytesOf(type: string): number {
  if (/^(bool$|enum )/.test(type)) return 1;
  if (/^(address|contract )/.test(type)) return 20;
  if (type.startsWith('function')) return type.includes(' external') ? 24 : 8;
  const [, bits, bytes = 32] = /^(?:u?int(\d+)|bytes(\d+))$/.exec(type) ?? [];
  return bits ? Number(bits) / 8 : Number(bytes);
}

/** Where a contract keeps its variables. Compilers before 0.5.13 don't say, so it is worked out from the types. */
export class Layout {
  readonly #roots = new Map<VariableDeclaration, Placed | undefined>();
  readonly #quantities = new Map<string, Quantity | undefined>();

  constructor(
    readonly contract: Contract,
    reported?: StorageLayout,
  ) {
    const stored = contract.variables.filter(
      ({ constant, mutability, storageLocation }) =>
        !constant && mutability !== 'immutable' && storageLocation !== 'transient',
    );
    const { places } = pack(stored.map((variable) => this.#shapeOf(typeOf(variable))));
    // `layout at` moves everything.
    const base = BigInt(reported?.storage[0]?.slot ?? 0);
    for (const [index, place] of places.entries())
      if (stored[index]) this.#roots.set(stored[index], { ...place, slot: place.slot + base });
  }

  #declared(name: string) {
    const { program } = this.contract;
    const files = new Set(program.allContracts.map((each) => program.parentOf(each)));
    const scopes = [...this.contract.bases, ...program.allContracts, ...[...files].filter(is('SourceUnit'))];
    for (const scope of scopes)
      for (const node of scope.nodes)
        if ('name' in node && [node.name, 'name' in scope && `${scope.name}.${node.name}`].includes(name))
          return node;
    return undefined;
  }

  #shapeOf(spelt: string, nesting = 0): Shape {
    const type = spelt.replace(/ (storage( ref| pointer)?|memory)$/, '');
    const whole = { slots: 1n, bytes: 32 };
    // A struct may hold a mapping of its own kind.
    if (nesting > MAX_NESTING) return { ...whole, kind: 'value', type: '' };
    const [, elementType, size] = /^(.*)\[(\d*)\]$/.exec(type) ?? [];
    if (elementType) {
      const element = this.#shapeOf(elementType, nesting + 1);
      if (!size) return { ...whole, kind: 'array', element };
      const perSlot = BigInt(Math.floor(32 / element.bytes));
      const slots = ((BigInt(size) + perSlot - 1n) / perSlot) * element.slots;
      return { ...whole, kind: 'array', element, length: Number(size), slots };
    }
    const valueType = /^mapping\(.*? => (.*)\)$/.exec(type)?.[1];
    if (valueType) return { ...whole, kind: 'mapping', value: this.#shapeOf(valueType, nesting + 1) };
    const declared = /^(struct |[A-Z_$])|^\w+\./.test(type)
      ? this.#declared(type.replace('struct ', ''))
      : undefined;
    if (declared?.nodeType === 'UserDefinedValueTypeDefinition')
      return this.#shapeOf(typeOf(declared.underlyingType));
    if (declared?.nodeType !== 'StructDefinition')
      return { kind: 'value', type, slots: 1n, bytes: bytesOf(type) };
    const { places, slots } = pack(
      declared.members.map((member) => this.#shapeOf(typeOf(member), nesting + 1)),
    );
    return {
      ...whole,
      kind: 'struct',
      slots,
      members: new Map(places.map((place, index) => [declared.members[index]?.name ?? '', place])),
    };
  }

  /** Namespaced storage is a struct at the one slot that its contract names. */
  #namespace(pointer: VariableDeclaration): Placed | undefined {
    const { program } = this.contract;
    const owner = program.enclosing('ContractDefinition', pointer);
    if (pointer.stateVariable || !owner) return undefined;
    const slots = findAll('VariableDeclaration', owner).flatMap(({ constant, value }) =>
      constant && value && /^0x[\da-f]{62}00$/i.test(program.code(value)) ? BigInt(program.code(value)) : [],
    );
    const [slot] = slots;
    return slot && slots.length === 1
      ? { shape: this.#shapeOf(typeOf(pointer)), slot, offset: 0 }
      : undefined;
  }

  /** Nothing for an immutable, or for storage that assembly reaches. */
  quantityOf(slot: Slot): Quantity | undefined {
    const id = shapeOf(slot);
    if (!this.#quantities.has(id)) this.#quantities.set(id, this.#resolve(id, slot));
    return this.#quantities.get(id);
  }

  #resolve(id: string, { variable, path: keys }: Slot): Quantity | undefined {
    const root = this.#roots.get(variable) ?? this.#namespace(variable);
    const path = keys.map((key) => (typeof key === 'string' ? key : undefined));
    let shape = root?.shape;
    for (const member of path) {
      if (shape?.kind === 'struct') shape = shape.members.get(member ?? '')?.shape;
      else if (shape?.kind === 'array')
        shape =
          member === undefined ? shape.element : { kind: 'value', type: 'length', slots: 1n, bytes: 32 };
      else shape = shape?.kind === 'mapping' ? shape.value : undefined;
    }
    if (!root || !shape) return undefined;
    const steps = path.map((member) => (member ? `.${member}` : '[*]')).join('');
    const name = variable.stateVariable ? `${variable.name}${steps}` : steps.slice(1);
    const type = shape.kind === 'value' ? shape.type : '';
    return {
      id,
      name,
      root,
      path,
      type,
      members: shape.kind === 'struct' ? [...shape.members.keys()] : [],
      depth: path.filter((member) => !member).length,
    };
  }
}
