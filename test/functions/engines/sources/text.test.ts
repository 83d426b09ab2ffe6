import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeText, isBinary } from '#functions/engines/sources/text.ts';

const code = '// Café “合约” 🔒\r\ncontract A {}\r';
const inComment = (hex) => Buffer.concat([Buffer.from('// '), Buffer.from(hex, 'hex'), Buffer.from('\n')]);

describe.each([
  ['UTF-8', Buffer.from(code), code],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${code}`), code],
  ['UTF-16LE', Buffer.from(`\ufeff${code}`, 'utf16le'), code],
  ['UTF-16BE', Buffer.from(`\ufeff${code}`, 'utf16le').swap16(), code],
  ['UTF-16 without a mark', Buffer.from('contract A {}', 'utf16le'), 'contract A {}'],
  [
    'UTF-8 with a stray byte',
    Buffer.concat([Buffer.from('合约代码审计'), Buffer.of(0xe9, 10)]),
    '合约代码审计\ufffd\n',
  ],
  ['Windows-1252', inComment('93436166e99420963580'), '// “Café” –5€\n'],
  ['German, which is also valid GBK', Buffer.from('Müller, Größe', 'latin1'), 'Müller, Größe'],
  ['Portuguese, whose accents pair up', Buffer.from('A função não é', 'latin1'), 'A função não é'],
  ['GBK', inComment('d7aad5cbb8f8d3c3bba7'), '// 转账给用户\n'],
  ['Shift JIS', inComment('8367815b834e839382f0919782e9'), '// トークンを送る\n'],
  ['Windows-1251', inComment('cfe5f0e5e2eee420f2eeeae5edeee2'), '// Перевод токенов\n'],
  ['nothing', Buffer.alloc(0), ''],
])('%s', (_, bytes, text) => {
  test('is decoded', () => expect(decodeText(bytes)).toBe(text));
  test('is not binary', () => expect(isBinary(bytes)).toBe(false));
});

test.each([
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['compressed data', gzipSync(code)],
  ['zeros', Buffer.alloc(100)],
  ['UTF-32', Buffer.from('fffe00006100000062000000', 'hex')],
])('%s is binary', (_, bytes) => expect(isBinary(bytes)).toBe(true));

test('a NUL in a comment does not hide a contract', () => {
  expect(isBinary(Buffer.from('// \0\npragma solidity ^0.8.0;\ncontract Hidden { uint256 balance; }'))).toBe(
    false,
  );
});
