import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolver } from '#functions/engines/solidity/navigate/resolve.ts';
import { everyDeclaration, parseUnit } from '#functions/engines/solidity/syntax/declarations.ts';

const words =
  'contract library struct enum function modifier is using for import as returns mapping assembly super A B x "A" { } ( ) [ ] . , ; = => \n';

test('any jumble of Solidity has an outline, and every name in it resolves to a true place or to none', () => {
  const jumbles = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 80, size: 'max' });
  const property = fc.property(jumbles, (jumble) => {
    const text = jumble.join(' ');
    const unit = parseUnit('A.sol', text);
    const resolve = resolver([unit], () => unit);
    const targets = unit.tokens.flatMap((_, at) => resolve(unit, at)).filter((target) => target !== unit);
    for (const { name, line, column } of [...everyDeclaration(unit.declarations), ...targets])
      expect(text.split('\n')[line - 1].startsWith(name === 'fallback' ? 'function' : name, column - 1)).toBe(
        true,
      );
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
