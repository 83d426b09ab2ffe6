import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isSideCode } from '#shared/domain/scope.ts';
import type { Compilation } from './compilation.ts';
import { directivesOf } from './directives.ts';
import { fetchCompiler, runSolc } from './solc.ts';
import { compilersFor } from './solc-releases.ts';

export interface CompileInput {
  root: string;
  files: string[];
  alsoAnalyse?: string[];
  env: Record<string, string>;
  log(line: string): void;
}

export async function compileSolidity({
  root,
  files,
  alsoAnalyse = [],
  log,
}: CompileInput): Promise<Compilation> {
  const all = files.filter((file) => file.endsWith('.sol'));
  const own = all.filter((file) => !isSideCode(file) || alsoAnalyse.includes(file));
  const groups = new Map<string, { targets: string[]; texts: Map<string, string> }>();
  for (const target of own.length > 0 ? own : all) {
    const texts = new Map([[target, '']]);
    const ranges: string[] = [];
    for (const name of texts.keys()) {
      const text = readFileSync(join(root, name), 'utf8')
        .replace(/^\uFEFF/, '')
        .replace(/\r\n?/g, '\n');
      texts.set(name, text);
      const { imports, pragmas } = directivesOf(text);
      ranges.push(...pragmas.flatMap(({ range }) => range ?? []));
      for (const { path } of imports) {
        const imported = posix.join(posix.dirname(name), path);
        if (all.includes(imported) && !texts.has(imported)) texts.set(imported, '');
      }
    }
    const [version = '0.4.26'] = compilersFor(ranges, []);
    const group = groups.get(version);
    groups.set(version, {
      targets: [...(group?.targets ?? []), target],
      texts: new Map([...(group?.texts ?? []), ...texts]),
    });
  }
  const compilation: Compilation = { units: [], warnings: [] };
  for (const [version, { targets, texts }] of groups) {
    const given = [...texts].map(([name, content]) => ({ name, content }));
    const { errors, sources } = await runSolc({ version, path: await fetchCompiler(version, log) }, given);
    compilation.warnings.push(
      ...errors.map((error) => ({ reason: error.formattedMessage ?? error.message })),
    );
    if (errors.length > 0) continue;
    const compiled = Object.entries(sources).map(([name, source]) => [
      name,
      { ...source, content: texts.get(name) ?? '' },
    ]);
    compilation.units.push({ solcVersion: version, targets, sources: Object.fromEntries(compiled) });
  }
  if (compilation.units.length === 0) throw new Error(`Nothing compiles: ${compilation.warnings[0]?.reason}`);
  return compilation;
}
