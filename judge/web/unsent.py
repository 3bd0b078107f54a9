"""A form that was refused before its route could give it back, with what was typed in it."""

from typing import NamedTuple

from starlette.datastructures import FormData

_TYPED = ("source", "input", "text", "names")  # the names of the site's text boxes
_NOT_CARRIED = ("token", "code", "next")


class Unsent(NamedTuple):
    typed: list[tuple[str, str]]
    others: list[tuple[str, str]]

    @classmethod
    def of(cls, form: FormData) -> "Unsent | None":
        """None if nothing was typed."""
        fields = [(name, value) for name, value in form.multi_items() if isinstance(value, str)]
        typed = [(name, value) for name, value in fields if name in _TYPED and value.strip()]
        others = [each for each in fields if each not in typed and each[0] not in _NOT_CARRIED]
        return cls(typed, others) if typed else None
