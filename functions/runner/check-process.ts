// Runs one check on one source. What it prints is the check's log.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { registry } from '#functions/checks/registry.ts';
import type { Compilation } from '#functions/checks/solidity/compilation.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import {
  type CheckOrder,
  type CompilationReply,
  ERROR_FILE,
  ORDER_FILE,
  OUTPUT_FILE,
} from './check-protocol.ts';

const orphaned = () => process.exit(1);
process.on('disconnect', orphaned);

async function askForCompilation(): Promise<Compilation> {
  process.send?.('compilation');
  const reply: CompilationReply = (await once(process, 'message'))[0];
  if ('error' in reply) throw new Error(reply.error);
  return JSON.parse(readFileSync(reply.path, 'utf8'));
}

try {
  const { checkId, ...input }: CheckOrder = JSON.parse(readFileSync(ORDER_FILE, 'utf8'));
  const check = await registry[checkId]();
  let compilation: Promise<Compilation> | undefined;
  const output = await check({
    ...input,
    compilation: () => {
      compilation ??= askForCompilation();
      return compilation;
    },
    log: (line) => process.stdout.write(`${line}\n`),
  });
  const warnings = [...((await compilation)?.warnings ?? []), ...(output.warnings ?? [])];
  const distinct = new Map(warnings.map((warning) => [JSON.stringify(warning), warning]));
  writeFileSync(OUTPUT_FILE, JSON.stringify({ ...output, warnings: [...distinct.values()] }));
} catch (error) {
  writeFileSync(ERROR_FILE, messageOf(error));
}
process.off('disconnect', orphaned);
