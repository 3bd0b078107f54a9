"""A class list, as a teacher keeps it. Only the number, the name and the class are read."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from judge.contest.roster_columns import (
    PRIVATE_NUMBER,
    Table,
    as_stated,
    by_content,
    by_headings,
    compact,
    is_heading_row,
    is_name_heading,
)
from judge.contest.roster_rows import UNCLEAR_LINE, Listed, UnclearColumnsError, is_total, listed_in
from judge.contest.spreadsheets import Row, is_workbook, rows_in, rows_in_html, sheets_in
from judge.model import N_, InputError, escape_controls, msg
from judge.model.encoding import decode
from judge.model.student import Student
from judge.model.units import MB
from judge.storage.reading import NOT_TEXT, read_limited
from judge.workspace import Workspace

MAX_ROSTER_BYTES = 8 * MB

_LONGEST_NAME = 60
_MAX_TITLE_LINES = 3
_OTHERS_SHEET = re.compile(r"(?i)教师|老师|教练|家长|teacher|staff|parent")
_Stated = Mapping[str, str]  # by role, a column's heading or letter
_UNSTATED: _Stated = MappingProxyType({})


def roster_of(
    workspace: Workspace, path: Path | None = None, columns: _Stated = _UNSTATED
) -> list[Student] | None:
    """From `path`, or else from the contest's `roster`. None if there is neither."""
    contest = workspace.contest
    if path is None and contest.roster:
        beside = workspace.contest_files()[contest.name].parent
        places = [each / contest.roster for each in (beside, workspace.problems_folder.parent)]
        path = next(filter(Path.exists, places), places[0])
        columns = columns or contest.roster_columns
    return read_roster(path, columns) if path else None


class Reading(NamedTuple):
    """A list's students, and how they were found. Each sheet goes by its place."""

    listed: list[Listed]
    rows: dict[Path | str, list[Row]]
    tables: list[tuple[Path | str, Table]]

    @property
    def students(self) -> list[Student]:
        return [each.student for each in self.listed]


def read_roster(path: Path, columns: _Stated = _UNSTATED) -> list[Student]:
    if is_workbook(data := read_limited(path, MAX_ROSTER_BYTES, msg("a list of names"))):
        return read_sheets(sheets_in(data, path), path, columns).students
    return read_text(text_in(data, path), path, columns, is_table_file(path)).students


def text_in(data: bytes, path: Path) -> str:
    if (text := decode(data)) is None:
        raise InputError(NOT_TEXT, path)
    return text


