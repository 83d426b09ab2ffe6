import { chmod, mkdir } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { memo } from '#functions/engines/memo.ts';
import { setUpBubblewrap } from './bubblewrap.ts';
import { CONFINE } from './confine.ts';
import { causeOf, type RunOptions, runProgram } from './process.ts';
import { excessOf, type Quota } from './quota.ts';

export interface SandboxRequest {
  /**
   * The one folder that can be written. Fill it before the first command: after that it may hold links that
   * lead anywhere, so write nothing there, and read it only as a `Tree`.
   */
  work: string;
  /** The tools to show, besides the system's programs. */
  tools: string[];
  /** When everything in it is ended, in epoch milliseconds. */
  deadline: number;
  quota?: Quota;
  log(line: string): void;
}

/** Where a client's code may run: with no network, no file or variable of the host, and limited time, memory and room. */
export interface Sandbox {
  /** For the log. */
  description: string;
  /** `env` is all that the command gets, besides `PATH`, `HOME` and `TMPDIR`. `cwd` is the work folder by default. */
  run(
    command: string[],
    options: Pick<RunOptions, 'name' | 'cwd' | 'env' | 'onLine' | 'onOutput'>,
  ): Promise<void>;
}

export const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'].join(delimiter);

/** What programs need to start, and a linker to link. Home folders, /usr/local and the rest of /etc stay out of sight. */
const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib64'].flatMap((folder) => [`/usr/${folder}`, `/${folder}`]),
  ...['/usr/include', '/usr/libexec', '/usr/share', '/etc/alternatives', '/etc/ld.so.cache'],
];
/** For each process, and for each file that it writes. The last counts threads, and stops a flood between two looks at the quota. */
const LIMITS = [`--data=${4 * 1024 ** 3}`, `--fsize=${2 * 1024 ** 3}`, '--core=0', '--nproc=4096'];
const QUOTA: Quota = { processes: 512, diskBytes: 16 * 1024 ** 3 };

/** The words that go before a command, to run it in a folder of the sandbox. */
type Entrance = (cwd: string) => string[];

const underBubblewrap =
  (bwrap: string, { work, tools }: SandboxRequest): Entrance =>
  (cwd) => [
    // Its own environment can be read from inside, as that of the first process.
    ...['env', '-i', bwrap, '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--proc', '/proc', '--dev', '/dev'],
    ...[...SYSTEM, ...tools].flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--bind', work, work, '--chdir', cwd],
    // These two are held in memory. And root needs no capability to change the kernel's settings under /proc.
    ...['/', '/dev', '/proc'].flatMap((path) => ['--remount-ro', path]),
    '--',
  ];

function asUser(user: string, { work, tools, deadline }: SandboxRequest): Entrance {
  const runnerUid = process.getuid?.();
  const settings = {
    user,
    runnerUid,
    deadline: deadline / 1000 + 1,
    readable: [...SYSTEM, ...tools, '/proc', '/sys/fs/cgroup', '/dev/urandom', '/etc/ssl/openssl.cnf'],
    writable: [work, '/dev/null'],
  };
  return () => [
    ...(runnerUid === 0 ? [] : ['sudo', '-n', '-u', user, '--']),
    ...['env', '-i', `PATH=${SYSTEM_PATH}`, 'python3', '-I', '-c', CONFINE, JSON.stringify(settings)],
  ];
}

/** Lets the other user into the work folder. The check's own folder around it can be passed, but not listed. */
async function admit(work: string): Promise<void> {
  if (dirname(work) === process.env.ASSAY_SCRATCH) await chmod(dirname(work), 0o711);
  await runProgram('chmod', ['-R', 'a+rwX', work], { name: 'chmod', timeLimitMs: 300_000 });
}

async function entranceTo(request: SandboxRequest, user?: string): Promise<Entrance> {
  if (process.platform !== 'linux')
    throw new Error(
      "A client's code runs only in a sandbox, which needs Linux. Run Assay in a Linux virtual machine, or in WSL 2.",
    );
  try {
    const entrance = user
      ? asUser(user, request)
      : underBubblewrap(await setUpBubblewrap(request.log), request);
    const [command = '', ...args] = [...entrance('/'), '/bin/true'];
    await runProgram(command, args, { name: 'The sandbox', timeLimitMs: 30_000 });
    return entrance;
  } catch (error) {
    const remedy = user
      ? `Install python3 and sudo, and let Assay's user run commands as ${user}.`
      : 'Install bubblewrap ("apt install bubblewrap") and allow it user namespaces. In a container, which has none, ' +
        'name a second user in ASSAY_BUILD_USER.';
    throw new Error(
      `A client's code runs only in a sandbox, and none could be made (${causeOf(error)}). ${remedy}`,
    );
  }
}

/** Throws, saying what to install, where no sandbox can be had. */
export async function openSandbox(request: SandboxRequest): Promise<Sandbox> {
  const { work, deadline, quota = QUOTA } = request;
  const user = process.env.ASSAY_BUILD_USER;
  const entrance = await entranceTo(request, user);
  const temporary = join(work, 'tmp');
  await mkdir(temporary);
  const admitted = memo<void, [], Promise<void>>(() => admit(work));
  return {
    description: `${user ? `as the user ${user}` : 'under bubblewrap'}, with no network`,
    async run(command, { env, cwd = work, ...options }) {
      if (user) await admitted();
      const variables = Object.entries({ PATH: SYSTEM_PATH, HOME: work, TMPDIR: temporary, ...env });
      const [program = '', ...args] = [
        ...entrance(cwd),
        ...['/usr/bin/env', '-i', ...variables.map((pair) => pair.join('='))],
        // With no umask, the runner can remove what another user's build leaves.
        ...['prlimit', ...LIMITS, 'sh', '-c', 'umask 0; exec "$@"', 'sh', ...command],
      ];
      const ending = new AbortController();
      async function watch(pid: number) {
        const excess = await excessOf(pid, work, quota, ending.signal);
        if (excess) ending.abort(new Error(`${options.name} passed its limit of ${excess}`));
      }
      await runProgram(program, args, {
        ...options,
        cwd,
        timeLimitMs: Math.max(deadline - Date.now(), 1000),
        signal: ending.signal,
        onStart: (pid) => void watch(pid).catch((error: unknown) => ending.abort(error)),
      }).finally(() => ending.abort());
    },
  };
}
