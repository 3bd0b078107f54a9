"""A row of a class list."""

import re

from msgspec import Struct

COLUMN_ROLES = ("id", "name", "class")


def without_padding(name: str) -> str:
    """A Chinese name of two characters is often spread to the width of three."""
    return re.sub(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])", "", name)


class Student(Struct, frozen=True):
    name: str
    id: str | None = None  # the student number, which stays when the name is corrected
    class_name: str = ""

    @property
    def label(self) -> str:
        """Tells apart two who share a name."""
        return f"{self.id} {self.name}" if self.id else self.name
