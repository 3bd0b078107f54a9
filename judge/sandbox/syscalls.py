"""The system-call filter. A call that is not listed fails as if the kernel did not have it."""

import errno
import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from judge.model import msg, text_of
from judge.sandbox.inside import HANDOVER_DESCRIPTOR
from judge.sandbox.streams import Stream
from judge.sandbox.types import Level, SandboxError
from judge.storage.cache import FileCache, digest_of

_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    copy_file_range close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync fadvise64
    ftruncate creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink
    unlinkat rename renameat renameat2 link linkat symlink symlinkat
    brk munmap mremap mprotect madvise msync mincore membarrier
    execve execveat exit exit_group wait4 waitid arch_prctl set_tid_address set_robust_list rseq
    futex sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min getcpu getpriority getrlimit setrlimit getrusage times sysinfo uname
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid
    getresgid getgroups getrandom
    rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause
    restart_syscall alarm setitimer getitimer timer_create timer_settime timer_gettime
    timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime
    time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 recvfrom recvmsg sendto shutdown getsockname getpeername
    getsockopt
"""
_REFUSED = """
    socket connect bind listen accept accept4 ptrace process_vm_readv process_vm_writev
    truncate mknod mknodat mount unshare setns setsid setpgid chown fchown lchown fchownat
"""
_CHANGING_METADATA = "chmod fchmod fchmodat utime utimes utimensat futimesat"
SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
FORKING = ("clone", "fork", "vfork")

_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000
_MAP_SHARED_ANONYMOUS = 0x21
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET = 1, 1, 5
# Duplicating, flags and locks; not the commands that aim a signal or enlarge a pipe.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030, 1032, 1034)
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_IOCTL_REQUESTS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Thread names; the SVE vector length, which JVMs on ARM get and set; names for anonymous memory.
_PRCTL_OPTIONS = (15, 16, 50, 51, 0x53564D41)
# These never arrive during a referred call: faults; SIGINT, as a jail has no terminal; libc's own.
_UNREFERRED_SIGNALS = (
    *(signal.SIGILL, signal.SIGTRAP, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGSEGV),
    *(signal.SIGSYS, signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, 32, 33),
)
# Every part of a compiler handles these, and none is ever sent one.
_UNREFERRED_IN_BUILDS = (signal.SIGHUP, signal.SIGQUIT, signal.SIGALRM, signal.SIGTERM)


class Filter(msgspec.Struct, frozen=True):
    notifying_filter: bytes  # refers some calls to the judge: see seccomp_notify.py
    plain_filter: bytes  # for where there can be no listener
    numbers: dict[str, int]


def filter_for(level: Level, for_building: bool, cache: FileCache) -> Filter:
    """Cached, since loading libseccomp takes longer than judging a small problem."""
    variant = f"{level} {for_building} {os.uname().machine} {os.uname().release}"
    key = digest_of(Path(__file__).read_bytes(), variant.encode())
    if stored := cache.get(key):
        return msgspec.msgpack.decode(stored, type=Filter)
    try:
        import pyseccomp as seccomp
    except (ImportError, OSError, RuntimeError) as error:
        message = msg("libseccomp is missing ({0}): install libseccomp2", text_of(error))
        raise SandboxError(message) from error
    names = (*SIGNALLING, *FORKING, "mmap", "rt_sigaction", "seccomp", "pivot_root")
    notifying = b""
    with suppress(OSError):  # libseccomp refuses the rules if it or the kernel is too old for them
        notifying = _compile(seccomp, level, for_building, can_ask=True)
    built = Filter(
        notifying_filter=notifying,
        plain_filter=_compile(seccomp, level, for_building, can_ask=False),
        numbers={name: seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) for name in names},
    )
    cache.put(key, msgspec.msgpack.encode(built))
    return built


def _compile(seccomp: Any, level: Level, for_building: bool, can_ask: bool) -> bytes:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    allow, refuse = seccomp.ALLOW, seccomp.ERRNO(errno.EPERM)
    ask_or_allow = seccomp.NOTIFY if can_ask else allow
    ask_or_refuse = seccomp.NOTIFY if can_ask else refuse

    def add(action: int, names: str, *conditions: Any) -> None:
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(action, name, *conditions)

    def equal(index: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.EQ, value)

    def masked(index: int, mask: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    add(allow, _ALLOWED)
    add(refuse, _REFUSED)
    add(allow if level is Level.NAMESPACES else ask_or_refuse, " ".join(SIGNALLING))
    if not for_building:
        add(refuse, _CHANGING_METADATA)
    else:
        # Landlock does not guard modes, yet `chmod +x` must not fail a build: it does nothing.
        add(allow if level is Level.NAMESPACES else seccomp.ERRNO(0), _CHANGING_METADATA)

    add(ask_or_allow, "fork vfork")
    add(ask_or_allow, "clone", masked(0, _CLONE_NAMESPACES | _CLONE_THREAD, 0))
    add(allow, "clone", masked(0, _CLONE_NAMESPACES | _CLONE_THREAD, _CLONE_THREAD))

    add(ask_or_refuse, "mmap", masked(3, _MAP_SHARED_ANONYMOUS, _MAP_SHARED_ANONYMOUS))
    for flags in (0x00, 0x01, 0x20):
        add(allow, "mmap", masked(3, _MAP_SHARED_ANONYMOUS, flags))

    # Listed one by one: "not SIGCHLD" would pass SIGCHLD with junk in the unread upper half.
    for number in range(1, 65):
        if number in _UNREFERRED_SIGNALS or (for_building and number in _UNREFERRED_IN_BUILDS):
            add(allow, "rt_sigaction", equal(0, number))
        else:
            add(allow, "rt_sigaction", equal(0, number), equal(1, 0))
            add(ask_or_allow, "rt_sigaction", equal(0, number), seccomp.Arg(1, seccomp.NE, 0))

    # Before its third version, Landlock lets a file be emptied by opening it for reading.
    for name, index in (("open", 1), ("openat", 2)):
        add(allow, name, masked(index, os.O_TRUNC, 0))
        for access in (os.O_WRONLY, os.O_RDWR):
            add(allow, name, masked(index, os.O_ACCMODE, access))

    # A pair of datagram sockets could still send to an address.
    for kind in (_SOCK_STREAM, _SOCK_SEQPACKET):
        add(allow, "socketpair", equal(0, _AF_UNIX), masked(1, 0xF, kind))
    # The supervisor hands over the listener on this descriptor, which no program can ever have.
    add(allow, "sendmsg", equal(0, HANDOVER_DESCRIPTOR))

    add(allow, "prlimit64", equal(0, 0))
    add(allow, "fallocate", equal(1, 0))  # the other modes get round the limit on file size
    for command in _FCNTL_COMMANDS:
        add(allow, "fcntl", equal(1, command))
    for request in _IOCTL_REQUESTS:
        add(allow, "ioctl", equal(1, request))
    for option in _PRCTL_OPTIONS:
        add(allow, "prctl", equal(0, option))

    with Stream() as stream, open(stream.descriptor, "wb", closefd=False) as file:
        rules.export_bpf(file)
        return stream.read(stream.size())
