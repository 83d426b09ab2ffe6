import { expect, it } from 'vitest';
import { projectsIn } from '#functions/engines/solidity/compile/project.ts';
import { treeAt } from '#functions/engines/solidity/compile/tree.ts';
import { folderOf } from '#test/support/source-folder.ts';

it.each([
  [
    'foundry.toml',
    '[profile.default]\nsolc_version = "0.8.19"\nevm_version = "paris"\n[profile.ci]\nsolc = "0.8.1"',
    { compilers: ['0.8.19'], evmVersion: 'paris' },
  ],
  ['foundry.toml', '[profile.default]\nsolc = "./bin/solc"', { compilers: [] }],
  [
    'truffle-config.js',
    "module.exports = { compilers: { solc: { version: '^0.5.0' /* '0.4.1' */ } } }",
    { compilers: ['^0.5.0'] },
  ],
  [
    'hardhat.config.ts',
    `const old = { version: '0.6.12' };
     // version: "0.5.1"
     export default { solidity: { compilers: [old, { version: "0.8.9", settings: { evmVersion: 'london' } }],
       overrides: { 'contracts/A.sol': { version: '0.8.4' } } } };`,
    {
      compilers: ['0.8.9', '0.6.12'],
      evmVersion: 'london',
      overrides: new Map([['app/contracts/A.sol', '0.8.4']]),
    },
  ],
])('reads the nearest %s', (name, text, expected) => {
  const root = folderOf({ 'foundry.toml': '[profile.default]\nsolc = "0.7.0"', [`app/${name}`]: text });
  expect(projectsIn(treeAt(root)).of('app/contracts/A.sol')).toMatchObject({ folder: 'app', ...expected });
});

it.each([
  ['"config/base.toml"', ['ours/', 'base/']],
  ['{ path = "config/base.toml", strategy = "replace-arrays" }', ['ours/']],
])('inherits from the profile that Foundry extends as %s', (base, prefixes) => {
  const root = folderOf({
    'foundry.toml': `[profile.default]\nextends = ${base}\nsolc_version = "0.8.19"\nremappings = ["ours/=a/"]`,
    'config/base.toml': '[profile.default]\nsolc = "0.7.6"\nevm_version = "paris"\nremappings = ["base/=b/"]',
  });
  expect(projectsIn(treeAt(root)).of('src/A.sol')).toMatchObject({
    compilers: ['0.8.19'],
    evmVersion: 'paris',
    remappings: prefixes.map((prefix) => ({ prefix })),
  });
});
