import { bytesOfWords, MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import type { Random } from '#functions/engines/evm/chain/random.ts';

type Code = (number | { label: number } | { jump: number })[];

const BINARY = [
  1, 2, 3, 4, 5, 6, 7, 0x0a, 0x0b, 0x10, 0x11, 0x12, 0x13, 0x14, 0x16, 0x17, 0x18, 0x1a, 0x1b, 0x1c, 0x1d,
];
/** The operations that compilers use most, and that the executor rewrites most. */
const COMMON = [1, 2, 3, 4, 0x10, 0x14, 0x16, 0x16, 0x17, 0x1b, 0x1c];
const WIDTHS = [1, 8, 16, 32, 96, 128, 160, 255];
export const ARGUMENTS = 3;

/** Mostly the values at which things go wrong: small ones, masks, powers of two, and their neighbours. */
export function randomWord(random: Random): bigint {
  const power = 1n << BigInt(random.pick(WIDTHS));
  const mask = ((power - 1n) << BigInt(random.pick([0, 0, 8, 96, 160]))) & MAX_WORD;
  const small = BigInt(random.below(4));
  return random.pick([
    small,
    small,
    BigInt(random.pick(WIDTHS)),
    power,
    mask,
    MAX_WORD ^ mask,
    MAX_WORD - small,
    random.bits(256),
    random.bits(160),
  ]);
}

const push = (value: bigint): Code => [0x7f, ...bytesOfWords(value)];
const small = (value: number): Code => [0x60, value];

/** A program with branches, unaligned memory, mappings, packed and transient storage, logs and self-calls. */
export function randomProgram(random: Random): Uint8Array {
  let labels = 0;
  const argument = (): Code => [...small(32 * random.below(ARGUMENTS)), 0x35];

  function slot(depth: number): Code {
    const base = small(random.below(2));
    if (random.chance(0.4)) return base;
    const key = random.chance(0.6) ? argument() : expression(depth - 1);
    const hash = [
      ...key,
      ...base,
      ...small(0xa0),
      0x52,
      ...small(0x80),
      0x52,
      ...small(64),
      ...small(0x80),
      0x20,
    ];
    return random.chance(0.3) ? [...hash, ...small(1), 0x01] : hash;
  }

  function expression(depth: number): Code {
    const constant = () => push(randomWord(random));
    if (depth <= 0) return random.pick([argument, argument, constant, () => [0x33]])();
    const inner = () => expression(depth - 1 - random.below(2));
    const operation = () => random.pick(random.chance(0.7) ? COMMON : BINARY);
    return random.pick<() => Code>([
      () => [...inner(), ...inner(), operation()],
      () => [...inner(), ...constant(), operation()],
      () => [...inner(), ...constant(), operation()],
      () => [...constant(), ...inner(), operation()],
      () => [
        ...inner(),
        ...small(random.pick([0, 1, 8, 31, 96, 255])),
        random.pick([0x0b, 0x1a, 0x1b, 0x1c, 0x1d]),
      ],
      () => [...inner(), ...constant(), 0x16, ...inner(), ...constant(), 0x16, 0x17],
      () => [...inner(), ...inner(), 0x81, 0x02, 0x04],
      () => [...inner(), 0x80, ...inner(), 0x02, 0x04],
      () => [...constant(), ...inner(), ...constant(), random.pick([8, 9])],
      () => [...inner(), random.pick([0x15, 0x19])],
      () => [...small(random.pick([0, 1, 12, 32, 44])), 0x51],
      () => [...slot(depth), random.pick([0x54, 0x54, 0x5c])],
    ])();
  }

  function statement(depth: number): Code {
    const offset = () => small(random.pick([0, 0, 12, 31, 32, 50]));
    const branch = (body: Code): Code => {
      const label = labels++;
      return [...expression(2), { jump: label }, 0x57, ...body, { label }];
    };
    const simple: (() => Code)[] = [
      () => [...expression(3), ...offset(), random.pick([0x52, 0x52, 0x53])],
      () => [...expression(3), ...slot(2), random.pick([0x55, 0x55, 0x5d])],
      () => [...small(random.below(40)), ...offset(), ...offset(), random.pick([0x37, 0x5e])],
      () => [...expression(2), ...small(32), ...offset(), 0xa1],
    ];
    const nested: (() => Code)[] = [
      () => branch([...statement(depth - 1), ...statement(depth - 1)]),
      () => branch([...statement(depth - 1), ...small(0), ...small(0), random.pick([0xfd, 0xfe, 0xf3])]),
    ];
    return random.pick(depth > 0 ? [...simple, ...nested] : simple)();
  }

  // With one word of data it is the inner call, which stores that word and then returns or reverts by it.
  const [outer, fails] = [labels++, labels++];
  const callee: Code = [
    ...small(32),
    0x36,
    0x11,
    { jump: outer },
    0x57,
    ...small(0),
    0x35,
    0x80,
    ...small(1),
    0x55,
  ];
  callee.push(
    ...small(1),
    0x16,
    { jump: fails },
    0x57,
    0x33,
    ...small(0),
    0x52,
    ...small(32),
    ...small(0),
    0xf3,
  );
  callee.push({ label: fails }, ...small(0), 0x80, 0xfd, { label: outer });
  const call = [
    ...small(32),
    ...small(32),
    ...small(32),
    ...small(0),
    ...small(0),
    0x30,
    0x5a,
    0xf1,
    ...small(64),
    0x52,
  ];
  const body = Array.from({ length: 4 }, () => (random.chance(0.1) ? call : statement(2))).flat();
  return assemble([
    ...callee,
    ...body,
    ...expression(3),
    ...small(64),
    0x52,
    ...small(96),
    ...small(0),
    0xf3,
  ]);
}

function assemble(code: Code): Uint8Array {
  const places = new Map<number, number>();
  let pc = 0;
  for (const item of code) {
    if (typeof item === 'object' && 'label' in item) places.set(item.label, pc);
    pc += typeof item === 'object' && 'jump' in item ? 3 : 1;
  }
  return Uint8Array.from(
    code.flatMap((item) => {
      if (typeof item === 'number') return item;
      const place = 'jump' in item ? (places.get(item.jump) ?? 0) : undefined;
      return place === undefined ? 0x5b : [0x61, place >> 8, place & 0xff];
    }),
  );
}
