import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { obstacleIn } from '#functions/engines/solidity/compile/attempts.ts';
import { closureReader } from '#functions/engines/solidity/compile/closure.ts';
import { importResolver } from '#functions/engines/solidity/compile/imports.ts';
import { projectsIn } from '#functions/engines/solidity/compile/project.ts';
import { treeAt } from '#functions/engines/solidity/compile/tree.ts';
import { useRegistry } from '#test/support/npm-registry.ts';
import { folderOf } from '#test/support/source-folder.ts';

/** The closure of the first of the files, which imports `path`. */
function closureOf(target, path, others, root = folderOf({ [target]: `import "${path}";`, ...others })) {
  const tree = treeAt(root);
  const projects = projectsIn(tree);
  return closureReader(
    tree,
    projects,
    importResolver(tree, projects, Object.keys(others), () => {}),
  )(target, {});
}
const reached = async (...given) => (await closureOf(...given)).slice(1).map(({ name }) => name);
const manifest = (dependencies) => JSON.stringify({ dependencies });

describe('in the source', () => {
  const decoy = { 'lib/math/src/M.sol': '' };

  it.each([
    [
      'remappings.txt',
      'math/M.sol',
      'deps/v2/M.sol',
      { ...decoy, 'remappings.txt': '\uFEFFmath/=deps/v2/\r\n' },
    ],
    [
      'foundry.toml',
      'math/M.sol',
      'deps/M.sol',
      { ...decoy, 'foundry.toml': '[profile.default]\nremappings = ["math/=deps"]' },
    ],
    ['the longest prefix', 'm/x/M.sol', 'b/M.sol', { 'a/x/M.sol': '', 'remappings.txt': 'm/=a/\nm/x/=b/' }],
    [
      'a context',
      'm/M.sol',
      'b/M.sol',
      { 'a/M.sol': '', 'c/M.sol': '', 'remappings.txt': 'test/:m/=c/\nm/=a/\nsrc/:m/=b/' },
    ],
    ["a library's name", 'math/M.sol', 'lib/math/src/M.sol', { 'foundry.toml': 'not [ toml' }],
    ["a library's library", 'deep/D.sol', 'lib/math/lib/deep/src/D.sol', {}],
    [
      "a library's own remappings",
      '@m/M.sol',
      'lib/math/code/M.sol',
      { 'lib/math/remappings.txt': '@m/=code/' },
    ],
    ["the project's root", 'src/util/U.sol', 'src/util/U.sol', {}],
    [
      'node_modules',
      '@m/core/M.sol',
      'node_modules/@m/core/M.sol',
      { 'package.json': manifest({ '@m/core': '1.0.0' }) },
    ],
    [
      'a workspace',
      '@m/core/M.sol',
      'packages/core/M.sol',
      { 'packages/core/package.json': '{"name":"@m/core"}' },
    ],
    ['a path in the wrong case', './erc20.sol', 'src/ERC20.sol', {}],
    ['backslashes', '.\\\\util\\\\U.sol', 'src/util/U.sol', {}],
  ])('resolves through %s', async (_, path, expected, files) => {
    const { requests } = await useRegistry({});
    expect(await reached('src/A.sol', path, { ...files, [expected]: '' })).toEqual([expected]);
    expect(requests).toEqual([]);
  });

  it('gives each project of a monorepo its own remappings', async () => {
    const files = {
      'remappings.txt': 'm/=a/',
      'a/M.sol': '',
      'vault/remappings.txt': 'm/=b/',
      'vault/b/M.sol': '',
    };
    expect(await reached('vault/src/A.sol', 'm/M.sol', files)).toEqual(['vault/b/M.sol']);
  });

  it('reads nothing outside the source, by path, remapping or link', async () => {
    const outer = folderOf({ 'Secret.sol': 'contract Secret {}' });
    const paths = ['../Secret.sol', join(outer, 'Secret.sol'), 'up/Secret.sol', './Link.sol'];
    const root = folderOf({
      'Secret.sol': 'contract Secret {}',
      'source/A.sol': paths.map((path) => `import "${path}";`).join('\n'),
      'source/remappings.txt': 'up/=../',
      'source/Link.sol': { symlink: '../Secret.sol' },
    });
    const closure = await closureOf('A.sol', '', {}, join(root, 'source'));
    expect(closure.map(({ name }) => name)).toEqual(['A.sol']);
    expect(obstacleIn(closure)).toBe('It imports "../Secret.sol", but the source has no such file');
  });
});

