// Forks the contracts of npm packages, compiles them with another patch version, and ranks them in the index.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { libraryCandidates } from '#functions/checks/assaysec/index.ts';
import { compiledContracts } from '#functions/engines/similarity/compiled/compiled-contracts.ts';
import { uncompared, withoutCopies } from '#functions/engines/similarity/copy-count.ts';
import { contentOf } from '#functions/engines/similarity/libraries/packages.ts';
import { libraryCorpus } from '#functions/engines/similarity/libraries/tokens.ts';
import { printed, ranked, similarAmong } from '#functions/engines/similarity/rank.ts';
import { tokenise } from '#functions/engines/similarity/tokens.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { percent } from '#shared/domain/similarity/similarity.ts';
import { forkName, forkOf } from '#test/support/forks.ts';

const log = () => undefined;

// The index is compiled with the newest patch that each pragma allows: 0.5.16, 0.7.6 and the latest 0.8.
const forked = [
  { name: '@uniswap/v2-core', version: '1.0.1', solc: '0.5.17' },
  { name: '@openzeppelin/contracts', version: '3.4.2', solc: '0.7.4' },
  { name: '@openzeppelin/contracts', version: '4.9.6', solc: '0.8.9' },
  { name: 'solmate', version: '6.8.0', solc: '0.8.17' },
];

const contractsOf = (texts: Map<string, string>) =>
  withScratchFolder(async (root) => {
    for (const [path, text] of texts) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), text);
    }
    const files = [...texts.keys()].filter((path) => !/^(crosschain|governance\/(?!Timelock))/.test(path));
    const compilation = await compileSolidity({ root, files, env: {}, log });
    return printed(compiledContracts(compilation, await compileBytecode(compilation, root, log), () => true));
  });

const { candidates } = await libraryCandidates(console.error);
const { corpus } = await libraryCorpus(console.error);
console.log(`The index holds ${candidates.flatMap(({ contracts }) => contracts).length} contracts.\n`);

function copiedShare(texts: Iterable<string>): string {
  const counts = [...texts].map((text) => {
    const tokens = tokenise(text, 'Solidity');
    return withoutCopies(uncompared('', 'Solidity', text, tokens), tokens, corpus);
  });
  const sum = (kind: 'code' | 'library') => counts.reduce((total, count) => total + count[kind], 0);
  return `${((100 * sum('library')) / sum('code')).toFixed(1)}% of ${sum('code')} lines`;
}

console.log(
  '| Fork of | solc | Original first | Least similarity | cloc2 finds copied |\n|---|---|---|---|---|',
);
for (const release of forked) {
  const { name, version, solc } = release;
  const { texts } = await contentOf(release, log);
  const forks = new Map([...texts].map(([path, text]) => [path, forkOf(text, solc)]));
  const results = (await contractsOf(forks))
    .filter(({ functions }) => functions.length > 0)
    .map((contract) => {
      const [first] = ranked(similarAmong([contract], candidates));
      // Two contracts can have the same code, such as a token and a preset that only adds a constructor.
      const [original] = similarAmong(
        [contract],
        candidates.map((candidate) => ({
          ...candidate,
          contracts: candidate.contracts.filter(
            (each) =>
              candidate.origin.name === name &&
              candidate.origin.version === version &&
              forkName(each.name) === contract.name,
          ),
        })),
      );
      const isFirst = original !== undefined && original.similarity >= (first?.similarity ?? 0);
      if (!isFirst)
        console.error(`Missed: the fork in ${contract.file} is most like ${first?.contracts[0]?.match}`);
      if (!isFirst) process.exitCode = 1;
      return { isFirst, similarity: first?.similarity ?? 0 };
    });
  const hits = results.filter(({ isFirst }) => isFirst);
  const least = percent(Math.min(...hits.map(({ similarity }) => similarity)));
  console.log(
    `| ${name} ${version} | ${solc} | ${hits.length} of ${results.length} | ${least} | ${copiedShare(forks.values())} |`,
  );
}

// Code that others wrote for the same purposes. What is found in it is a real borrowing, or a false match.
console.log('\n| Not in the index | cloc2 finds copied |\n|---|---|');
for (const release of [
  { name: '@prb/math', version: '4.1.0' },
  { name: 'erc721a', version: '4.3.0' },
  { name: '@account-abstraction/contracts', version: '0.7.0' },
])
  console.log(
    `| ${release.name} ${release.version} | ${copiedShare((await contentOf(release, log)).texts.values())} |`,
  );
