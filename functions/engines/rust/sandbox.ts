import { chmod } from 'node:fs/promises';
import { dirname } from 'node:path';
import { causeOf, runProgram } from '#functions/engines/toolchain/process.ts';

/** Where a client's build scripts and macros may run. */
export interface Sandbox {
  /** For the log. */
  description: string;
  /** The words that go before a command, to run it there. */
  prefix: string[];
  /** Makes the work folder, now filled, usable from there. */
  admit?(): Promise<void>;
}

/** What a compiler and a linker read. Home folders, Assay's data and the rest of /etc stay out of sight. */
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];

const bubblewrap = (work: string, sysroot: string): Sandbox => ({
  description: 'under bubblewrap, with no network',
  prefix: [
    ...['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...[...SYSTEM, sysroot].flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--bind', work, work, '--'],
  ],
});

/** Fargate allows no namespaces. Another user can't read the runner's environment, which holds the job's token. */
const asUser = (user: string, work: string, deadline: number): Sandbox => ({
  description: `as the user ${user}`,
  // The runner may not kill that user's processes, so they carry their own time limit.
  prefix: [
    'sudo',
    '-n',
    '-u',
    user,
    '--',
    'timeout',
    '-s',
    'KILL',
    `${Math.ceil((deadline - Date.now()) / 1000)}`,
  ],
  async admit() {
    if (dirname(work) === process.env.ASSAY_SCRATCH) await chmod(dirname(work), 0o711);
    await runProgram('chmod', ['-R', 'a+rwX', work], { name: 'chmod', timeLimitMs: 300_000 });
  },
});

/** Throws, saying what to do, when the client's code would run with the runner's own rights and nobody allowed it. */
export async function findSandbox(work: string, sysroot: string, deadline: number): Promise<Sandbox> {
  const { ASSAY_BUILD_USER, ASSAY_UNSANDBOXED_BUILDS } = process.env;
  const sandbox = ASSAY_BUILD_USER ? asUser(ASSAY_BUILD_USER, work, deadline) : bubblewrap(work, sysroot);
  const [command = '', ...args] = sandbox.prefix;
  try {
    await runProgram(command, [...args, 'true'], { name: command, timeLimitMs: 30_000 });
    return sandbox;
  } catch (error) {
    if (ASSAY_UNSANDBOXED_BUILDS === '1')
      return { description: 'with no sandbox, as ASSAY_UNSANDBOXED_BUILDS allows', prefix: [] };
    throw new Error(
      `Building a crate runs its build scripts and macros, and they can't be run ${sandbox.description} ` +
        `(${causeOf(error)}). On Linux, install bubblewrap ("apt install bubblewrap"). To run the client's code ` +
        'with all your rights instead, start Assay with ASSAY_UNSANDBOXED_BUILDS=1.',
    );
  }
}
