"""The tokens and the package of a Java or Kotlin source, in linear time on any input."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      //[^\n]* | /\*.*?(?:\*/|\Z)
    | \"\"\"(?:[^\\"]|\\.|"(?!""))*+(?:\"\"\")?
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
    | ((?:[\w$]|[^\x00-\x7f\s])++ | \S)
    """,
    re.VERBOSE | re.DOTALL,
)


class Outline(NamedTuple):
    package: str
    public_type: str | None
    mains: list[str]  # binary names, such as Outer$Inner, of the types that can be started

    def qualified(self, name: str) -> str:
        return f"{self.package}.{name}" if self.package else name


def tokens_of(text: str) -> list[str]:
    """Without comments and quoted literals."""
    return [token for token in _TOKEN.findall(text) if token]


def package_in(tokens: list[str]) -> str:
    if "package" not in tokens:
        return ""
    position = tokens.index("package") + 1
    end = position + 1
    while tokens[end : end + 1] == ["."]:
        end += 2
    return "".join(tokens[position:end])


def kotlin_entry(text: str, file_stem: str) -> str:
    name = re.sub(r"\W", "_", file_stem[:1].upper() + file_stem[1:]) + "Kt"
    return f"{package}.{name}" if (package := package_in(tokens_of(text))) else name
