"""Parsing a stranger's source within limits of time and memory.

No size is small enough to be safe: tree-sitter spends seconds and 600 MB on 16 KB of `a<a<a<`, in
steps that no callback interrupts. A tree cannot leave its process, so a source is first parsed in
a limited process, and only if that ends well, again in this one.
"""

import marshal
import resource
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from tree_sitter import Language, Node, Parser

_MEMORY_BYTES = 384 * 2**20


def parse(data: bytes, grammar: str) -> Node:
    """Without limits."""
    parser = Parser(Language(import_module(f"tree_sitter_{grammar}").language()))
    return parser.parse(data).root_node


def parse_limited(files: Sequence[bytes], grammar: str, seconds: float = 0.5) -> list[Node] | None:
    """None if together they take too much. `seconds` are of processor time."""
    import subprocess  # the trial starts faster without it

    command = [sys.executable, "-P", __file__, grammar, str(seconds)]
    given, patience = marshal.dumps(list(files)), 30 + seconds
    try:
        subprocess.run(command, input=given, capture_output=True, check=True, timeout=patience)
    except (OSError, subprocess.SubprocessError):
        return None
    return [parse(data, grammar) for data in files]


def _trial(grammar: str, seconds: float) -> None:
    files = marshal.load(sys.stdin.buffer)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # tree-sitter crashes when refused memory
    with suppress(ValueError):  # the limit is lower already, or this is macOS
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    _trees = [parse(data, grammar) for data in files]  # all at once, as the caller will hold them


if __name__ == "__main__":
    _trial(sys.argv[1], float(sys.argv[2]))
