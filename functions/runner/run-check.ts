import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { runProgram } from '#functions/checks/toolchain/process.ts';
import { withScratchFolder } from '#functions/checks/toolchain/scratch.ts';
import { programArguments } from '#functions/programs.ts';
import { languageOf } from '#functions/sources/languages.ts';
import { type CheckId, checks } from '#shared/catalogue/checks.ts';
import { CheckOutput } from '#shared/domain/check-result.ts';
import { countOf } from '#shared/domain/format.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import {
  type CheckOrder,
  type CompilationReply,
  ERROR_FILE,
  ORDER_FILE,
  OUTPUT_FILE,
} from './check-protocol.ts';
import type { Log, Workspace } from './workspace.ts';

const TIME_LIMIT_MS = 30 * 60_000;
const MEMORY_LIMIT = '--max-old-space-size=3072';

interface CheckRequest {
  checkId: CheckId;
  env: Record<string, string>;
  log: Log;
}

function runInProcess({ checkId, env, log }: CheckRequest, workspace: Workspace): Promise<CheckOutput> {
  return withScratchFolder(async (folder) => {
    const order: CheckOrder = { checkId, env, root: workspace.root, files: workspace.files };
    await writeFile(join(folder, ORDER_FILE), JSON.stringify(order));
    await runProgram(process.execPath, [MEMORY_LIMIT, ...programArguments('check')], {
      name: `The ${checkId} check`,
      timeLimitMs: TIME_LIMIT_MS,
      cwd: folder,
      group: true,
      onLine: log,
      async onMessage(child) {
        const reply: CompilationReply = await workspace.compilation(env, log).then(
          (path) => ({ path }),
          (error) => ({ error: messageOf(error) }),
        );
        // A check that has died meanwhile is reported by its exit.
        child.send(reply, () => undefined);
      },
    });
    if (existsSync(join(folder, ERROR_FILE)))
      throw new Error(await readFile(join(folder, ERROR_FILE), 'utf8'));
    const output = CheckOutput.safeParse(JSON.parse(await readFile(join(folder, OUTPUT_FILE), 'utf8')));
    if (!output.success)
      throw new Error(`The ${checkId} check gave a malformed result: ${z.prettifyError(output.error)}`);
    return output.data;
  });
}

const withNames = ({ findings, cloc, warnings }: CheckOutput, { nameOf }: Workspace): CheckOutput => ({
  findings: findings.map((finding) => ({
    ...finding,
    locations: finding.locations.map((location) => ({ ...location, file: nameOf(location.file) })),
  })),
  cloc: cloc?.map((count) => ({ ...count, file: nameOf(count.file) })),
  warnings: warnings?.map(({ file, reason }) => ({ file: file && nameOf(file), reason })),
});

function merged(outputs: CheckOutput[]): CheckOutput {
  // Two sources may hold the same code at the same path, and their findings must stay apart.
  const seen = new Map<string, number>();
  const findings = outputs
    .flatMap((output) => output.findings)
    .map((finding) => {
      const repeats = seen.get(finding.fingerprint) ?? 0;
      seen.set(finding.fingerprint, repeats + 1);
      return repeats === 0 ? finding : { ...finding, fingerprint: `${finding.fingerprint}-${repeats}` };
    });
  return {
    findings,
    ...(outputs.some(({ cloc }) => cloc) && { cloc: outputs.flatMap(({ cloc }) => cloc ?? []) }),
    warnings: outputs.flatMap(({ warnings }) => warnings ?? []),
  };
}

/**
 * Runs a check on each source that has its language, in a process of its own. A source on which it fails
 * becomes a warning; when it fails on all, this throws and says why.
 */
export async function runCheck(request: CheckRequest, workspaces: Workspace[]): Promise<CheckOutput> {
  const { checkId, log } = request;
  const { languages, outputs: kinds } = checks[checkId];
  const suitable = workspaces.filter(({ files }) =>
    files.some((file) => languages?.includes(languageOf(file) ?? '') ?? true),
  );
  if (suitable.length === 0)
    throw new Error(`There is no ${languages ? `${languages.join(' or ')} ` : ''}file to analyse`);

  const outputs: CheckOutput[] = [];
  const failures: { file: string; reason: string }[] = [];
  for (const workspace of suitable) {
    try {
      outputs.push(withNames(await runInProcess(request, workspace), workspace));
    } catch (error) {
      failures.push({ file: workspace.nameOf(''), reason: messageOf(error) });
    }
  }
  if (outputs.length === 0) throw new Error([...new Set(failures.map(({ reason }) => reason))].join('\n'));
  const output = merged([...outputs, { findings: [], warnings: failures }]);
  if (kinds.includes('findings')) log(`Finished with ${countOf(output.findings.length, 'finding')}`);
  return output;
}
