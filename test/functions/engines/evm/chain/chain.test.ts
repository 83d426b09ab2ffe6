import { Common, Hardfork, Mainnet } from '@ethereumjs/common';
import { createEVM } from '@ethereumjs/evm';
import { createZeroAddress } from '@ethereumjs/util';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { describe, expect, it } from 'vitest';
import { calculations, comparisons } from '#functions/engines/evm/chain/arithmetic.ts';
import {
  bytesOfHex,
  bytesOfWords,
  formatAddress,
  hexOf,
  keccak,
  MAX_WORD,
  toAddress,
  wordAt,
} from '#functions/engines/evm/chain/bytes.ts';
import { Chain, createdAddress } from '#functions/engines/evm/chain/chain.ts';
import { Random } from '#functions/engines/evm/chain/random.ts';

const [USER, CONTRACT, OTHER] = [0x20000n, 0x30000n, 0x40000n];
const EDGES = [
  0n,
  1n,
  2n,
  7n,
  30n,
  31n,
  32n,
  255n,
  256n,
  2n ** 64n - 1n,
  2n ** 64n,
  2n ** 160n,
  2n ** 255n - 1n,
  2n ** 255n,
  MAX_WORD - 1n,
  MAX_WORD,
];
const push = (word) => [0x7f, ...bytesOfWords(BigInt(word))];

function chainWith(code, other = '') {
  const chain = new Chain();
  chain.setCode(CONTRACT, typeof code === 'string' ? bytesOfHex(code.replaceAll(' ', '')) : code);
  chain.setCode(OTHER, bytesOfHex(other.replaceAll(' ', '')));
  return chain;
}
const run = (chain, data) => chain.call({ from: USER, to: CONTRACT, data });

/** Calculations, stack shuffles, memory, storage and forward branches. It returns its memory and stack. */
function randomProgram(random) {
  const word = () => (random.chance(0.6) ? random.pick(EDGES) : random.bits(1 + random.below(256)));
  const near = () => push(random.below(200));
  const pure = Object.entries({ ...calculations, ...comparisons });
  const code = Array.from({ length: 18 }, (_, index) => [...push(32 * index), 0x35]).flat();
  const pieces = [
    () => {
      const [opcode, { length }] = random.pick(pure);
      const operand = () => (random.chance(0.4) ? push(word()) : [0x80 + random.below(16)]);
      return [...Array.from({ length }, operand).flat(), Number(opcode), 0x90 + random.below(16), 0x50];
    },
    () => [0x90 + random.below(16)],
    () => [0x80 + random.below(16), ...near(), random.pick([0x52, 0x53, 0x55, 0x5d])],
    () => [...near(), random.pick([0x51, 0x54, 0x5c, 0x35]), 0x90 + random.below(16), 0x50],
    () => [...near(), ...near(), ...near(), random.pick([0x37, 0x39, 0x5e])],
    () => [...near(), ...near(), 0x20, 0x59, 0x18, 0x90, 0x50],
    () => [0x80 + random.below(16), 0x15, ...push(code.length + 37), 0x57, 0x19, 0x5b],
  ];
  for (let count = 0; count < 60; count++)
    code.push(...(random.chance(0.5) ? pieces[0] : random.pick(pieces))());
  for (let index = 0; index < 18; index++) code.push(...push(512 + 32 * index), 0x52);
  code.push(0x59, 0x5f, 0xf3);
  return { code: Buffer.from(code), data: bytesOfWords(...Array.from({ length: 17 }, word)) };
}

