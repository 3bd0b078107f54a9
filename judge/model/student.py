"""A row of a class list."""

from msgspec import Struct

COLUMN_ROLES = ("id", "name", "class")


class Student(Struct, frozen=True):
    name: str
    id: str | None = None  # the student number, which stays when the name is corrected
    class_name: str = ""

    @property
    def label(self) -> str:
        """Tells apart two who share a name."""
        return f"{self.id} {self.name}" if self.id else self.name