describe('from npm', () => {
  const releases = Object.fromEntries(
    ['1.0.0', '1.1.0', '1.2.0'].map((version) => [`@m/core@${version}`, { 'M.sol': '' }]),
  );
  const project = { 'package.json': manifest({ '@m/core': '^1.0.0' }) };

  it.each([
    ['package-lock.json', '{"packages":{"node_modules/@m/core":{"version":"1.1.0"}}}'],
    ['npm-shrinkwrap.json', '{"dependencies":{"@m/core":{"version":"1.1.0"}}}'],
    [
      'yarn.lock',
      '"@m/core@1.0.0":\n  version "1.0.0"\n\n"@m/core@^1.0.0", "@m/core@^1.1.0":\n  version "1.1.0"\n',
    ],
    ['yarn.lock', '"@m/core@npm:^1.0.0":\n  version: 1.1.0\n'],
    [
      'pnpm-lock.yaml',
      "dependencies:\n  '@m/core':\n    specifier: ^1.0.0\n    version: 1.1.0(peer@2.0.0)\n",
    ],
    ['pnpm-lock.yaml', 'packages:\n\n  /@m/core/1.1.0:\n    dev: false\n'],
    ['bun.lock', '{ "packages": {\n    "@m/core": ["@m/core@1.1.0", "", {}],\n} }'],
  ])('takes the version that %s locks', async (name, lock) => {
    await useRegistry(releases);
    expect(await reached('A.sol', '@m/core/M.sol', { ...project, [name]: lock })).toEqual([
      '@m/core@1.1.0/M.sol',
    ]);
  });

  it.each([
    ['a range without a lock', '@m/core/M.sol', project, '1.2.0'],
    ['an alias', 'old/M.sol', { 'package.json': manifest({ old: 'npm:@m/core@1.0.0' }) }, '1.0.0'],
    ['a version in the path', '@m/core@1.1.0/M.sol', {}, '1.1.0'],
    [
      'a remapping to node_modules',
      'm/M.sol',
      { ...project, 'remappings.txt': 'm/=node_modules/@m/core/' },
      '1.2.0',
    ],
    ['a relative path to node_modules', './node_modules/@m/core/M.sol', project, '1.2.0'],
  ])('follows %s', async (_, path, files, version) => {
    await useRegistry(releases);
    expect(await reached('A.sol', path, files)).toEqual([`@m/core@${version}/M.sol`]);
  });

  it("follows a package's own files and dependencies", async () => {
    const top = {
      'package.json': manifest({ '@m/core': '1.0.0' }),
      'a/T.sol': 'import "../U.sol";',
      'U.sol': 'import "@m/core/M.sol";',
    };
    await useRegistry({ ...releases, 'top@1.0.0': top });
    expect(await reached('A.sol', 'top/a/T.sol', { 'package.json': manifest({ top: '1.0.0' }) })).toEqual([
      'top@1.0.0/a/T.sol',
      'top@1.0.0/U.sol',
      '@m/core@1.0.0/M.sol',
    ]);
  });

  it("finds Hardhat's console without a package.json", async () => {
    await useRegistry({ 'hardhat@2.22.0': { 'console.sol': '' } });
    expect(await reached('A.sol', 'hardhat/console.sol', {})).toEqual(['hardhat@2.22.0/console.sol']);
  });

  it.each([
    ['that nothing declares', {}, 'the source has no such file'],
    [
      'from git',
      { 'package.json': manifest({ '@m/core': 'github:m/core' }) },
      'not taken from the npm registry',
    ],
  ])('asks for no package %s', async (_, files, reason) => {
    const { requests } = await useRegistry(releases);
    expect(obstacleIn(await closureOf('A.sol', '@m/core/M.sol', files))).toContain(reason);
    expect(requests).toEqual([]);
  });

  it('names a package that the registry lacks', async () => {
    await useRegistry({});
    expect(obstacleIn(await closureOf('A.sol', '@m/core/M.sol', project))).toMatch(
      /@m\/core@\^1.0.0 could not be fetched from npm: 404/,
    );
  });
});

describe('in place of an empty submodule', () => {
  const submodule = (path, repository, more = '') =>
    `[submodule "${path}"]\n\tpath = ${path}\n\turl = https://example.com/${repository}.git\n${more}`;
  const releases = {
    'solmate@6.8.0': { 'src/Owned.sol': '' },
    '@openzeppelin/contracts@4.8.3': { 'Math.sol': '' },
  };

  it.each([
    [
      'its address',
      'sm/Owned.sol',
      { '.gitmodules': submodule('lib/sm', 'makers/solmate') },
      'solmate@6.8.0/src/Owned.sol',
    ],
    ['its folder', '../lib/solmate/src/Owned.sol', {}, 'solmate@6.8.0/src/Owned.sol'],
    [
      'its address and branch',
      'oz/Math.sol',
      {
        'remappings.txt': 'oz/=lib/oz.4/contracts/',
        '.gitmodules': submodule('lib/oz.4', 'makers/openzeppelin-contracts', '\tbranch = release-v4.8'),
      },
      '@openzeppelin/contracts@4.8.3/Math.sol',
    ],
  ])("takes the makers' package of a library known by %s, and says so", async (_, path, files, expected) => {
    await useRegistry(releases);
    const [target, standIn] = await closureOf('src/A.sol', path, files);
    expect(standIn.name).toBe(expected);
    expect(target.imports[0].warning).toMatch(
      /^lib\/\S+ is empty or missing in this source, so .* from npm stands in/,
    );
  });

  it("takes nothing for Uniswap v3's 0.8 branch, which is not its release", async () => {
    const { requests } = await useRegistry(releases);
    const files = { '.gitmodules': submodule('lib/v3-core', 'Uniswap/v3-core', '\tbranch = 0.8') };
    const closure = await closureOf('src/A.sol', '../lib/v3-core/contracts/libraries/FullMath.sol', files);
    expect(obstacleIn(closure)).toContain('the git submodule lib/v3-core is empty');
    expect(requests).toEqual([]);
  });

  it('takes nothing for any other, and names it', async () => {
    const { requests } = await useRegistry(releases);
    const files = { '.gitmodules': submodule('lib/forge-std', 'foundry-rs/forge-std') };
    expect(obstacleIn(await closureOf('src/A.sol', 'forge-std/Test.sol', files))).toContain(
      'the git submodule lib/forge-std is empty',
    );
    expect(requests).toEqual([]);
  });
});
