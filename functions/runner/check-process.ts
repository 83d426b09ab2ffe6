// Runs one check on one source. What it prints is the check's log.

import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { registry } from '#functions/checks/registry.ts';
import { memo } from '#functions/engines/memo.ts';
import type { Bytecode } from '#functions/engines/solidity/compile/artifact.ts';
import { compilationOf, type Reading } from '#functions/engines/solidity/compile/compilation.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { CheckOutput, CheckWarning } from '#shared/domain/tasks/check-result.ts';
import {
  CHECKPOINT_FILE,
  type CheckOrder,
  type CompilationReply,
  ERROR_FILE,
  ORDER_FILE,
  OUTPUT_FILE,
  type Product,
} from './check-protocol.ts';
import { withinScope } from './scope.ts';

const orphaned = () => process.exit(1);
process.on('disconnect', orphaned);

const inherited: CheckWarning[] = [];
let previous: Promise<unknown> = Promise.resolve();

/** Replies carry no name, so there is one question at a time. */
function askFor<Answer>(product: Product): Promise<Answer> {
  const answer = previous.then(async () => {
    process.send?.(product);
    const reply: CompilationReply = (await once(process, 'message'))[0];
    if ('error' in reply) throw new Error(reply.error);
    const made: Answer = JSON.parse(readFileSync(reply.path, 'utf8'));
    return made;
  });
  previous = answer.catch(() => undefined);
  return answer;
}

function inherit<Answer extends { warnings: CheckWarning[] }>(answer: Answer): Answer {
  inherited.push(...answer.warnings);
  return answer;
}

const reading = memo<void, [], Promise<Reading>>(() => askFor('compilation'));

/** The file appears whole, however suddenly this process ends. */
function handIn(file: string, output: CheckOutput): void {
  const warnings = [...inherited, ...(output.warnings ?? [])];
  const distinct = new Map(warnings.map((warning) => [JSON.stringify(warning), warning]));
  writeFileSync(`${file}.part`, JSON.stringify({ ...output, warnings: [...distinct.values()] }));
  renameSync(`${file}.part`, file);
}

try {
  const { checkId, skipped, ...input }: CheckOrder = JSON.parse(readFileSync(ORDER_FILE, 'utf8'));
  const check = await registry[checkId]();
  const compilation = async (partial?: 'with partial units') =>
    withinScope(compilationOf(await reading(), partial), skipped);
  async function bytecode(): Promise<Bytecode> {
    const made = await askFor<Bytecode>('bytecode');
    if (skipped.length === 0) return made;
    const kept = new Set((await compilation()).units.flatMap(({ targets }) => targets));
    return {
      ...made,
      artifacts: made.artifacts.map((each) => ({ ...each, isTarget: each.isTarget && kept.has(each.file) })),
    };
  }
  const output = await check({
    ...input,
    compilation: async (partial) => inherit(await compilation(partial)),
    bytecode: memo<void, [], Promise<Bytecode>>(() => bytecode().then(inherit)),
    checkpoint: (reached) => handIn(CHECKPOINT_FILE, reached),
    log: (line) => process.stdout.write(`${line}\n`),
  });
  handIn(OUTPUT_FILE, output);
} catch (error) {
  writeFileSync(ERROR_FILE, messageOf(error));
}
process.off('disconnect', orphaned);
