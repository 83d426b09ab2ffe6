import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';

// In a process of its own, since no folder is closed to root.
const build = `
  import { chmodSync, mkdirSync } from 'node:fs';
  import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
  if (process.getuid() === 0) process.setuid('nobody');
  const result = await withScratchFolder(async (folder) => {
    mkdirSync(folder + '/sealed/read-only/generated', { recursive: true });
    chmodSync(folder + '/sealed/read-only', 0o555);
    chmodSync(folder + '/sealed', 0);
    return folder;
  });
  process.stdout.write(result);
`;

it('removes what a build has locked, and keeps its result', () => {
  const args = ['--import', 'tsx', '--input-type=module', '--eval', build];
  const folder = execFileSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...process.env, ASSAY_SCRATCH: '/tmp' },
  });
  expect(folder).toMatch(/assay-\w+$/);
  expect(existsSync(folder)).toBe(false);
});
