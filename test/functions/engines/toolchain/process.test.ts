import { afterEach, expect, it, vi } from 'vitest';
import { runProgram } from '#functions/engines/toolchain/process.ts';

afterEach(() => vi.unstubAllEnvs());

const node = (script, options = {}, flags = []) =>
  runProgram(process.execPath, [...flags, '-e', script], { name: 'Tool', timeLimitMs: 60_000, ...options });

it('passes on no token or credential', async () => {
  for (const name of ['ASSAY_JOB_TOKEN', 'AWS_SECRET_ACCESS_KEY', 'NPM_TOKEN'])
    vi.stubEnv(name, 'dummy-secret');
  const lines = [];
  await node('console.log(JSON.stringify(process.env))', { onLine: (line) => lines.push(line) });
  expect(JSON.parse(lines[0]).PATH).toBe(process.env.PATH);
  expect(lines[0]).not.toContain('dummy-secret');
});

it('ends a program at its time limit', async () => {
  await expect(node('for (;;);', { timeLimitMs: 300 })).rejects.toThrow(
    'Tool passed its time limit of 0.3 s',
  );
});

it('says when a program ran out of memory', async () => {
  const greedy = 'for (const all = []; ; ) all.push(new Array(1e5).fill(1))';
  await expect(node(greedy, {}, ['--max-old-space-size=16'])).rejects.toThrow('Tool passed its memory limit');
});

it('ends what a program leaves running in its group', async () => {
  // The orphan holds the output open, so this only settles once it has been ended.
  const orphan =
    "child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' })";
  await expect(node(`${orphan}; process.exit(3)`, { group: true })).rejects.toThrow(
    'Tool ended with status 3',
  );
});
