import { randomBytes } from 'node:crypto';
import { existsSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Header } from 'tar';
import { describe, expect, test } from 'vitest';
import { packSource } from '#functions/engines/sources/pack.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { tarGzOf, tarOf, zipOf } from '#test/support/archives.ts';
import { unpacked, uploadOf } from './packing.ts';

async function expectRefusal(upload, reason, status = 400) {
  const error = await packSource(upload).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toMatch(reason);
  expect(error.status).toBe(status);
  expect(existsSync(upload.packFile)).toBe(false);
}

const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
const sample = { 'src/A.sol': 'contract A {}\n'.repeat(50), 'src/B.sol': 'contract B {}\n' };

describe.each([
  ['code.zip', zipOf],
  ['code.tar.gz', tarGzOf],
  ['code.tar', tarOf],
])('%s is refused', (name, archiveOf) => {
  test.each([
    ['no entries', {}, `"${name}" has no files`],
    ['only folders and clutter', { 'src/': '', '.DS_Store': 'x' }, 'has no files'],
    ['an absolute path', { '/srv/a': 'x' }, '"/srv/a" has an absolute path'],
    ['a drive letter', { 'C:\\a': 'x' }, 'has an absolute path'],
    ['a path that leaves the root', { 'src/../../a': 'x' }, `"src/../../a" leaves the archive's root`],
    ['one that does so by backslashes', { '..\\a': 'x' }, "leaves the archive's root"],
    ['a folder that leaves the root', { a: 'x', '../b/': '' }, `"../b/" leaves`],
    ['an absolute link', { a: { symlink: '/srv/a' } }, 'The link "a" points to "/srv/a", which leaves'],
    ['a link that leaves the root', { 'src/a': { symlink: '../../b' } }, 'The link "src/a"'],
    ['a link that leaves the wrapping folder', { 'repo/a': { symlink: '../b' } }, 'The link "repo/a"'],
    ['a link that leaves by a missing folder', { a: { symlink: 'x/../../b' } }, 'The link "a"'],
    [
      'links that leave only together',
      { 'src/up': { symlink: '..' }, out: { symlink: 'src/up/../b' } },
      'The link "out"',
    ],
    ['an entry below a link', { a: { symlink: '..' }, 'a/b': 'x' }, '"a" is both a link and a folder'],
    ['two entries at one path', { a: 'one', './a': 'two' }, 'two different entries at "a"'],
    ['a file that is later a folder', { a: 'x', 'a/b': 'x' }, '"a" is both a file and a folder'],
    ['a folder that is later a file', { 'a/b': 'x', a: 'x' }, '"a" is both a file and a folder'],
    ['a name that no disk can hold', { ['n'.repeat(256)]: 'x' }, 'limit of 255 bytes'],
    ['a path that no disk can hold', { [`${'n/'.repeat(600)}a`]: 'x' }, 'limit of 1024 bytes'],
  ])('for %s', (_, files, reason) => expectRefusal(uploadOf(archiveOf(files), name), reason));

  test('when it is no archive', () =>
    expectRefusal(
      uploadOf('<html>Sign in</html>', name),
      `corrupt or truncated: "${name}" does not start as`,
    ));

  test('when it is cut short anywhere', async () => {
    const archive = archiveOf(sample);
    // A tar has lost nothing once the first of its two closing blocks is there.
    const needed = archive.length - (archiveOf === tarOf ? 512 : 0);
    for (let length = 0; length < needed; length += archiveOf === tarOf ? 64 : 7) {
      await expectRefusal(uploadOf(archive.subarray(0, length), name), 'corrupt or truncated');
    }
  });

  test('when links would copy it past the unpacked limit', () => {
    const links = Array.from({ length: 2048 }, (_, index) => [`link${index}`, { symlink: 'a' }]);
    const archive = archiveOf([['a', Buffer.alloc(1024 * 1024)], ...links]);
    return expectRefusal(uploadOf(archive, name), 'limit of 2 GB', 413);
  });
});

