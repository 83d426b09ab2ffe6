import { cp, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { projectRoot } from '#lib/bundle/esbuild.ts';
import { addNativePackages, nativePackages } from '#lib/bundle/native.ts';

const X86_64 = 0x3e;

it("fetches Lambda's binaries on a machine where npm installed others", async () => {
  const scratch = await mkdtemp(join(tmpdir(), 'assay-'));
  onTestFinished(() => rm(scratch, { recursive: true }));
  for (const name of nativePackages)
    await cp(join(projectRoot, 'node_modules', name), join(scratch, 'installed', name), { recursive: true });

  await addNativePackages(join(scratch, 'lambda'), join(scratch, 'installed'));

  const files = await readdir(join(scratch, 'lambda'), { recursive: true });
  for (const name of [/typst.*\.node$/, /sharp-linux-x64.*\.node$/, /libvips-cpp\.so/]) {
    const binary = await readFile(
      join(
        scratch,
        'lambda',
        files.find((file) => name.test(file)),
      ),
    );
    expect([binary.toString('latin1', 1, 4), binary.readUInt16LE(18)]).toEqual(['ELF', X86_64]);
  }
});
