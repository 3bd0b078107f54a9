"""The numbers in an input, as they are written."""

import re
from collections.abc import Iterable
from decimal import Decimal

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,18})(\.[0-9]{1,18})?")
_CONSTANT = re.compile(
    r"(?<![\w.])([0-9][0-9_']{0,24})(?:(\s*(?:\*\*|\^|<<)\s*|[eE])([0-9]{1,2}))?(?![0-9.])"
)


def number_in(word: str) -> Decimal | None:
    return Decimal(word) if _NUMBER.fullmatch(word) else None


def numbers_in(words: Iterable[str]) -> list[Decimal]:
    """Empty unless all are numbers."""
    words = list(words)
    return list(map(Decimal, words)) if all(map(_NUMBER.fullmatch, words)) else []


def written_like(word: str, number: Decimal | int) -> str:
    """With as many decimals, as a validator may ask for that."""
    text = f"{Decimal(number):.{len(word.partition('.')[2])}f}"
    return text if text.strip("-0.") else text.lstrip("-")


def constants_in(source: str) -> list[int]:
    """The whole numbers in a program, also those written as 1e9, 10**9 or 1 << 30."""
    found = []
    for digits, operator, exponent in _CONSTANT.findall(source):
        base, power = int(re.sub("[_']", "", digits)), int(exponent or 0)
        values = {"": base, "e": base * 10**power, "<<": base << power}
        found.append(values.get(operator.strip().lower(), base**power))
    return [each for each in dict.fromkeys(found) if each < 2**64]
