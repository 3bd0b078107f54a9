"""Which precompiled headers a C++ source may be given.

One holds only headers that the source itself includes before anything else. Standard headers may
come in any order, so it declares nothing that the source would not have, and hides no mistake.
"""

import os
import re
from typing import NamedTuple

from judge.languages.layout import Layout

_ALL = "bits/stdc++.h"
_SOME = "judge-precompiled.h"
# Those that take long to parse.
_LARGE = """
    algorithm array bitset chrono cmath complex deque forward_list fstream functional iomanip
    iostream istream iterator list map memory numeric ostream queue random regex set sstream stack
    string tuple unordered_map unordered_set utility valarray vector
"""
_OF_C = "assert ctype errno fenv float inttypes limits math stdarg stddef stdint stdio stdlib"
_SMALL = re.compile(rf"c?({'|'.join(_OF_C.split())}|string|time)(\.h)?|limits|stdexcept|memory\.h")
# A comment with a backslash may run on into the next line.
_BLANKS = r"(?:\s|//[^\r\n\\]*+(?=[\r\n])|/\*(?:[^*\\]|\*(?!/))*+\*/)*+"
_LEADING_LINE = re.compile(
    rf"{_BLANKS}#[ \t]*+(?:include[ \t]*+(?:<([\w./+]++)>|\"([\w./+]++)\")"
    r"|define[ \t]++_CRT_SECURE_NO_WARNINGS(?:[ \t]++1)?)[ \t]*+(?=//|[\r\n])",
    re.ASCII,
)
_INCLUDES_ALL = re.compile(r"#\s*include\s*[<\"]bits/stdc\+\+\.h")


class Header(NamedTuple):
    name: str  # that the compiler looks for
    members: tuple[str, ...]
    pays_from: int  # compilations. Making it costs about two, and the smaller ones save less
    is_forced: bool = True  # or else the compiler takes it only where it comes first

    @property
    def text(self) -> bytes:
        """It also stands beside the compiled one, for where the compiler cannot use that."""
        lines = (f"#include_next <{each}>\n" for each in self.members)
        return "".join(["#pragma GCC system_header\n", *lines]).encode()

    def flags(self, folder: object) -> list[str]:
        return [f"-I{folder}", *(["-include", self.name] if self.is_forced else [])]


def headers_for(layout: Layout) -> list[Header]:
    """The most useful first."""
    if any(map(_may_hide_a_system_header, layout.files.keys() - layout.sources)):
        return []
    texts = [layout.files[name].decode("latin-1") for name in layout.sources]
    shared = set.intersection(*map(leading_includes, texts)) if texts else set()
    # The compiler checks the macros that come before it, but not the pragmas.
    before_all = [text[: found.start()] for text in texts if (found := _INCLUDES_ALL.search(text))]
    if _ALL in shared and any("include" in each for each in before_all):
        return [Header(_ALL, (_ALL,), 2)]
    if before_all and not any("pragma" in each.lower() for each in before_all):
        return [Header(_ALL, (_ALL,), 2, is_forced=False)]
    large = tuple(sorted(shared.intersection(_LARGE.split())))
    exact = [Header(_SOME, large, 4)] if large not in ((), ("iostream",)) else []
    return exact + [Header(_SOME, ("iostream",), 4)] * ("iostream" in large)


def leading_includes(text: str) -> set[str]:
    """The standard headers that come before anything that could change their meaning."""
    found, position = set(), 0
    while line := _LEADING_LINE.match(text, position):
        if name := line[1] or line[2]:
            if not (name == _ALL or name in _LARGE.split() or _SMALL.fullmatch(name)):
                break
            found.add(name)
        position = line.end()
    return found


def _may_hide_a_system_header(name: str) -> bool:
    """The program's own folder is searched before the system's."""
    return "/" in name or "." not in name or os.path.exists(f"/usr/include/{name}")
