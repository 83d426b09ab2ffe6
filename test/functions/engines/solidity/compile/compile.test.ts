import { expect, it } from 'vitest';
import { locate } from '#functions/engines/solidity/model/locations.ts';
import { compileFiles } from '#test/support/source-folder.ts';

const modern = (code) => `pragma solidity 0.8.17;\n${code}`;
const targetsOf = ({ units }) =>
  Object.fromEntries(units.flatMap(({ targets, solcVersion }) => targets.map((file) => [file, solcVersion])));

it('gives each file a compiler that suits it, and a library that of its importer', async () => {
  const compilation = await compileFiles({
    'foundry.toml': '[profile.default]\nsolc = "0.8.17"',
    'remappings.txt': 'shared/=src/shared/',
    'src/New.sol': 'pragma solidity ^0.8.0; import "./Cycle.sol"; contract New {}',
    'src/Cycle.sol': 'import "src/New.sol"; contract Cycle {}',
    'src/Old.sol': 'pragma solidity ^0.4.11; import "shared/Base.sol"; contract Old is Base {}',
    'src/shared/Base.sol': 'pragma solidity >=0.4.0; contract Base {}',
  });
  expect(targetsOf(compilation)).toEqual({
    'src/New.sol': '0.8.17',
    'src/Cycle.sol': '0.8.17',
    'src/Old.sol': '0.4.26',
    'src/shared/Base.sol': '0.4.26',
  });
  expect(compilation.warnings).toEqual([
    { reason: expect.stringContaining('solc 0.4.26, since 0.8.17 could not') },
  ]);
});

it('prefers SOLC_VERSION to the settings, and refuses one that is no version', async () => {
  const files = { 'hardhat.config.js': 'module.exports = { solidity: "0.8.17" }', 'A.sol': 'contract A {}' };
  expect(targetsOf(await compileFiles(files, { env: { SOLC_VERSION: 'v0.4.26+commit.4563c3fc' } }))).toEqual({
    'A.sol': '0.4.26',
  });
  await expect(compileFiles(files, { env: { SOLC_VERSION: 'newest' } })).rejects.toThrow(
    'SOLC_VERSION must be',
  );
});

it('analyses side code only when it is put in scope, or is all there is', async () => {
  const side = { 'test/T.sol': modern('contract T {}'), 'mocks/M.sol': modern('contract M {}') };
  const chosen = await compileFiles(
    { ...side, 'A.sol': modern('import "./test/T.sol";') },
    { alsoAnalyse: ['mocks/M.sol'] },
  );
  expect(Object.keys(targetsOf(chosen))).toEqual(['A.sol', 'mocks/M.sol']);
  expect(Object.keys(targetsOf(await compileFiles(side)))).toEqual(['mocks/M.sol', 'test/T.sol']);
});

it('names each file that will not compile, with the reason, and compiles the rest', async () => {
  const compilation = await compileFiles({
    'Base.sol': modern('contract Base {}'),
    'Conflict.sol': 'pragma solidity ^0.4.0; import "./Base.sol";',
    'Huge.sol': ' '.repeat(17 * 1024 * 1024),
    'Importer.sol': modern('import "./Syntax.sol";'),
    'Missing.sol': modern('import "./Gone.sol";'),
    'Syntax.sol': modern('\ncontract {'),
    'Types.sol': modern('import "./Base.sol";\ncontract Types is Base { uint x = "text"; }'),
  });
  expect(targetsOf(compilation)).toEqual({ 'Base.sol': '0.8.17' });
  expect(Object.fromEntries(compilation.warnings.map(({ file, reason }) => [file, reason]))).toEqual({
    'Conflict.sol': expect.stringContaining(
      '"pragma solidity ^0.4.0" in Conflict.sol and "pragma solidity 0.8.17" in Base.sol',
    ),
    'Huge.sol': expect.stringContaining('larger than the limit of 16 MB'),
    'Importer.sol': expect.stringContaining('ParserError at Syntax.sol:3'),
    'Missing.sol': expect.stringContaining('It imports "./Gone.sol"'),
    'Syntax.sol': expect.stringContaining('ParserError at Syntax.sol:3: Expected identifier'),
    'Types.sol': expect.stringContaining('solc 0.8.17 reports TypeError at Types.sol:3'),
  });
});

it('fails, and says why, when nothing compiles', async () => {
  await expect(compileFiles({ 'A.sol': modern('import "B.sol";') })).rejects.toThrow(
    /No Solidity file compiles.\nA.sol: It imports "B.sol"/,
  );
  await expect(compileFiles({ 'README.md': '' })).rejects.toThrow('There is no Solidity file');
});

it('keeps true lines, however a file was saved or flattened', async () => {
  const lines = ['// café', 'pragma solidity 0.8.17;', '', '/* é */ contract A {}'];
  const header =
    '// SPDX-License-Identifier: MIT\npragma solidity 0.8.17; pragma abicoder v2; pragma experimental ABIEncoderV2;';
  const files = {
    'bom-crlf.sol': `\uFEFF${lines.join('\r\n')}`,
    'cr.sol': lines.join('\r'),
    'utf16.sol': Buffer.from(`\uFEFF${lines.join('\r\n')}`, 'utf16le'),
    'latin1.sol': Buffer.from(lines.join('\n'), 'latin1'),
    'flat.sol': `${header}\n${header.replace('\n', '\n/* é */ contract A {}')}`.replace(
      /(.*)(pragma solidity.*)$/,
      '$1\n$2',
    ),
    'odd licence.sol': ['// SPDX-License-Identifier: © Us, 2024', ...lines.slice(1)].join('\n'),
  };
  const { units, warnings } = await compileFiles(files);
  expect(warnings).toEqual([]);
  for (const file of Object.keys(files)) {
    const source = units[0].sources[file];
    const { src } = source.ast.nodes.find(({ name }) => name === 'A');
    expect(locate(file, source, src).start, file).toEqual({ line: 4, column: 9 });
  }
});

it('finds the OpenZeppelin that a lone file was written for', async () => {
  const compilation = await compileFiles({
    'Token.sol': modern('import "@openzeppelin/contracts/access/Ownable.sol"; contract Token is Ownable {}'),
  });
  expect(compilation.units[0].targets).toEqual(['Token.sol']);
  expect(compilation.warnings).toEqual([
    { reason: expect.stringContaining('@openzeppelin/contracts 4.9.6 from npm stands in') },
  ]);
});

it('names the import that is missing, not one that only the newest library lacks', async () => {
  const code =
    'pragma solidity ^0.6.12; import "@openzeppelin/contracts/math/Math.sol"; import "./Gone.sol";';
  await expect(compileFiles({ 'Token.sol': code })).rejects.toThrow('It imports "./Gone.sol"');
});
