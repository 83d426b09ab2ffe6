import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { projectRoot } from '#lib/bundle/esbuild.ts';
import { addTypst, TYPST } from '#lib/bundle/typst.ts';

const X86_64 = 0x3e;

it("fetches Lambda's binary on a machine where npm installed another", async () => {
  const scratch = await mkdtemp(join(tmpdir(), 'assay-'));
  onTestFinished(() => rm(scratch, { recursive: true }));
  await cp(join(projectRoot, 'node_modules', TYPST), join(scratch, 'installed', TYPST), { recursive: true });

  await addTypst(join(scratch, 'lambda'), join(scratch, 'installed'));

  const binary = await readFile(
    join(
      scratch,
      'lambda/node_modules',
      `${TYPST}-linux-x64-gnu`,
      'typst-ts-node-compiler.linux-x64-gnu.node',
    ),
  );
  expect([binary.toString('latin1', 1, 4), binary.readUInt16LE(18)]).toEqual(['ELF', X86_64]);
});
