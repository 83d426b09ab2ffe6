import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compiledContracts } from '#functions/engines/similarity/compiled/compiled-contracts.ts';
import { madeConcrete } from '#functions/engines/similarity/compiled/concrete.ts';
import { unoptimised } from '#functions/engines/similarity/compiled/unoptimised.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { contentOf, forReleases, type Release, releases } from './packages.ts';

type Log = (line: string) => void;

const quiet = () => undefined;

async function compile(release: Release, log: Log) {
  const { name, version, compiled } = release;
  const { texts, manifest } = await contentOf(release, log);
  log(`Adding ${name} ${version} to the index. This happens once`);
  return withScratchFolder(async (root) => {
    await writeFile(join(root, 'package.json'), manifest);
    for (const [path, text] of madeConcrete(texts)) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), text);
    }
    const files = [...texts.keys()].filter((path) => compiled?.test(path));
    const compilation = await compileSolidity({ root, files, env: {}, log: quiet });
    const bytecode = await unoptimised(compilation, await compileBytecode(compilation, root, quiet), quiet);
    const contracts = compiledContracts(compilation, bytecode, (path) => texts.has(path));
    const warnings = [...compilation.warnings, ...bytecode.warnings];
    if (contracts.length === 0) throw new Error(warnings[0]?.reason ?? 'It has no contract');
    log(`Added ${countOf(contracts.length, 'contract')}`);
    const used = new Set(contracts.flatMap(({ functions }) => functions.map(({ file }) => file)));
    return { contracts, texts: Object.fromEntries([...texts].filter(([path]) => used.has(path))) };
  });
}

/** The contracts of the known libraries, with the text of their files. */
export const libraryContracts = (log: Log) =>
  forReleases(
    'library-bytecode',
    releases.filter(({ compiled }) => compiled),
    (release) => compile(release, log),
  );
