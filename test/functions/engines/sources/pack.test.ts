import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { MAX_CODE_BYTES } from '#functions/engines/sources/measure.ts';
import { packSource } from '#functions/engines/sources/pack.ts';
import { Manifest } from '#shared/domain/sources/snapshot.ts';
import { tarGzOf, tarOf, zipOf } from '#test/support/archives.ts';
import { unpacked, uploadOf } from './packing.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const filesOf = async (bytes, name?) => (await packSource(uploadOf(bytes, name))).manifest.files;

describe.each([
  ['zip', zipOf],
  ['tar.gz', tarGzOf],
  ['tar', tarOf],
])('a %s', (_, archiveOf) => {
  test('becomes a pack of unchanged bytes and a sorted manifest', async () => {
    const token = '\ufeff// Token\r\n\r\ncontract Token {}\r\n';
    const image = randomBytes(3_000_000);
    const archive = archiveOf({
      'src/Token.sol': token,
      'logo.png': image,
      LICENSE: 'MIT\n',
      'empty.sol': '',
    });
    const upload = uploadOf(archive);
    const result = await packSource(upload);

    expect(result.sha256).toBe(sha256(archive));
    expect(Manifest.parse(result.manifest).files).toMatchObject([
      { path: 'LICENSE', size: 4, binary: false, lines: 1, loc: 0 },
      { path: 'empty.sol', size: 0, binary: false, language: 'Solidity', lines: 0, loc: 0 },
      { path: 'logo.png', size: image.length, sha256: sha256(image), binary: true, lines: 0 },
      { path: 'src/Token.sol', sha256: sha256(token), language: 'Solidity', lines: 3, loc: 1 },
    ]);
    const pack = readFileSync(upload.packFile);
    for (const file of result.manifest.files) {
      expect(sha256(pack.subarray(file.offset, file.offset + file.size))).toBe(file.sha256);
    }
  });

  test.each([
    ['strips a wrapping folder', ['repo-1a2b/', 'repo-1a2b/src/A.sol', 'repo-1a2b/b'], ['b', 'src/A.sol']],
    ['strips only one', ['repo/core/A.sol'], ['core/A.sol']],
    ['keeps a lone contracts folder', ['contracts/A.sol'], ['contracts/A.sol']],
    ['keeps a lone src folder', ['src/A.sol'], ['src/A.sol']],
    ['keeps a lone npm scope', ['@oz/A.sol'], ['@oz/A.sol']],
    ['keeps a folder that has a sibling', ['core/A.sol', 'b'], ['b', 'core/A.sol']],
    ['reads ./ prefixes', ['./', './repo/./A.sol'], ['A.sol']],
    ['reads backslashes', ['repo\\src\\A.sol', 'repo\\b'], ['b', 'src/A.sol']],
    ['reads a detour that stays inside', ['src/x/../A.sol'], ['src/A.sol']],
    ['composes accents', ['cafe\u0301.sol', '合约.sol'], ['café.sol', '合约.sol']],
    ['reads long paths', [`src/${'é'.repeat(120)}/A.sol`], [`src/${'é'.repeat(120)}/A.sol`]],
    [
      'drops what macOS and git leave',
      ['__MACOSX/r/._A.sol', '.DS_Store', '._r', 'r/.git/HEAD', 'r/lib/x/.git', 'r/.gitignore', 'r/A.sol'],
      ['.gitignore', 'A.sol'],
    ],
  ])('%s', async (_, entries, paths) => {
    const files = await unpacked(archiveOf(entries.map((entry) => [entry, ''])));
    expect(Object.keys(files)).toEqual(paths);
  });

  test('keeps one of two identical entries', async () => {
    const upload = uploadOf(
      archiveOf([
        ['a', 'one'],
        ['./a', 'one'],
        ['b', 'two'],
      ]),
    );
    expect((await packSource(upload)).manifest.files).toHaveLength(2);
    expect(readFileSync(upload.packFile, 'utf8')).toBe('onetwo');
  });

  test('copies the files that links point to, and leaves other links out', async () => {
    const archive = archiveOf({
      'r/chained': { symlink: 'docs/A.sol' },
      'r/docs/A.sol': { symlink: '../src/A.sol' },
      'r/src/A.sol': 'A',
      'r/folder': { symlink: 'src' },
      'r/through': { symlink: 'folder/A.sol' },
      'r/dangling': { symlink: 'missing' },
      'r/below-a-file': { symlink: 'src/A.sol/x' },
      'r/ping': { symlink: 'pong' },
      'r/pong': { symlink: 'ping' },
    });
    expect(await unpacked(archive)).toEqual({
      chained: 'A',
      'docs/A.sol': 'A',
      'src/A.sol': 'A',
      through: 'A',
    });
  });

  test("counts a link's copy in the language of its own name", async () => {
    const files = await filesOf(archiveOf({ 'A.sol': { symlink: 'a.txt' }, 'a.txt': '// A\ncontract A {}' }));
    expect(files[0]).toMatchObject({ path: 'A.sol', language: 'Solidity', loc: 1 });
  });
});

