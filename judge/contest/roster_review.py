"""How a class list was read, for the organiser to check. It quotes no other column's cells."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from judge.contest.roster import Reading
from judge.contest.roster_columns import PRIVATE_NUMBER, Table
from judge.model import one_line


class ColumnsRead(NamedTuple):
    """Each column by its letter and its heading, as in "B 姓名"."""

    place: Path | str
    id: str
    name: str
    class_name: str
    others: list[str]  # the headings of those that were not read


class LeftOut(NamedTuple):
    place: Path | str
    line: int | None  # None for a whole sheet
    text: str


def columns_read(reading: Reading) -> Iterator[ColumnsRead]:
    for place, table in reading.tables:
        headings = table.heading[1] if table.heading else []
        used = {at for each in table.lists for at in (*each.name, each.id, each.class_name)}
        others = [text for at, text in enumerate(headings) if text and at not in used]
        for each in table.lists:
            id_, class_name = _column(each.id, headings), _column(each.class_name, headings)
            name = " + ".join(_column(at, headings) for at in each.name)
            yield ColumnsRead(place, id_, name, class_name, others)


def _column(at: int | None, headings: Sequence[str]) -> str:
    if at is None:
        return ""
    rounds, rest = divmod(at, len(ascii_uppercase))
    letters = (_column(rounds - 1, []) if rounds else "") + ascii_uppercase[rest]
    return " ".join([letters, *headings[at : at + 1]]).strip()


def left_out(reading: Reading) -> Iterator[LeftOut]:
    """The lines with something in them that gave neither a student nor the headings."""
    used = {(each.origin, each.line) for each in reading.listed}
    used |= {(place, table.heading[0]) for place, table in reading.tables if table.heading}
    for place, rows in reading.rows.items():
        tables = [table for own, table in reading.tables if own == place]
        filled = [(line, cells) for line, cells in rows if any(cells)]
        if filled and reading.tables and not tables:
            yield LeftOut(place, None, "")
            continue
        for line, cells in filled:
            if (place, line) not in used:
                yield LeftOut(place, line, _quoted(cells, tables))


def _quoted(cells: Sequence[str], tables: Sequence[Table]) -> str:
    """A title or a total, or else what stands where a student's number and name would."""
    if any(cells[1:]):
        read = {at for table in tables for each in table.lists for at in (each.id, *each.name)}
        cells = [cell for at, cell in enumerate(cells) if at in read]
    return one_line(PRIVATE_NUMBER.sub("…", " ".join(cells)), 60)
