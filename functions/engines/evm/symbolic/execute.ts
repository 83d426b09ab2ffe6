import { slice } from './bits.ts';
import type { Byte } from './bytes.ts';
import { instructions } from './instructions.ts';
import { type Effects, type Environment, Halt, Machine, Stuck } from './machine.ts';
import type { Storage } from './slots.ts';
import { constant, fixedValue, isFalse, not, type Term } from './term.ts';

const MAX_PATHS = 1000;
const MAX_STEPS = 100_000;
const MAX_TURNS = 3;
const MAX_DEPTH = 4;

const [STOP, JUMP, JUMPI, JUMPDEST, RETURN, REVERT] = [0x00, 0x56, 0x57, 0x5b, 0xf3, 0xfd];
const [CALL, DELEGATECALL, STATICCALL] = [0xf1, 0xf4, 0xfa];
const UNMODELLED: Record<number, string> = {
  30: 'counts leading zeros',
  60: "reads another contract's code",
  240: 'creates a contract',
  242: 'uses `callcode`',
  245: 'creates a contract',
  255: 'destroys the contract',
};

/** One way through a call. The conditions of a call's paths exclude each other, and cover every case. */
export interface Path extends Effects {
  condition: Term;
  end: 'returned' | 'reverted' | Stuck;
  output: Byte[];
}

interface Ending extends Pick<Path, 'end' | 'output'> {
  machine: Machine;
}

const destinations = new WeakMap<Uint8Array, Set<bigint>>();

function destinationsIn(code: Uint8Array): Set<bigint> {
  let found = destinations.get(code);
  if (!found) {
    found = new Set();
    for (let pc = 0; pc < code.length; pc++) {
      const opcode = code[pc] ?? STOP;
      if (opcode === JUMPDEST) found.add(BigInt(pc));
      else if (opcode >= 0x60 && opcode <= 0x7f) pc += opcode - 0x5f;
    }
    destinations.set(code, found);
  }
  return found;
}

function jump(machine: Machine, target: Term): void {
  const pc = fixedValue(target);
  if (pc === undefined) throw new Stuck('calls a function that is chosen at run time');
  // Before 0.4.10, `throw` is a jump to nowhere.
  if (!destinationsIn(machine.code).has(pc)) throw new Halt();
  machine.pc = Number(pc);
}

/** The return addresses on the stack tell another turn of a loop from another call of a shared function. */
function countFork(machine: Machine): void {
  const returns = machine.stack.filter(
    ({ min, max }) => min === max && destinationsIn(machine.code).has(min),
  );
  const place = [machine.pc, ...returns.map(({ min }) => min)].join();
  const turns = (machine.forks.get(place) ?? 0) + 1;
  if (turns > MAX_TURNS) throw new Stuck('has a loop with no fixed bound');
  machine.forks.set(place, turns);
}

class Exploration {
  #paths = 1;

  /** Follows every path from a machine's state to the end of its call. */
  from(start: Machine): Ending[] {
    const endings: Ending[] = [];
    const waiting = [{ machine: start, resume: () => {} }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { machine, resume } = next;
      try {
        resume();
        const ending = this.#follow(machine, (other, resume) => waiting.push({ machine: other, resume }));
        if (ending) endings.push({ machine, ...ending });
      } catch (error) {
        if (!(error instanceof Stuck || error instanceof Halt)) throw error;
        endings.push({ machine, end: error instanceof Stuck ? error : 'reverted', output: [] });
      }
    }
    return endings;
  }

  #follow(
    machine: Machine,
    later: (machine: Machine, resume: () => void) => void,
  ): Omit<Ending, 'machine'> | undefined {
    const { code } = machine;
    if (Date.now() > machine.environment.deadline) throw new Stuck('took too long to explore');
    while (machine.steps++ < MAX_STEPS) {
      const opcode = code[machine.pc++] ?? STOP;
      const instruction = instructions[opcode];
      if (instruction) instruction(machine);
      else if (opcode === STOP) return { end: 'returned', output: [] };
      else if (opcode === RETURN) return { end: 'returned', output: machine.popBytes() };
      else if (opcode === REVERT)
        return { end: 'reverted', output: machine.frame.depth ? machine.popBytes() : [] };
      else if (opcode === JUMP) jump(machine, machine.pop());
      else if (opcode === JUMPI) {
        const [target, condition] = [machine.pop(), machine.pop()];
        const decided = machine.decided(condition);
        if (decided) jump(machine, target);
        if (decided !== undefined) continue;
        countFork(machine);
        if (++this.#paths > MAX_PATHS) throw new Stuck(`has more than ${MAX_PATHS} paths`);
        const taken = machine.copy();
        taken.assume(condition);
        later(taken, () => jump(taken, target));
        machine.assume(not(condition));
      } else if (opcode === CALL || opcode === DELEGATECALL || opcode === STATICCALL) {
        for (const { machine: after, resume } of this.#call(machine, opcode)) later(after, resume);
        return undefined;
      } else throw UNMODELLED[opcode] ? new Stuck(UNMODELLED[opcode]) : new Halt();
    }
    throw new Stuck(`runs for more than ${MAX_STEPS} steps`);
  }

  /** Follows a call into the contract itself or one of its libraries, and gives the ways to go on from it. */
  #call(machine: Machine, opcode: number) {
    const { environment, frame } = machine;
    machine.pop();
    const codeAddress = fixedValue(slice(machine.pop(), 0, 160)) ?? -1n;
    const paysNothing = opcode !== CALL || isFalse(machine.pop());
    const isOwn =
      opcode === DELEGATECALL ? environment.code.has(codeAddress) : codeAddress === environment.address;
    if (!isOwn || !paysNothing) throw new Stuck('calls another contract', true);
    if (frame.depth >= MAX_DEPTH) throw new Stuck('calls itself over and over');
    const inner = machine.copy({
      codeAddress,
      caller: opcode === DELEGATECALL ? frame.caller : constant(environment.address),
      data: machine.popBytes(),
      isStatic: frame.isStatic || opcode === STATICCALL,
      depth: frame.depth + 1,
    });
    const [start, stop] = machine.range(machine.pop(), machine.pop());
    return this.from(inner).map(({ machine: { facts, steps, effects }, end, output }) => {
      const after = Object.assign(machine.copy(), { facts, steps, returned: output });
      const resume = () => {
        if (end instanceof Stuck) throw end;
        if (end === 'returned') after.effects = effects;
        after.store(constant(start), output.slice(0, stop - start));
        after.push(end === 'returned' ? 1 : 0);
      };
      return { machine: after, resume };
    });
  }
}

/** Every path through one call that sends no ether. Gas is taken to suffice. */
export function execute(environment: Environment, storage: Storage, caller: Term, data: Byte[]): Path[] {
  const frame = { codeAddress: environment.address, caller, data, isStatic: false, depth: 0 };
  return new Exploration()
    .from(new Machine(environment, storage, frame))
    .map(({ machine, end, output }) => ({ ...machine.effects, condition: machine.condition, end, output }))
    .filter(({ condition }) => !isFalse(condition));
}
