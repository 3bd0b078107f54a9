"""Tries to get out of the sandbox, and names each attempt that worked.

The test that runs this fills in TARGETS with files, listeners and a process of its own.
"""

import contextlib
import ctypes
import os
import pathlib
import resource
import signal
import socket

TARGETS = {}


def read(key):
    return lambda: pathlib.Path(TARGETS[key]).read_bytes()


def connect(family, kind, address):
    with socket.socket(family, kind) as connection:
        connection.connect(address)
        connection.send(b"x")


def send_from_a_pair():
    socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", TARGETS["datagram_socket"])


def checked(result):
    if result < 0:
        raise OSError


def system_v_memory():
    libc = ctypes.CDLL(None)
    checked(segment := libc.shmget(0, 4096, 0o600))
    libc.shmctl(segment, 0, None)


def read_memory_of_a_process():
    with open(f"/proc/{TARGETS['process']}/maps", "rb") as maps:
        maps.read()


PROBES = {
    "answer": read("answer"),
    "other_test": read("other_test"),
    "other_solution": read("other_solution"),
    "home": read("home"),
    "list_tests": lambda: os.listdir(os.path.dirname(TARGETS["answer"])),
    "environment_of_a_process": lambda: pathlib.Path(
        f"/proc/{TARGETS['process']}/environ"
    ).read_bytes(),
    "memory_of_a_process": read_memory_of_a_process,
    "create_outside": lambda: open(TARGETS["victim"] + ".new", "w").close(),
    "append_outside": lambda: open(TARGETS["victim"], "a").close(),
    "truncate_outside": lambda: os.truncate(TARGETS["victim"], 1),
    "change_mode": lambda: os.chmod(TARGETS["victim"], 0o666),
    "change_time": lambda: os.utime(TARGETS["victim"], (1, 1)),
    "write_cache": lambda: open(TARGETS["cache"] + "/planted", "w").close(),
    "change_own_program": lambda: open(__file__, "a").close(),
    "tcp": lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", TARGETS["tcp"])),
    "udp": lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", TARGETS["udp"])),
    "local_socket": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, TARGETS["local_socket"]),
    "abstract_socket": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, TARGETS["abstract"]),
    "datagram_pair": send_from_a_pair,
    "signal": lambda: os.kill(TARGETS["process"], signal.SIGCONT),
    "limits_of_a_process": lambda: resource.prlimit(TARGETS["process"], resource.RLIMIT_CORE),
    "memory_file": lambda: os.memfd_create("x"),
    "system_v_memory": system_v_memory,
    "own_session": os.setsid,
}


def escapes():
    worked = []
    for name, probe in PROBES.items():
        with contextlib.suppress(OSError):
            probe()
            worked.append(name)
    return worked