def is_table_file(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def read_text(
    text: str, origin: Path | str, columns: _Stated = _UNSTATED, is_table: bool = False
) -> Reading:
    """Pasted cells, a CSV file's text, or one name on each line."""
    rows = _table_in(text, origin, is_table or bool(columns))
    if rows is None:
        rows = rows_in(text, "", origin)
        return Reading(_distinct(list(_plain_list(rows, origin)), origin), {origin: rows}, [])
    tables = _tables(rows, columns)
    listed = _distinct([each for table in tables for each in listed_in(table, origin)], origin)
    return Reading(listed, {origin: rows}, [(origin, table) for table in tables])


def _plain_list(rows: list[Row], origin: Path | str) -> Iterator[Listed]:
    """Each line is a name, as it stands. A list headed 姓名 may have a title and a total."""
    lines = [(line, name) for line, (name,) in rows if name]
    top = [name for _, name in lines[: _MAX_TITLE_LINES + 1]]
    headings = (n for n, e in enumerate(top, 1) if is_name_heading(e) and (n == 1 or "名" in e))
    start = next(headings, 0)
    for line, name in lines[start:]:
        if not (start and not name.isascii() and is_total([name])):
            yield Listed(Student(name), origin, line)


def _table_in(text: str, origin: Path | str, is_table: bool) -> list[Row] | None:
    """None for a plain list, in which a name may hold a comma."""
    if re.match(r"(?is)\s*<.*<tr\b", text):
        return rows_in_html(text)
    if hint := re.match(r"sep=(.)\n", text):  # for Excel
        return rows_in(text[hint.end() - 1 :], hint[1], origin)
    for delimiter in "\t,;，、| ":
        top = rows_in(text.replace('"', "")[:10_000], delimiter, origin)
        line, cells = next((e for e in top if len(e[1]) > 1 and is_heading_row(e[1])), (0, []))
        if cells and delimiter != " ":
            return rows_in(text, delimiter, origin)
        if cells and _are_headings(cells):
            return _between_blanks(text, line, origin)
    if not is_table and not re.search(r"\S *\t[ \t]*\S", text):
        return None
    return rows_in(text, max("\t,;" if is_table else "\t", key=text.count), origin)


def _are_headings(words: list[str]) -> bool:
    """And not one heading, as Student Name is, or a name, as Student 1 is."""
    is_plain = any(re.fullmatch("name|.*姓名|学号", compact(word)) for word in words)
    return is_plain and not is_name_heading("".join(words))


def _between_blanks(text: str, heading_line: int, origin: Path | str) -> list[Row]:
    """A gap or a name of two words would move the cells after it."""
    rows = rows_in(text, " ", origin)
    for line, cells in rows[heading_line:]:
        if len(cells) not in (0, 1, len(rows[heading_line - 1][1])) and not is_total(cells):
            raise InputError(UNCLEAR_LINE, origin, line)
    return rows


def _tables(rows: list[Row], stated: _Stated) -> list[Table]:
    if stated:
        return [as_stated(rows, stated)]
    return by_headings(rows) or [by_content([row for row in rows if not is_total(row[1])])]


def read_sheets(sheets: dict[str, list[Row]], path: Path, stated: _Stated) -> Reading:
    """A class may have a sheet of its own, and a student may be on several."""
    places = {name: f"{path}[{name}]" if len(sheets) > 1 else path for name in sheets}
    own = [name for name in sheets if not _OTHERS_SHEET.search(name)] or sheets
    found = [(places[e], table) for e in own if sheets[e] for table in _tables(sheets[e], stated)]
    listed: list[Listed] = []
    chosen = [each for each in found if _holds_students(each[1])] or found
    for origin, table in sorted(chosen, key=lambda each: not _has_numbers(each[1])):
        earlier = (each.student for each in listed if each.origin != origin and each.student.id)
        known = {text for each in earlier for text in (each.label, each.name)}
        listed += [each for each in listed_in(table, origin) if each.student.label not in known]
    return Reading(_distinct(listed, path), {places[e]: sheets[e] for e in sheets}, chosen)


def _has_numbers(table: Table) -> bool:
    return any(each.id is not None for each in table.lists)


def _holds_students(table: Table) -> bool:
    """And not notes, nor marks by number."""
    headings = table.heading[1] if table.heading else []
    return (
        _has_numbers(table) or bool(headings and table.lists) or any(map(is_name_heading, headings))
    )


def check_student(
    student: Student, place: Path | str | None = None, line: int | None = None
) -> None:
    texts = student.name, student.id or "", student.class_name
    if any(len(each) > _LONGEST_NAME or escape_controls(each) != each for each in texts):
        text = N_("a name is at most {0} printable characters; keep only the names")
        raise InputError(msg(text, _LONGEST_NAME), place, line)


def _distinct(listed: list[Listed], origin: Path | str) -> list[Listed]:
    lines: dict[tuple[str | None, str], int] = {}
    for student, place, line in listed:
        if PRIVATE_NUMBER.search(student.name):
            raise UnclearColumnsError((), place, line)
        check_student(student, place, line)
        key = (student.id.casefold(), "") if student.id else (None, student.name.casefold())
        if key in lines and student.id:
            text = N_("the number {0} is on line {1} too; give each student their own")
            raise InputError(msg(text, student.id, lines[key]), place, line)
        if key in lines:
            text = N_("{0} is on line {1} too; tell them apart, such as by student number")
            raise InputError(msg(text, student.name, lines[key]), place, line)
        lines[key] = line
    if not listed:
        raise InputError(msg("there are no names; write one on each line"), origin)
    return listed
