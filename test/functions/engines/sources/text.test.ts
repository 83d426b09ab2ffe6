import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { decodeText, isBinary } from '#functions/engines/sources/text.ts';

const code = '// Café “合约” 🔒\r\ncontract A {}\r';
const inComment = (hex) => Buffer.concat([Buffer.from('// '), Buffer.from(hex, 'hex'), Buffer.from('\n')]);
const prose =
  'The owner can withdraw all of the tokens, and there is nothing that the users can do — at all.';
const saved = (encoding, comment) => {
  const text = `// ${comment}\ncontract A {}\n`;
  return [encoding, iconv.encode(text, encoding), text];
};

describe.each([
  ['UTF-8', Buffer.from(code), code],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${code}`), code],
  ['UTF-16LE', Buffer.from(`\ufeff${code}`, 'utf16le'), code],
  ['UTF-16BE', Buffer.from(`\ufeff${code}`, 'utf16le').swap16(), code],
  ['English with one dash', Buffer.from(prose), prose],
  ['Windows-1252', inComment('93436166e99420963580'), '// “Café” –5€\n'],
  ['German, which is also valid GBK', Buffer.from('Müller, Größe', 'latin1'), 'Müller, Größe'],
  ['Portuguese, whose accents pair up', Buffer.from('A função não é', 'latin1'), 'A função não é'],
  ['Windows-1251', inComment('cfe5f0e5e2eee420f2eeeae5edeee2'), '// Перевод токенов\n'],
  saved('gbk', '这个合约的所有者可以在任何时候把代币转给用户'),
  saved('shift_jis', 'このコントラクトの所有者はいつでもトークンを送ることができます'),
  saved('euc-kr', '이 계약의 소유자는 언제든지 토큰을 사용자에게 보낼 수 있습니다'),
  ['a stray NUL', Buffer.from(`${prose}\0`), `${prose}\0`],
  ['nothing', Buffer.alloc(0), ''],
])('%s', (_, bytes, text) => {
  test('is decoded', () => expect(decodeText(bytes)).toBe(text));
  test('is not binary', () => expect(isBinary(bytes)).toBe(false));
});

test.each([
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['compressed data', gzipSync(code)],
  ['data that starts like UTF-16', Buffer.from('610062006300640065006600670068006900e3e1f7f0', 'hex')],
  ['zeros', Buffer.alloc(100)],
])('%s is binary', (_, bytes) => expect(isBinary(bytes)).toBe(true));

test('control characters in a comment do not hide a contract', () => {
  const text = `/*${'\0a'.repeat(20)}*/ contract Hidden {}`;
  expect(isBinary(Buffer.from(text), 'src/Hidden.sol')).toBe(false);
  expect(decodeText(Buffer.from(text))).toBe(text);
});
