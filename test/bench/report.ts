import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { composeReport } from '#functions/engines/reports/content/compose.ts';
import { fontPaths } from '#functions/engines/reports/fonts.ts';
import { typstInputs } from '#functions/engines/reports/pdf.ts';
import { assetFolder } from '#functions/programs.ts';
import { childRenderer } from '#lib/local/children.ts';
import { inputOf } from './support/long-report.ts';

// A 200-finding PDF through the local host's renderer, against Typst alone on the finished document.

const FINDINGS = 200;
const ROUNDS = 5;
const MOST = 2;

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
