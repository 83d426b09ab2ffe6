import { expect, test } from 'vitest';
import { fileId } from '#shared/domain/sources/location.ts';
import { ownCodeIn } from '#web/features/tasks/own-code.ts';

test('new lines are first shown without data, tests and tooling', () => {
  const languages = {
    'src/Pair.sol': 'Solidity',
    'test/Pair.t.sol': 'Solidity',
    'abis/pair.json': 'JSON',
    'deploy.js': 'JavaScript',
  };
  const counts = Object.entries(languages).map(([path, language]) => ({
    file: fileId(`$/github/acme/test/${'a'.repeat(40)}`, path),
    language,
  }));
  expect(ownCodeIn(counts)).toEqual([counts[0]]);
});
