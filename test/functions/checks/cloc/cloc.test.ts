import { expect, test } from 'vitest';
import { cloc } from '#functions/checks/cloc/index.ts';
import { MAX_CODE_BYTES } from '#functions/engines/sources/measure.ts';
import { folderOf } from '#test/functions/engines/sources/packing.ts';

const run = (files) => cloc({ root: folderOf(files), files: Object.keys(files), env: {}, log() {} });

test('counts each file in a known language, however it was saved', async () => {
  const output = await run({
    'src/B.sol': Buffer.from('\ufeff// B\r\n\r\ncontract B {}\r\n', 'utf16le'),
    'deploy.py': 'deploy()\nverify()\n',
    LICENSE: 'MIT',
  });
  expect(output).toEqual({
    findings: [],
    cloc: [
      { file: 'deploy.py', language: 'Python', code: 2, comment: 0, blank: 0 },
      { file: 'src/B.sol', language: 'Solidity', code: 1, comment: 1, blank: 1 },
    ],
  });
});

test('says which code files it could not count', async () => {
  const output = await run({
    'dump.sql': Buffer.alloc(MAX_CODE_BYTES + 1, 'a'),
  });
  expect(output.cloc).toEqual([]);
  expect(output.warnings).toEqual([
    { file: 'dump.sql', gap: 'whole', reason: 'Not counted: it is larger than 16 MB' },
  ]);
});
