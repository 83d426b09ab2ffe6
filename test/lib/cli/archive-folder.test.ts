import { chmodSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { archiveFolder } from '#lib/cli/archive-folder.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { folderOf, unpacked } from '#test/functions/engines/sources/packing.ts';

const folderWith = (...paths) => folderOf(Object.fromEntries(paths.map((path) => [path, path])));

async function archive(folder) {
  const file = join(folderOf(), 'source.tar.gz');
  const { leftOut } = await archiveFolder(folder, file);
  const bytes = readFileSync(file);
  const files = await unpacked(bytes);
  const reasons = Object.fromEntries(leftOut.map(({ path, reason }) => [path, reason]));
  return { bytes, files, paths: Object.keys(files), reasons };
}

test('the same content gives the same bytes, whatever its times and modes', async () => {
  const paths = ['a.sol', `src/${'é'.repeat(100)}.sol`];
  const other = folderWith(...paths.toReversed());
  utimesSync(join(other, 'a.sol'), 1, 1);
  chmodSync(join(other, 'a.sol'), 0o755);
  const first = await archive(folderWith(...paths));

  expect(first.paths).toEqual(paths);
  expect((await archive(other)).bytes).toEqual(first.bytes);
});

test('a lone folder keeps its name', async () => {
  expect((await archive(folderWith('core/A.sol'))).paths).toEqual(['core/A.sol']);
});

test('leaves out history, secrets and build output, and says so', async () => {
  const { paths, reasons } = await archive(
    folderWith(
      ...[
        '.git/HEAD',
        '.env',
        'deploy/.env.local',
        'prod.env',
        'out/A.sol/A.json',
        'tools/__pycache__/a.pyc',
      ],
      ...['program/Cargo.toml', 'program/target/debug/a', 'src/A.sol', 'src/env.ts'],
    ),
  );
  expect(paths).toEqual(['program/Cargo.toml', 'src/A.sol', 'src/env.ts']);
  expect(reasons).toEqual({
    '.env': 'it may hold secrets',
    '.git': 'version history',
    'deploy/.env.local': 'it may hold secrets',
    out: 'build output or a cache',
    'prod.env': 'it may hold secrets',
    'program/target': 'build output or a cache',
    'tools/__pycache__': 'build output or a cache',
  });
});

test('keeps code in folders that are only named like build output', async () => {
  const paths = ['cache/PriceCache.sol', 'src/build/mod.rs', 'src/target/lib.rs'];
  expect((await archive(folderWith(...paths))).paths).toEqual(paths);
});

test('of node_modules, keeps Solidity and the package.json beside it', async () => {
  const kept = ['node_modules/@oz/c/build/A.sol', 'node_modules/@oz/c/package.json'];
  const { paths, reasons } = await archive(
    folderWith(...kept, 'node_modules/@oz/c/index.js', 'node_modules/left-pad/package.json'),
  );
  expect(paths).toEqual(kept);
  expect(reasons).toEqual({ node_modules: 'all but its Solidity files and their package.json' });
});

test("follows pnpm's links to its packages", async () => {
  const folder = folderWith('node_modules/.pnpm/solmate@6/node_modules/solmate/A.sol');
  symlinkSync('.pnpm/solmate@6/node_modules/solmate', join(folder, 'node_modules/solmate'));
  expect((await archive(folder)).paths).toEqual(['node_modules/solmate/A.sol']);
});

test('copies links that stay inside, and sends nothing through the others', async () => {
  const folder = folderWith('src/A.sol', '.env');
  const links = {
    copy: 'src/A.sol',
    broken: 'missing',
    outside: folderWith('B.sol'),
    'src/up': '..',
    keys: '.env',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  const { files, reasons } = await archive(folder);

  expect(files).toEqual({ copy: 'src/A.sol', 'src/A.sol': 'src/A.sol' });
  expect(reasons).toMatchObject({
    broken: 'a broken link',
    keys: 'a link to a file that may hold secrets',
    outside: 'a link that leaves the folder',
    'src/up': 'a link to a folder above it',
  });
});

test('ends when two folders link to each other', async () => {
  const folder = folderWith('a/A.sol', 'b/B.sol');
  symlinkSync('../b', join(folder, 'a/b'));
  symlinkSync('../a', join(folder, 'b/a'));
  expect((await archive(folder)).paths).toEqual(['a/A.sol', 'a/b/B.sol', 'b/B.sol', 'b/a/A.sol']);
});

test('refuses a folder past the limit before it packs anything', async () => {
  const folder = folderWith('chain.db');
  truncateSync(join(folder, 'chain.db'), limits.unpackedSourceBytes + 1);
  await expect(archive(folder)).rejects.toThrow('limit of 2 GB, reached at "chain.db"');
});