test.each([
  ['zip', zipOf(sample)],
  ['tar.gz', tarGzOf(sample)],
])('a %s with one damaged bit is refused, or gives the same files', (format, archive) =>
  fc.assert(
    fc.asyncProperty(fc.nat(archive.length - 1), async (at) => {
      const result = await unpacked(flipped(archive, at), `code.${format}`).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(Refusal);
      else expect(result).toEqual(sample);
    }),
    { seed: 1, numRuns: 200 },
  ),
);

test.each([100, 2_000_000])('names the zip entry of %i bytes whose CRC is wrong', (size) => {
  const archive = zipOf({ 'A.sol': randomBytes(size) }, { method: 0 });
  return expectRefusal(uploadOf(flipped(archive, 50)), 'at "A.sol": its CRC does not match');
});

test("checks gzip's CRC, which follows the end of the tar", () => {
  const archive = gzipSync(Buffer.concat([tarOf(sample), Buffer.alloc(3_000_000)]));
  return expectRefusal(uploadOf(flipped(archive, archive.length - 6)), 'incorrect data check');
});

test('refuses a zip that declares fewer entries than it has', () => {
  const archive = zipOf({ a: '', b: '', c: '' });
  return expectRefusal(uploadOf(flipped(archive, archive.length - 12)), 'more entries than it declares');
});

test('refuses a tar with a damaged header', () =>
  expectRefusal(uploadOf(flipped(tarOf({ a: '', b: '' }), 512)), 'checksum failure'));

test.each(['../b', '/srv/b', 'src/../../b'])('refuses a hard link to %s', (hardlink) =>
  expectRefusal(uploadOf(tarGzOf({ 'src/a': { hardlink } })), 'The link "src/a"'),
);

test('refuses a name with a NUL, and shows it', () =>
  expectRefusal(uploadOf(zipOf({ 'a\0b': 'x' })), '"a\\u0000b" has a NUL'));

test('refuses an encrypted zip', () =>
  expectRefusal(uploadOf(zipOf(sample, { flags: 1 })), 'encrypted at "src/A.sol"'));

test("names a zip's unusual compression", () =>
  expectRefusal(uploadOf(zipOf(sample, { method: 14 })), '"src/A.sol" is compressed with LZMA'));

test.each([
  ['RAR', '526172211a070100'],
  ['7z', '377abcaf271c0004'],
  ['xz', 'fd377a585a000004'],
  ['bzip2', '425a6839314159265359'],
  ['zstd', '28b52ffd0458'],
])('refuses %s by name', (format, start) =>
  expectRefusal(uploadOf(Buffer.from(start, 'hex'), 'code.zip'), `is in ${format} format`),
);

describe('limits', () => {
  test('on packed size', () => {
    const upload = uploadOf('', 'big.zip');
    truncateSync(upload.file, limits.packedSourceBytes + 1);
    return expectRefusal(upload, '"big.zip" is larger than the limit of 500 MB', 413);
  });

  test('on the size that a zip declares', () =>
    expectRefusal(
      uploadOf(zipOf(sample, { declaredSize: 1.5 * 2 ** 30 })),
      '2 GB, reached at "src/B.sol"',
      413,
    ));

  test('on the size that a tar declares', () => {
    const header = new Header({ path: 'bomb', type: 'File', size: limits.unpackedSourceBytes + 1 });
    header.encode();
    return expectRefusal(uploadOf(gzipSync(header.block)), '2 GB, reached at "bomb"', 413);
  });

  test.each([10, 2_000_000])('on a zip entry that declares %i bytes and holds more', (declaredSize) => {
    const archive = zipOf({ bomb: Buffer.alloc(20_000_000) }, { declaredSize });
    return expectRefusal(uploadOf(archive), 'at "bomb": its size is not the one that it declares');
  });

  test('on the number of folders', () => {
    const files = Array.from({ length: 300 }, (_, index) => [`${index}/${'d/'.repeat(400)}f`, '']);
    return expectRefusal(uploadOf(zipOf(files)), 'limit of 100,000 folders', 413);
  });
});
