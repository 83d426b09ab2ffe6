import { slice } from './bits.ts';
import { type Byte, bytesAt, bytesOf, bytesOfWord, wordAt } from './bytes.ts';
import { Halt, type Machine } from './machine.ts';
import { emptyStorage, hashOf, written } from './slots.ts';
import { choice, constant, equal, fresh, type Term } from './term.ts';
import { operations } from './words.ts';

type Instruction = (machine: Machine) => void;

const WORD_BYTES = constant(32);

const fact =
  (name: string, bits: number): Instruction =>
  (machine) =>
    machine.push(machine.environment.fact(name, bits, []));

const accountFact = (machine: Machine, name: string, bits: number, account: Term) =>
  machine.environment.fact(name, bits, [slice(account, 0, 160)]);

/** An offset into call data or code, past whose end there are only zeros. */
const offsetIn = (machine: Machine, { length }: ArrayLike<unknown>, offset: Term) =>
  offset.min >= length ? length : machine.known(offset, length);

function copy(machine: Machine, read: (offset: Term, length: number) => Byte[]): void {
  const [to, from, length] = [machine.pop(), machine.pop(), machine.known(machine.pop())];
  machine.store(to, read(from, length));
}

const push =
  (length: number): Instruction =>
  (machine) => {
    const { code, pc, frame, environment } = machine;
    let value = 0n;
    for (let at = pc; at < pc + length; at++) value = (value << 8n) | BigInt(code[at] ?? 0);
    machine.push((frame.codeAddress === environment.address && environment.immutables.get(pc)) || value);
    machine.pc += length;
  };

function wordBelow({ stack }: Machine, depth: number): Term {
  const word = stack[stack.length - 1 - depth];
  if (!word) throw new Halt();
  return word;
}

const swap =
  (depth: number): Instruction =>
  (machine) => {
    const [top, other] = [wordBelow(machine, 0), wordBelow(machine, depth)];
    machine.stack[machine.stack.length - 1] = other;
    machine.stack[machine.stack.length - 1 - depth] = top;
  };

const log =
  (count: number): Instruction =>
  (machine) => {
    const data = machine.popBytes();
    const topics = Array.from({ length: count }, () => machine.pop());
    machine.change({ logs: [...machine.effects.logs, { topics, data }] });
  };

const computing =
  (operate: (a: Term, b: Term, c: Term) => Term): Instruction =>
  (machine) => {
    const a = machine.pop();
    const b = operate.length > 1 ? machine.pop() : a;
    machine.push(operate(a, b, operate.length > 2 ? machine.pop() : a));
  };

const family = (first: number, count: number, make: (index: number) => Instruction) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [first + index, make(index)]));

/** Every instruction that goes on to the next, by opcode. */
export const instructions: Record<number, Instruction> = {
  ...Object.fromEntries(Object.entries(operations).map(([opcode, operate]) => [opcode, computing(operate)])),
  32: (machine) => machine.push(hashOf(machine.popBytes())),
  48: (machine) => machine.push(machine.environment.address),
  49: (machine) => machine.push(accountFact(machine, 'balance', 128, machine.pop())),
  50: fact('origin', 160),
  51: (machine) => machine.push(machine.frame.caller),
  52: (machine) => machine.push(0),
  53: (machine) => {
    const { data } = machine.frame;
    machine.push(wordAt(data, offsetIn(machine, data, machine.pop())));
  },
  54: (machine) => machine.push(machine.frame.data.length),
  55: (machine) => {
    const { data } = machine.frame;
    copy(machine, (offset, length) => bytesAt(data, offsetIn(machine, data, offset), length));
  },
  56: (machine) => machine.push(machine.code.length),
  57: (machine) =>
    copy(machine, (offset, length) => {
      const start = offsetIn(machine, machine.code, offset);
      return bytesAt(bytesOf(machine.code.subarray(start, start + length)), 0, length);
    }),
  58: fact('gasprice', 128),
  59: (machine) => {
    const account = slice(machine.pop(), 0, 160);
    machine.push(
      [...machine.environment.code].reduce(
        (other, [address, { length }]) => choice(equal(account, constant(address)), constant(length), other),
        accountFact(machine, 'extcodesize', 32, account),
      ),
    );
  },
  61: (machine) => machine.push(machine.returned.length),
  62: (machine) =>
    copy(machine, (offset, length) => {
      if (offset.min + BigInt(length) > machine.returned.length) throw new Halt();
      return bytesAt(machine.returned, machine.known(offset), length);
    }),
  63: (machine) => machine.push(accountFact(machine, 'extcodehash', 256, machine.pop())),
  64: (machine) => machine.push(machine.environment.fact('blockhash', 256, [machine.pop()])),
  65: fact('coinbase', 160),
  66: fact('timestamp', 64),
  67: fact('number', 64),
  68: fact('prevrandao', 256),
  69: fact('gaslimit', 64),
  70: fact('chainid', 64),
  71: (machine) => machine.push(accountFact(machine, 'balance', 128, constant(machine.environment.address))),
  72: fact('basefee', 128),
  73: (machine) => machine.push(machine.environment.fact('blobhash', 256, [machine.pop()])),
  74: fact('blobbasefee', 128),
  80: (machine) => machine.pop(),
  81: (machine) => machine.push(wordAt(machine.memory, machine.range(machine.pop(), WORD_BYTES)[0])),
  82: (machine) => machine.store(machine.pop(), bytesOfWord(machine.pop())),
  83: (machine) => machine.store(machine.pop(), bytesOfWord(machine.pop()).slice(31)),
  84: (machine) => machine.push(written(machine.storage, machine.effects.writes)(machine.pop())),
  85: (machine) =>
    machine.change({ writes: [...machine.effects.writes, { slot: machine.pop(), value: machine.pop() }] }),
  88: (machine) => machine.push(machine.pc - 1),
  89: (machine) => machine.push(machine.memory.length),
  90: (machine) => machine.push(fresh('gas', 64)),
  91: () => {},
  92: (machine) => machine.push(written(emptyStorage, machine.effects.transientWrites)(machine.pop())),
  93: (machine) =>
    machine.change({
      transientWrites: [...machine.effects.transientWrites, { slot: machine.pop(), value: machine.pop() }],
    }),
  94: (machine) =>
    copy(machine, (offset, length) => machine.memory.slice(...machine.range(offset, constant(length)))),
  ...family(0x5f, 33, push),
  ...family(0x80, 16, (depth) => (machine) => machine.push(wordBelow(machine, depth))),
  ...family(0x90, 16, (index) => swap(index + 1)),
  ...family(0xa0, 5, log),
};
