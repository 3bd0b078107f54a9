"""How a long operation reports its warnings and its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge.model.message import Warn

if TYPE_CHECKING:
    from judge.model.report import Report


@dataclass(frozen=True)
class Observer:
    """These may be called from any thread."""

    warn: Warn = lambda _: None
    expect: Callable[[int], None] = lambda _: None  # this many submissions
    advance: Callable[[float], None] = lambda _: None  # by a fraction of one submission
    judged: Callable[["Report"], None] = lambda _: None  # the verdicts, before they are explained
