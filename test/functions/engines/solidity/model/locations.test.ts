import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fingerprintOf, fingerprints, locate } from '#functions/engines/solidity/model/locations.ts';

it('turns byte offsets into lines and columns, whatever characters come before', () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', '\t', 'é', '漢', '🙂') });
  const property = fc.property(fc.array(line, { minLength: 1 }), (lines) => {
    const before = lines.join('\n');
    const src = `${Buffer.byteLength(before)}:${Buffer.byteLength('f(\n"é")\n ')}:0`;
    expect(locate('A.sol', { content: `${before}f(\n"é")\n ;` }, src)).toEqual({
      file: 'A.sol',
      start: { line: lines.length, column: lines.at(-1).length + 1 },
      end: { line: lines.length + 1, column: 5 },
    });
  });
  fc.assert(property, { seed: 1 });
});

const hit = { rule: 'rule', path: 'A.sol', scope: 'A.f()', code: 'to.send(amount)' };

it('keeps a fingerprint when code is reformatted or commented', () => {
  expect(fingerprintOf({ ...hit, code: 'to.send(\n  amount // all of it\n)' })).toBe(fingerprintOf(hit));
});

it.each(Object.keys(hit))('changes a fingerprint with its %s', (part) => {
  expect(fingerprintOf({ ...hit, [part]: 'other' })).not.toBe(fingerprintOf(hit));
});

it('keeps identical hits apart, in the same way on every run', () => {
  const run = () => [hit, hit, hit].map(fingerprints());
  expect(new Set(run()).size).toBe(3);
  expect(run()).toEqual(run());
});
