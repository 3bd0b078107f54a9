"""Expands the commands and environments that a LaTeX statement defines."""

import re
from collections.abc import Mapping

from msgspec import Struct

_COMMAND = re.compile(r"\\(?:(begin|end)\s*\{([\w*]+)\}|([A-Za-z@]+|.))", re.DOTALL)
_TOKEN = re.compile(r"\s*(\\[A-Za-z@]+|\\.|[^\s}])", re.DOTALL)
_OPTION = re.compile(r"\s*\[((?:\{[^{}]*\}|[^][{}])*+)\]")
_PARAMETERS = re.compile(r"(?:\s*#\d)*\s*=?")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_DEFINING = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"}
_DEFINING |= {"newenvironment", "renewenvironment", "DeclareMathOperator", "def", "gdef", "let"}
# In characters read and written. A few definitions can expand to gigabytes.
_MAX_WORK = 1_000_000
_MAX_DEPTH = 30


class TooComplexError(Exception):
    pass


class Macro(Struct, frozen=True):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, if that is optional


class Expander:
    """An environment `x` is kept as the two macros `begin:x` and `end:x`."""

    def __init__(self, macros: Mapping[str, Macro]):
        self._macros = dict(macros)
        self._work = 0

    def expand(self, text: str, active: tuple[str, ...] = ()) -> str:
        """A macro is left as it is inside its own expansion."""
        self._spend(len(text) + 10)
        parts, position = [], 0
        while found := _COMMAND.search(text, position):
            parts.append(text[position : found.start()])
            name, position = found[3] or f"{found[1]}:{found[2]}", found.end()
            if name in _DEFINING:
                position = self._define(name, text, position + text.startswith("*", position))
            elif name in self._macros and name not in active and len(active) < _MAX_DEPTH:
                body, position = self._call(self._macros[name], text, position, active)
                parts.append(self.expand(body, (*active, name)))
            else:
                parts.append(found[0])
        return _joined([*parts, text[position:]])

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MAX_WORK:
            raise TooComplexError

    def _call(self, macro: Macro, text: str, at: int, active: tuple[str, ...]) -> tuple[str, int]:
        values = []
        if macro.default is not None:
            option, at = _option(text, at)
            values.append(macro.default if option is None else option)
        while len(values) < macro.arguments:
            value, at = self._argument(text, at)
            values.append(value)
        given = {f"#{n}": self.expand(value, active) for n, value in enumerate(values, 1)}
        parts = [given.get(part, part) for part in re.split(r"((?<!\\)#[#\d])", macro.body)]
        self._spend(sum(map(len, parts)))
        return _joined(["#" if part == "##" else part for part in parts]), at

    def _define(self, command: str, text: str, at: int) -> int:
        name, at = self._argument(text, at)
        name, default = name.strip().removeprefix("\\"), None
        if command in ("def", "gdef", "let") and (parameters := _PARAMETERS.match(text, at)):
            count, at = parameters[0].count("#"), parameters.end()
        else:
            number, at = _option(text, at)
            default, at = _option(text, at)
            count = int(number) if number and re.fullmatch(r" *\d *", number) else 0
        body, at = self._argument(text, at)
        if command.endswith("environment"):
            ending, at = self._argument(text, at)
            self._macros[f"begin:{name}"] = Macro("{" + body, count, default)
            self._macros[f"end:{name}"] = Macro(ending + "}")
        elif command == "DeclareMathOperator":
            self._macros[name] = Macro(f"\\operatorname{{{body}}}")
        elif command == "let" and body[1:] in self._macros:
            self._macros[name] = self._macros[body[1:]]
        elif command != "providecommand" or name not in self._macros:
            self._macros[name] = Macro(body, count, default)
        return at

    def _argument(self, text: str, at: int) -> tuple[str, int]:
        if not (token := _TOKEN.match(text, at)):
            return "", at
        if token[1] != "{":
            return token[1], token.end()
        depth = 1
        for brace in _BRACE.finditer(text, token.end()):
            self._spend(1)
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                return text[token.end() : brace.start()], brace.end()
        return "", token.end()


def _option(text: str, at: int) -> tuple[str | None, int]:
    found = _OPTION.match(text, at)
    return (found[1], found.end()) if found else (None, at)


def _joined(parts: list[str]) -> str:
    """Keeps a command at the end of one part from running into the letters of the next."""
    kept = [""]
    for part in filter(None, parts):
        apart = part[0].isalpha() and re.search(r"\\[A-Za-z]+\Z", kept[-1][-40:])
        kept.append(f" {part}" if apart else part)
    return "".join(kept)
