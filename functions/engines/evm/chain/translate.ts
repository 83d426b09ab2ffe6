import { calculations, comparisons } from './arithmetic.ts';
import { numberOf, padded } from './bytes.ts';
import { type Frame, HALT } from './frame.ts';
import { commands, endings, queries } from './instructions.ts';

const [ISZERO, POP, JUMP, JUMPI, PC, JUMPDEST] = [0x15, 0x50, 0x56, 0x57, 0x58, 0x5b];
const [PUSH0, PUSH32, DUP1, SWAP1, SWAP16] = [0x5f, 0x7f, 0x80, 0x90, 0x9f];
const MAX_STRETCH = 500;
const MAX_STACK = 1024;

/** Runs a stretch of code, and gives the offset of the next, or `END`. */
export type Stretch = (frame: Frame) => number;
export const END = -1;

export interface Program {
  code: Uint8Array;
  /** 1 at each offset that a jump may go to. */
  destinations: Uint8Array;
  /** 1 for each way that a branch has gone: at twice its offset for falling through, and one more for jumping. */
  branches: Uint8Array;
  stretches: (Stretch | undefined)[];
}

/** How many bytes an instruction takes up. */
export const sizeOf = (opcode: number) => (opcode > PUSH0 && opcode <= PUSH32 ? opcode - PUSH0 + 1 : 1);

export function programOf(code: Uint8Array): Program {
  const destinations = new Uint8Array(code.length);
  for (let at = 0; at < code.length; at += sizeOf(code[at] ?? 0))
    destinations[at] = Number(code[at] === JUMPDEST);
  return { code, destinations, branches: new Uint8Array(2 * code.length), stretches: new Array(code.length) };
}

/** A stack item while translating: a constant, or a variable that holds a word or a boolean. */
type Item = bigint | { name: string; isBoolean?: boolean };

const word = (item: Item) =>
  typeof item === 'bigint' ? `${item}n` : item.isBoolean ? `(${item.name} ? 1n : 0n)` : item.name;
const truth = (item: Item) =>
  typeof item !== 'bigint' && item.isBoolean ? item.name : `${word(item)} !== 0n`;

/**
 * Turns the code from `start` to its next branch into a JavaScript function. Most of what solc emits only
 * shuffles the stack or jumps to a constant, and all that is done here, once. The client's code supplies
 * nothing but numbers to the text.
 */
export function translate({ code, destinations, branches }: Program, start: number): Stretch {
  const lines: string[] = [];
  const helpers = new Map<string, unknown>();
  const items: Item[] = [];
  let [borrowed, highest, count] = [0, 0, 0];

  function variable(expression: string, isBoolean = false): Item {
    const name = `v${lines.length}`;
    lines.push(`const ${name} = ${expression};`);
    return { name, isBoolean };
  }
  /** The item at a depth from 1, taken over from the real stack if it was there before this stretch. */
  function peek(depth: number): Item {
    for (; items.length < depth; borrowed++) items.unshift(variable('stack.pop()'));
    return items.at(-depth) ?? 0n;
  }
  function pop(): Item {
    const item = peek(1);
    items.pop();
    return item;
  }
  const take = (length: number) => Array.from({ length }, pop);
  function apply(opcode: number, helper: unknown, operands: string[]): string {
    helpers.set(`op${opcode}`, helper);
    return `op${opcode}(${operands.join(', ')})`;
  }
  const jump = (to: Item) =>
    typeof to === 'bigint' && destinations[Number(to)] ? `${to}` : `destination(Number(${word(to)}))`;
  const covering = (branch: number, next: string) =>
    `{ if (branches[${branch}] === 0) { branches[${branch}] = 1; frame.host.branchesCovered++; } return ${next}; }`;

  /** Gives the offset to go on from, or else the stretch's last statement. */
  function step(at: number): number | string {
    const opcode = code[at] ?? 0;
    const pure = calculations[opcode] ?? comparisons[opcode];
    const effect = queries[opcode] ?? commands[opcode] ?? endings[opcode];
    if (opcode >= PUSH0 && opcode <= PUSH32) items.push(numberOf(padded(code, at + 1, opcode - PUSH0)));
    else if (opcode >= DUP1 && opcode < SWAP1) items.push(peek(opcode - DUP1 + 1));
    else if (opcode >= SWAP1 && opcode <= SWAP16) {
      const depth = opcode - SWAP1 + 2;
      const [other, top] = [peek(depth), peek(1)];
      items[items.length - depth] = top;
      items[items.length - 1] = other;
    } else if (opcode === POP) pop();
    else if (opcode === PC) items.push(BigInt(at));
    else if (opcode === JUMP) {
      const to = pop();
      return typeof to === 'bigint' && destinations[Number(to)] ? Number(to) : `return ${jump(to)};`;
    } else if (opcode === JUMPI) {
      const [to, condition] = [pop(), pop()];
      return `if (${truth(condition)}) ${covering(2 * at + 1, jump(to))} ${covering(2 * at, `${at + 1}`)}`;
    } else if (opcode === ISZERO && typeof peek(1) !== 'bigint')
      items.push(variable(`!(${truth(pop())})`, true));
    else if (pure) {
      const operands = take(pure.length);
      const [a = 0n, b = 0n, c = 0n] = operands.filter((item) => typeof item === 'bigint');
      if (operands.every((item) => typeof item === 'bigint')) items.push(BigInt(pure(a, b, c)));
      else items.push(variable(apply(opcode, pure, operands.map(word)), opcode in comparisons));
    } else if (effect) {
      const call = apply(opcode, effect, ['frame', ...take(Math.max(effect.length - 1, 0)).map(word)]);
      if (opcode in endings) return `${call}; return ${END};`;
      if (opcode in queries) items.push(variable(call));
      else lines.push(`${call};`);
    } else if (opcode !== JUMPDEST) return 'throw HALT;';
    return at + sizeOf(opcode);
  }

  let next: number | string = start;
  for (; typeof next === 'number' && count < MAX_STRETCH; count++) {
    next = step(next);
    highest = Math.max(highest, items.length - borrowed);
  }
  const body = `return (frame) => {
    const { stack } = frame;
    if (stack.length < ${borrowed} || stack.length > ${MAX_STACK - highest}) throw HALT;
    if ((frame.host.fuel -= ${count}) < 0) throw HALT;
    ${lines.join('\n')}
    stack.push(${items.map(word).join(', ')});
    ${typeof next === 'number' ? `return ${next};` : next}
  }`;
  function destination(to: number): number {
    if (!destinations[to]) throw HALT;
    return to;
  }
  const scope = new Map([...helpers, ...Object.entries({ HALT, branches, destination })]);
  return new Function(...scope.keys(), body)(...scope.values());
}
