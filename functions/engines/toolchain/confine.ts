/**
 * Confines a command where no namespace can be made, as on Fargate. Node can't make these system calls, so it is
 * Python, which the runner's image has for Slither. Its arguments are the settings as JSON, and then the command.
 *
 * - It runs as another user, who can't read the runner's files, or its environment with the job's token.
 * - A seccomp filter refuses sockets, and leaving the process group, so that nothing outlives the command.
 * - Where the kernel has Landlock, it can open no file outside the given folders, whatever that file's mode.
 */
export const CONFINE = `
import ctypes, json, os, platform, pwd, signal, struct, sys, time

settings, command = json.loads(sys.argv[1]), sys.argv[2:]
libc = ctypes.CDLL(None, use_errno=True)

def must(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result

def restrict_files():
    CREATE, ADD_RULE, RESTRICT = 444, 445, 446
    abi = libc.syscall(CREATE, None, ctypes.c_size_t(0), 1)
    # The first version forbids every move between folders, which compilers need.
    if abi < 2:
        return
    EVERYTHING, READ, FILE_ONLY, OWN_SIGNALS = (1 << (14 if abi == 2 else 15)) - 1, 0b1101, 0x4007, 2
    handled = struct.pack('QQQ', EVERYTHING, 0, OWN_SIGNALS if abi >= 6 else 0)
    rules = must(libc.syscall(CREATE, handled, ctypes.c_size_t(len(handled)), 0))
    for paths, rights in (settings['readable'], READ), (settings['writable'], EVERYTHING):
        for path in filter(os.path.exists, paths):
            allowed = rights if os.path.isdir(path) else rights & FILE_ONLY
            must(libc.syscall(ADD_RULE, rules, 1, struct.pack('=Qi', allowed, os.open(path, os.O_PATH)), 0))
    must(libc.syscall(RESTRICT, rules, 0))

def restrict_calls():
    # socket, connect, setsid, setpgid, ptrace, process_vm_readv, process_vm_writev and io_uring_setup
    architecture, refused = {
        'x86_64': (0xC000003E, [41, 42, 112, 109, 101, 310, 311, 425]),
        'aarch64': (0xC00000B7, [198, 203, 157, 154, 117, 270, 271, 425]),
    }[platform.machine()]
    LOAD, IF_EQUAL, IF_AT_LEAST, RETURN, REFUSE, ALLOW = 0x20, 0x15, 0x35, 0x06, 0x50001, 0x7FFF0000
    refuse = (RETURN, 0, 0, REFUSE)
    # Calls by another architecture's numbers, x32's included, would get past the list.
    steps = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, architecture), refuse]
    steps += [(LOAD, 0, 0, 0), (IF_AT_LEAST, 0, 1, 0x40000000), refuse]
    for number in refused:
        steps += [(IF_EQUAL, 0, 1, number), refuse]
    steps.append((RETURN, 0, 0, ALLOW))
    code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
    SET_SECCOMP, FILTER = 22, 2
    must(libc.prctl(SET_SECCOMP, FILTER, struct.pack('HP', len(steps), ctypes.addressof(code)), 0, 0))

user = pwd.getpwnam(settings['user'])
if os.getuid() == 0:
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
if os.getuid() in (0, settings['runnerUid']):
    sys.exit('ASSAY_BUILD_USER must be neither root nor the user whom Assay runs as')

# The runner may be unable to end another user's processes, or end only the first of them. So a watcher, in a
# group of its own, ends the rest when the command is over, its time is up, or whatever started it has gone.
starter, first = os.getppid(), os.getpid()
watcher = os.fork()
if watcher:
    while os.getppid() == starter:
        over, status = os.waitpid(watcher, os.WNOHANG)
        if over:
            sys.exit(os.waitstatus_to_exitcode(status))
        time.sleep(0.02)
    sys.exit(1)

os.setpgid(0, 0)
child = os.fork()
if child == 0:
    os.setpgid(0, 0)
    NO_NEW_PRIVILEGES = 38
    must(libc.prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0))
    restrict_files()
    restrict_calls()
    os.execvp(command[0], command)

ended = None
while not ended and time.time() < settings['deadline'] and os.getppid() == first:
    time.sleep(0.02)
    ended = os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT)
os.killpg(child, signal.SIGKILL)
sys.exit(ended.si_status if ended and ended.si_code == os.CLD_EXITED else 137)
`;
