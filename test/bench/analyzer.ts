import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { registry } from '#functions/checks/registry.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import type { Compilation } from '#functions/engines/solidity/compile/compilation.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { priorityOf, type Severity } from '#shared/domain/findings/severity.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { readLabels, score } from './smartbugs.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { slither: { type: 'boolean' } },
});
type Tool = 'solidity-rs' | 'slither';
const tools: Tool[] = values.slither ? ['solidity-rs', 'slither'] : ['solidity-rs'];
const log = () => {};

const atLeast = (severity: Severity, findings: ToolFinding[]) =>
  findings.filter((finding) => priorityOf(finding.severity) <= priorityOf(severity));

async function timed<T>(work: () => Promise<T>) {
  const start = performance.now();
  return { result: await work(), seconds: Math.round((performance.now() - start) / 100) / 10 };
}

const compileAll = (root: string, files: string[]) =>
  compileSolidity({ root, files, alsoAnalyse: files, env: {}, log });

/** A tool that fails has found nothing, and its failure is shown. */
async function runTool(tool: Tool, root: string, compilation: Compilation) {
  const files = compilation.units.flatMap(({ targets }) => targets);
  const check = await registry[tool]();
  try {
    return (
      await check({
        root,
        files,
        env: {},
        log,
        checkpoint() {},
        compilation: async () => compilation,
        bytecode: () => compileBytecode(compilation, root, log),
      })
    ).findings;
  } catch (error) {
    console.error(`${tool} failed on ${files[0]}: ${messageOf(error)}`);
    return [];
  }
}

/** The corpus's files import nothing and reuse each other's names, so each is analysed alone. */
const aloneIn = ({ units }: Compilation, path: string): Compilation => ({
  units: units
    .filter(({ targets }) => targets.includes(path))
    .map(({ solcVersion, sources }) => ({
      solcVersion,
      sources: { [path]: sources[path] },
      targets: [path],
    })),
  warnings: [],
});

async function measureRecall(checkout: string) {
  const corpus = readLabels(checkout);
  const compilation = await compileAll(
    checkout,
    corpus.map(({ path }) => path),
  );
  const scores = [];
  for (const file of corpus)
    for (const tool of tools) {
      const findings = await runTool(tool, checkout, aloneIn(compilation, file.path));
      // Slither is given the benefit of its informational results.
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
  const compiled = await timed(() => compileAll(folder, files));
  const table = [];
  for (const tool of tools) {
    const { result, seconds } = await timed(() => runTool(tool, folder, compiled.result));
    table.push({
      tool,
      'medium or above': atLeast('medium', result).length,
      'minor or above': atLeast('minor', result).length,
      seconds,
    });
  }
  console.log(`${name} ${version}, after ${compiled.seconds} s of compiling`);
  console.table(table);
}

const [checkout] = positionals;
if (checkout) await measureRecall(resolve(checkout));
else console.log('To measure recall too, give the path of a checkout of smartbugs/smartbugs-curated.');
await measureNoise();
