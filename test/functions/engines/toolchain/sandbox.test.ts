import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { TimeLimitReached } from '#functions/engines/toolchain/process.ts';
import { openSandbox } from '#functions/engines/toolchain/sandbox.ts';
import { canaries, SECRET } from '#test/support/canaries.ts';
import { folderOf } from '#test/support/source-folder.ts';

afterEach(() => vi.unstubAllEnvs());

const open = (work, deadline = Date.now() + 60_000, quota = undefined) =>
  openSandbox({ work, tools: [], deadline, quota, log() {} });

async function printedBy(script, work = folderOf()) {
  const lines = [];
  await (await open(work)).run(['bash', '-c', script], {
    name: 'bash',
    onOutput: (line) => lines.push(line),
  });
  return lines;
}

const probes = ({ secret, mark, port }) => `
  grep -qs ${SECRET} ${secret} && echo read
  touch ${mark} 2>/dev/null && echo wrote
  (exec 3<>/dev/tcp/127.0.0.1/${port}) 2>/dev/null && echo connected
  grep -qs ${SECRET} /proc/self/environ /proc/$PPID/environ && echo variable
  touch own && echo worked`;

/** Whether a process that was started with this argument is still there. */
const isRunning = (argument) =>
  readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes(argument);
    } catch {
      return false;
    }
  });

describe.runIf(process.platform === 'linux')('on Linux', () => {
  it('has probes that reach every canary when nothing confines them', async () => {
    const { stdout } = await promisify(execFile)('bash', ['-c', probes(await canaries())], {
      cwd: folderOf(),
    });
    expect(stdout.trim().split('\n')).toEqual(['read', 'wrote', 'connected', 'variable', 'worked']);
  });

  // Only root can become another user without a rule for sudo.
  const canChangeUser = process.getuid?.() === 0 && existsSync('/usr/bin/python3');
  describe.each([
    ['under bubblewrap', ''],
    ...(canChangeUser ? [['as another user, as on Fargate', 'nobody']] : []),
  ])('%s', (_, user) => {
    it("keeps a program from the host's files, variables and network, and lets it work in its folder", async () => {
      const [host, work] = [await canaries(), folderOf()];
      vi.stubEnv('ASSAY_BUILD_USER', user);
      expect(await printedBy(probes(host), work)).toEqual(['worked']);
      expect(host.touched()).toEqual({ connections: 0, marked: false });
      expect(existsSync(join(work, 'own'))).toBe(true);
    });

    it('limits memory', async () => {
      vi.stubEnv('ASSAY_BUILD_USER', user);
      expect(await printedBy('ulimit -d; ulimit -d unlimited 2>/dev/null || echo fixed')).toEqual([
        String(4 * 1024 ** 2),
        'fixed',
      ]);
    });

    it.each([
      ['20 processes', 'for n in {1..30}; do sleep $0 & done; wait'],
      ['1 MB of files', 'for n in {1..30}; do head -c 100000 /dev/urandom > $n; done; sleep $0'],
    ])('ends a program that passes %s', async (limit, script) => {
      vi.stubEnv('ASSAY_BUILD_USER', user);
      const quota = { processes: 20, diskBytes: 1024 ** 2 };
      const sandbox = await open(folderOf(), Date.now() + 60_000, quota);
      const seconds = `500.${process.pid}`;
      await expect(sandbox.run(['bash', '-c', script, seconds], { name: 'bash' })).rejects.toThrow(
        `bash passed its limit of ${limit}`,
      );
      await expect.poll(() => isRunning(seconds), { timeout: 20_000 }).toBe(false);
    });

    it('ends a program at its deadline, and whatever it started', async () => {
      vi.stubEnv('ASSAY_BUILD_USER', user);
      const sandbox = await open(folderOf(), Date.now() + 1500);
      const seconds = `600.${process.pid}`;
      const script = `setsid sleep ${seconds} & sleep ${seconds} & wait`;
      await expect(sandbox.run(['bash', '-c', script], { name: 'bash' })).rejects.toThrow(TimeLimitReached);
      await expect.poll(() => isRunning(seconds), { timeout: 20_000 }).toBe(false);
    });
  });

  it('says what to install where there is no sandbox, and runs nothing', async () => {
    vi.stubEnv('PATH', folderOf());
    await expect(open(folderOf())).rejects.toThrow(/only in a sandbox.*apt install bubblewrap/);
  });
});