describe('the EVM', () => {
  it('agrees with EthereumJS on random programs', async () => {
    const random = new Random(1);
    for (let count = 0; count < 150; count++) {
      const { code, data } = randomProgram(random);
      const reference = await createEVM({ common: new Common({ chain: Mainnet, hardfork: Hardfork.Osaka }) });
      const expected = await reference
        .runCall({ code, data, to: createZeroAddress(), gasLimit: 10n ** 9n })
        .then(({ execResult }) => execResult);
      const { ok, output } = run(chainWith(code), data);
      expect(expected.exceptionError).toBeUndefined();
      expect([ok, hexOf(output)]).toEqual([true, hexOf(expected.returnValue)]);
    }
  });

  it.each([
    ['an endless loop', '5b 5f 56'],
    ['a jump into the data of a push', '6004 56 605b'],
    ['an empty stack', '01'],
    ['a full stack', '5b 5f 5f 56'],
    ['vast memory', '5f 19 51'],
    ['reading past the returned data', '6001 5f 5f 3e'],
    ['an unknown instruction', '0c'],
  ])('fails on %s, and undoes what was done', (_, code) => {
    const chain = chainWith('6001 5f 55 5f5f5f5f 62040000 5a f4 6009 5f 55 5f5f fd', code);
    expect(chain.call({ from: USER, to: OTHER }).ok).toBe(false);
    expect(run(chain).ok).toBe(false);
    expect(chain.storageAt(CONTRACT, 0n)).toBe(0n);
  });

  it.each([
    ['CALL', '5f5f5f5f5f 62040000 5a f1', OTHER, CONTRACT],
    ['DELEGATECALL', '5f5f5f5f 62040000 5a f4', CONTRACT, USER],
    ['CALLCODE', '5f5f5f5f5f 62040000 5a f2', CONTRACT, CONTRACT],
    ['STATICCALL', '5f5f5f5f 62040000 5a fa', OTHER, 0n],
  ])('gives %s its storage and caller', (_, code, owner, caller) => {
    const chain = chainWith(code, '33 5f 55');
    expect(run(chain).ok).toBe(true);
    expect(chain.storageAt(owner, 0n)).toBe(caller);
  });

  it('drops the logs of a call that reverts, and transient storage after a transaction', () => {
    const chain = chainWith('5f5c 5f5f a1 6001 5f 5d 5f5f5f5f5f 62040000 5a f1', '5f5f a0 5f5f fd');
    for (const { logs } of [run(chain), run(chain)])
      expect(logs).toMatchObject([{ address: CONTRACT, topics: [0n] }]);
  });

  it('goes back to a snapshot', () => {
    const chain = chainWith('34 5f 55');
    chain.setBalance(USER, 10n);
    const [snapshot, { timestamp }] = [chain.snapshot(), chain.block];
    expect(chain.call({ from: USER, to: CONTRACT, value: 11n }).ok).toBe(false);
    chain.call({ from: USER, to: CONTRACT, value: 4n });
    chain.wait(60n);
    expect([chain.balanceOf(CONTRACT), chain.storageAt(CONTRACT, 0n)]).toEqual([4n, 4n]);
    chain.revert(snapshot);
    expect([chain.balanceOf(USER), chain.storageAt(CONTRACT, 0n), chain.block.timestamp]).toEqual([
      10n,
      0n,
      timestamp,
    ]);
  });

  it('puts contracts where Ethereum does', () => {
    expect(formatAddress(createdAddress(0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266n, 0n))).toBe(
      '0x5FbDB2315678afecb367f032d93F642f64180aa3',
    );
    // The first example of EIP-1014.
    const chain = new Chain();
    chain.fuel = 10_000;
    expect(formatAddress(chain.construct(0n, Buffer.of(0), 0n, 0, 0n).address)).toBe(
      '0x4D1A2e2bB4F88F0250f26Ffff098B0b30B26BF38',
    );
  });

  it('recovers a signer, and raises to a power', () => {
    const [key, hash] = [bytesOfWords(7n), bytesOfWords(99n)];
    const signature = secp256k1.sign(hash, key, { prehash: false, format: 'recovered' });
    const ask = (to, ...parts) =>
      wordAt(new Chain().call({ from: USER, to, data: Buffer.concat(parts) }).output);
    expect(ask(1n, hash, bytesOfWords(27n + BigInt(signature[0])), signature.subarray(1))).toBe(
      toAddress(keccak(secp256k1.getPublicKey(key, false).subarray(1))),
    );
    expect(ask(5n, bytesOfWords(32n, 32n, 32n, 3n, 5n, 100n))).toBe(43n);
  });
});
