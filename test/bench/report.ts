import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { composeReport } from '#functions/engines/reports/content/compose.ts';
import { fontPaths } from '#functions/engines/reports/fonts.ts';
import { typstInputs } from '#functions/engines/reports/pdf.ts';
import { assetFolder } from '#functions/programs.ts';
import { childRenderer } from '#lib/local/renderer.ts';
import { at, ROOT, versionOf } from '#test/functions/engines/reports/versions.ts';

// A 200-finding PDF through the local host's renderer, against Typst alone on the finished document.

const FINDINGS = 200;
const FILES = 20;
const ROUNDS = 5;
const MOST = 2;

const functionOf = (file, n) => `    /// Pays out what position ${n} of pool ${file} has earned.
    function claim${n}(address to, uint256 shares) external returns (uint256 owed) {
        require(shares <= balances[msg.sender], "Pool${file}: too many shares");
        owed = (shares * reserves[${n}]) / totalShares;
        (bool sent, ) = to.call{value: owed}("");
        balances[msg.sender] -= shares;
    }
`;

const files = new Map(
  Array.from({ length: FILES }, (_, file) => [
    `${ROOT}/src/Pool${file}.sol`,
    `contract Pool${file} {\n${Array.from({ length: 40 }, (_, n) => functionOf(file, n)).join('\n')}}\n`,
  ]),
);

// No two texts are alike, since Typst lays equal content out only once.
const findingOf = (n) => ({
  title: `Shares in \`claim${n}\` are burned after the payment`,
  severity: ['critical', 'major', 'medium', 'minor', 'info', 'optimization'][n % 6],
  status: ['resolved', 'acknowledged', 'pending'][n % 3],
  category: ['control-flow'],
  locations: [at(`src/Pool${n % FILES}.sol`, 4 + 8 * (n % 37), 7 + 8 * (n % 37))],
  description: `${`Position ${n} pays the caller **before** it lowers \`balances\`, so the receiver can call again while its old balance still counts. `.repeat(3)}\n\n- The pool holds ${n + 10} ETH.\n- The attacker holds ${n + 1} shares.`,
  impact: `Up to ${n + 10} ETH can be taken from the other holders.`,
  proofOfConcept: `\`\`\`solidity\nreceive() external payable {\n    if (calls++ < ${n}) pool.claim${n}(address(this), shares);\n}\n\`\`\``,
  recommendation: `Lower the balance in \`claim${n}\` first, and add a [guard](https://example.com/guards/${n}).`,
});

const inputOf = (count) => ({
  version: versionOf({ findings: Array.from({ length: count }, (_, n) => findingOf(n)) }),
  files,
});

const workspace = assetFolder('report-assets');
const compiler = NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: fontPaths() }] });
const renderer = childRenderer();

async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { seconds: (performance.now() - started) / 1000, result };
}

async function round(input) {
  const inputs = typstInputs(composeReport(input));
  const bare = await timed(() => {
    const { result } = compiler.compile({ mainFilePath: join(workspace, 'report.typ'), inputs });
    return {
      pages: result.numOfPages,
      file: compiler.pdf(result, { creationTimestamp: input.version.created / 1000 }),
    };
  });
  compiler.evictCache(0);
  const ours = await timed(() => renderer.render('pdf', input));
  if (!ours.result.file || Buffer.compare(ours.result.file, bare.result.file) !== 0)
    throw new Error(ours.result.error ?? 'The two sides made different files');
  return {
    pages: bare.result.pages,
    bare: bare.seconds,
    ours: ours.seconds,
    ratio: ours.seconds / bare.seconds,
  };
}

try {
  const first = await round(inputOf(1));
  console.log(`Starting the renderer, with a report of one finding: ${first.ours.toFixed(2)} s`);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(inputOf(FINDINGS)));
  for (const { pages, ours, bare, ratio } of rounds)
    console.log(
      `${FINDINGS} findings, ${pages} pages: ${ours.toFixed(2)} s against Typst's ${bare.toFixed(2)} s (${ratio.toFixed(2)})`,
    );
  const median = rounds.map(({ ratio }) => ratio).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
  console.log(`Median ratio: ${median.toFixed(2)} (at most ${MOST})`);
  if (median > MOST) process.exitCode = 1;
} finally {
  await renderer.close();
}
