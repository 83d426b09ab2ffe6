import { afterAll, expect, test } from 'vitest';
import { bytesOfHex } from '#functions/engines/evm/chain/bytes.ts';
import { bytesOfWord } from '#functions/engines/evm/symbolic/bytes.ts';
import { execute } from '#functions/engines/evm/symbolic/execute.ts';
import { anyStorage } from '#functions/engines/evm/symbolic/slots.ts';
import { Solver } from '#functions/engines/evm/symbolic/solver.ts';
import { any, not, unknown } from '#functions/engines/evm/symbolic/term.ts';
import { compare } from './agreement.ts';

const solver = new Solver();
afterAll(() => solver.close());

test('random programs do on the EVM what their paths say', async () => {
  const outcomes = [];
  for (let seed = 0; seed < 12; seed++) outcomes.push(...(await compare(seed, solver)));
  expect(outcomes.filter((outcome) => outcome === 'unsound' || outcome === 'ambiguous')).toEqual([]);
  expect(outcomes).toContain('exact');
});

test.each([
  ['has a loop with no fixed bound', '6000 5b 6001 01 80 6000 35 11 6002 57'],
  ['calls another contract', '6000 80 80 80 80 80 35 5a f1'],
  ['handles data whose place or length varies', '6000 35 51'],
  ['destroys the contract', '33 ff'],
])('a path that %s is kept, as one that could not be followed', async (message, hex) => {
  const code = new Map([[1n, bytesOfHex(hex.replaceAll(' ', ''))]]);
  const environment = { address: 1n, code, immutables: new Map(), fact: unknown, deadline: Infinity };
  const paths = execute(environment, anyStorage, unknown('caller', 160), bytesOfWord(unknown('word')));
  expect(paths.map(({ end }) => end.message)).toContain(message);
  const uncovered = not(any(...paths.map(({ condition }) => condition)));
  expect(await solver.ask({ holds: [uncovered] }, 60_000)).toEqual({ status: 'impossible' });
});
