import { selectorOf } from '#functions/engines/evm/chain/abi.ts';
import { type Byte, bytesOf, bytesOfWord } from '#functions/engines/evm/symbolic/bytes.ts';
import { execute, type Path } from '#functions/engines/evm/symbolic/execute.ts';
import { type Environment, Stuck } from '#functions/engines/evm/symbolic/machine.ts';
import { remembered, type Storage, written } from '#functions/engines/evm/symbolic/slots.ts';
import { all, any, choice, differs, fresh, type Term } from '#functions/engines/evm/symbolic/term.ts';
import type { Call, World } from './observation.ts';
import { type Method, signatures } from './standard.ts';

/** A place where exploring stopped, and when it is reached. */
export interface Gap {
  when: Term;
  stuck: Stuck;
}

export const callData = (signature: string, args: Term[]): Byte[] => [
  ...bytesOf(selectorOf(signature)),
  ...args.flatMap(bytesOfWord),
];

const lostIn = (paths: Path[]) =>
  any(...paths.filter(({ end }) => end instanceof Stuck).map(({ condition }) => condition));

/** The storage that a call leaves, whichever path it takes. After one that can't be followed, it may hold anything. */
export function storageAfter(before: Storage, paths: Path[]): Storage {
  const lost = lostIn(paths);
  const completed = paths.filter(({ end }) => end === 'returned');
  return remembered((slot) =>
    completed.reduce(
      (rest, { condition, writes }) => choice(condition, written(before, writes)(slot), rest),
      choice(lost, fresh('lost'), before(slot)),
    ),
  );
}

export class SymbolicWorld implements World {
  readonly #calls = new Map<string, Call>();

  constructor(
    readonly environment: Environment,
    readonly storage: Storage,
    /** Those of every call made so far, here or in a later state. */
    readonly gaps: Gap[] = [],
  ) {}

  call<T>(method: Method, caller: Term, args: Term[], look: (call: Call) => T): T {
    const key = [method, ...[caller, ...args].map(({ id }) => id)].join();
    const call = this.#calls.get(key) ?? this.#explore(method, caller, args);
    this.#calls.set(key, call);
    return look(call);
  }

  #explore(method: Method, caller: Term, args: Term[]): Call {
    const { environment, storage, gaps } = this;
    const paths = execute(environment, storage, caller, callData(signatures[method], args));
    for (const { condition, end } of paths)
      if (end instanceof Stuck) gaps.push({ when: condition, stuck: end });
    const slots = new Set(
      paths.flatMap(({ end, writes }) => (end === 'returned' ? writes.map(({ slot }) => slot) : [])),
    );
    const isInert = slots.size === 0 && paths.every(({ end }) => !(end instanceof Stuck));
    const after = isInert ? this : new SymbolicWorld(environment, storageAfter(storage, paths), gaps);
    const changes = () => [
      ...[...slots].map((slot) => ({ slot, when: differs(after.storage(slot), storage(slot)) })),
      { slot: fresh('slot'), when: all(lostIn(paths), fresh('changed', 1)) },
    ];
    return { paths, after, changes };
  }
}
