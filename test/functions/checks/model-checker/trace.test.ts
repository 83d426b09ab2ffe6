import { expect, test } from 'vitest';
import { entryOf } from '#functions/engines/evm/chain/abi.ts';
import { MAX_WORD } from '#functions/engines/evm/chain/bytes.ts';
import { parseTrace } from '#functions/engines/evm/model-checker/trace.ts';

const abi = ['set(int8,bool,bytes2)', 'pay(address,uint256[])'].map(entryOf);
const message = (...lines) =>
  `CHC: Assertion violation happens here.\nCounterexample:\nx = 1\n\nTransaction trace:\n${lines.join('\n')}`;

test("solc's trace becomes transactions, without its states and inner calls", () => {
  const trace = parseTrace(
    message(
      'Vault.constructor(){ msg.sender: 0x52f6 }',
      'State: x = 0',
      'Base.set((- 1), true, 0xbeef)',
      '    Base.inner(3) -- internal call',
      'Vault.pay(to, [1, 2]){ block.timestamp: 7, msg.sender: 0x0, msg.value: 12 }',
    ),
    abi,
  );
  expect(trace).toMatchObject([
    { entry: { type: 'constructor' }, from: 0x52f6n },
    { args: [MAX_WORD, 1n, 0xbeefn << 240n] },
    { args: [0n, [1n, 2n]], from: 0n, value: 12n, timestamp: 7n },
  ]);
});

test('a message without a trace, or with an unknown function, gives none', () => {
  expect(parseTrace('CHC: Assertion violation happens here.', abi)).toBeUndefined();
  expect(parseTrace(message('Vault.constructor()', 'Vault.other()'), abi)).toBeUndefined();
});
