import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { registry } from '#functions/checks/registry.ts';
import { compileSolidity } from '#functions/checks/solidity/compile.ts';
import { fetchPackage } from '#functions/checks/toolchain/npm.ts';
import type { ToolFinding } from '#shared/domain/check-result.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import { priorityOf, type Severity } from '#shared/domain/severity.ts';
import { readLabels, score } from './smartbugs.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { slither: { type: 'boolean' } },
});
const tools = values.slither ? (['solidity-rs', 'slither'] as const) : (['solidity-rs'] as const);
const log = () => {};

const atLeast = (severity: Severity, findings: ToolFinding[]) =>
  findings.filter((finding) => priorityOf(finding.severity) <= priorityOf(severity));

async function timed<T>(work: () => Promise<T>) {
  const start = performance.now();
  return { result: await work(), seconds: (performance.now() - start) / 1000 };
}

/** Compiles once, then runs each tool. A tool that fails has found nothing, and the failure is shown. */
async function runTools(root: string, files: string[]) {
  const input = { root, files, env: {}, log };
  const compiled = await timed(() => compileSolidity({ ...input, alsoAnalyse: files }));
  const outcomes = [];
  for (const tool of tools) {
    const check = await registry[tool]();
    const { result, seconds } = await timed(() =>
      check({ ...input, compilation: async () => compiled.result }).catch((error) => {
        console.error(`${tool} failed on ${files[0]}: ${messageOf(error)}`);
        return { findings: [] };
      }),
    );
    outcomes.push({ tool, findings: result.findings, seconds });
  }
  return { outcomes, compileSeconds: compiled.seconds };
}

async function measureRecall(checkout: string) {
  const scores = [];
  for (const file of readLabels(checkout)) {
    const { outcomes } = await runTools(join(checkout, dirname(file.path)), [basename(file.path)]);
    // Slither is given the benefit of its informational results.
    for (const { tool, findings } of outcomes)
      scores.push({ tool, ...score(file, tool === 'slither' ? findings : atLeast('minor', findings)) });
  }

  const table: Record<string, Record<string, string>> = {};
  const share = (flags: boolean[]) => `${flags.filter(Boolean).length}/${flags.length}`;
  for (const tool of tools) {
    const own = scores.filter((each) => each.tool === tool);
    const labels = own.flatMap((each) => each.labels);
    const onLabel = own.flatMap((each) => each.findings).map(({ isOnLabel }) => isOnLabel);
    const add = (row: string, cell: string) =>
      Object.assign(table, { [row]: { ...table[row], [tool]: cell } });
    for (const category of new Set(labels.map((label) => label.category)))
      add(
        category,
        share(labels.filter((label) => label.category === category).map(({ isFound }) => isFound)),
      );
    add('labels found', share(labels.map(({ isFound }) => isFound)));
    add(
      'on label',
      `${share(onLabel)} (${Math.round((100 * onLabel.filter(Boolean).length) / onLabel.length)}%)`,
    );
  }
  console.log('smartbugs-curated');
  console.table(table);
}

async function measureNoise() {
  const name = '@openzeppelin/contracts';
  const { folder, version } = await fetchPackage({ name, wanted: '4.9.6', keep: /\.sol$/, log });
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.sol'),
  );
  const { outcomes, compileSeconds } = await runTools(folder, files);
  console.log(`${name} ${version}: ${files.length} files, compiled in ${compileSeconds.toFixed(1)} s`);
  console.table(
    outcomes.map(({ tool, findings, seconds }) => ({
      tool,
      'medium or above': atLeast('medium', findings).length,
      'minor or above': atLeast('minor', findings).length,
      'seconds after compiling': Number(seconds.toFixed(1)),
    })),
  );
}

const [checkout] = positionals;
if (checkout) await measureRecall(resolve(checkout));
else console.log('To measure recall too, give the path of a checkout of smartbugs/smartbugs-curated.');
await measureNoise();