test("copies a tar's hard links, whose targets start at the archive's root", async () => {
  const archive = tarGzOf([
    ['r/src/A.sol', 'A'],
    ['r/lib/B.sol', { hardlink: './r/src/A.sol' }],
    ['r/src/A.sol', { hardlink: 'r/src/A.sol' }],
  ]);
  expect(await unpacked(archive)).toEqual({ 'lib/B.sol': 'A', 'src/A.sol': 'A' });
});

test.each([
  ['UTF-8 without its flag', 'Größe.sol', Buffer.from('Größe.sol')],
  ['CP437', 'Größe.sol', Buffer.from('Gr\x94\xe1e.sol', 'latin1')],
])('reads zip names in %s', async (_, path, raw) => {
  expect(await unpacked(zipOf({ [path]: 'A' }, { flags: 0, encodeName: () => raw }))).toEqual({
    [path]: 'A',
  });
});

test('no comment makes a contract binary', async () => {
  const upload = uploadOf(Buffer.from(`/*${'\0a\x01a'.repeat(20)}*/\ncontract Hidden {}\n`), 'Hidden.sol');
  expect((await packSource(upload)).manifest.files).toMatchObject([
    { binary: false, language: 'Solidity', lines: 2, loc: 1 },
  ]);
});

test('reads a zip that is not compressed', async () => {
  const large = 'x'.repeat(2_000_000);
  expect(await unpacked(zipOf({ a: 'A', large }, { method: 0 }))).toEqual({ a: 'A', large });
});

test('knows an archive by its content, whatever its name', async () => {
  expect(await unpacked(tarGzOf({ a: 'A' }), 'code.zip')).toEqual({ a: 'A' });
  expect(await unpacked(zipOf({ a: 'A' }), 'Token.sol')).toEqual({ a: 'A' });
});

test('takes a single file under its own name, gzipped or not', async () => {
  expect(await unpacked('contract A {}', 'C:\\work\\A.sol')).toEqual({ 'A.sol': 'contract A {}' });
  expect(await unpacked(gzipSync('contract A {}'), 'A.sol.gz')).toEqual({ 'A.sol': 'contract A {}' });
});

test.each(['utf8', 'utf16le'])(
  'counts the lines of a %s file too large to analyse, and keeps its language',
  async (encoding) => {
    // Seven characters a line, so that some chunk ends between a CR and its LF.
    const lines = Math.ceil(MAX_CODE_BYTES / 7) + 1;
    const upload = uploadOf(Buffer.from(`\ufeff${'[1,2]\r\n'.repeat(lines)}[]`, encoding), 'Padded.sol');
    const [file] = (await packSource(upload)).manifest.files;
    expect(file).toMatchObject({ binary: false, lines: lines + 1, loc: 0, size: statSync(upload.file).size });
    expect(file.language).toBe('Solidity');
  },
);
