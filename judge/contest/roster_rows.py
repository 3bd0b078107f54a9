"""Which rows of a class list are students, and which are totals, titles and footers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.contest.roster_columns import Columns, Table, compact
from judge.model import N_, InputError, located, msg
from judge.model.student import Student, without_padding

_UNCLEAR = msg(
    "cannot tell which columns hold the names and the student numbers; head them 姓名 or Name, "
    "and 学号 or Student ID, or name them, as in --columns id=A,name=B"
)
UNCLEAR_LINE = msg("the columns are unclear here; put tabs or commas between them")

_TOTAL = re.compile(
    r"([合总小共]计|总?人数|总数|[应实]到|共(?=\d))(人数)?\d*[人名]?|总分|平均[分值]?|最[高低]分|备注"
    r"|以下空白|(grand|sub)?total\d*(students)?|average|count|pointspossible"
)
_FOOTER = re.compile(
    r"(?i)[:：]|教师|老师|班主任|签[名字]|日期|制表|说明|名单|名册|\d人|teacher|signature|\bdate\b"
)
_BLANK = re.compile(r"[\W\d_]*|#[A-Z/0]+[!?]?|N/A")  # a dash, or what an empty formula gives
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+")


class UnclearColumnsError(InputError):
    def __init__(self, headings: Sequence[str], origin: Path | str, line: int | None):
        found = msg("its headings are {0}", ", ".join(filter(None, headings)))
        super().__init__(located(found, _UNCLEAR) if headings else _UNCLEAR, origin, line)
        self.headings = list(filter(None, headings))


class Listed(NamedTuple):
    student: Student
    origin: Path | str
    line: int


def is_total(cells: Sequence[str]) -> bool:
    return bool(_TOTAL.fullmatch(compact(next(filter(None, cells), ""))))


def listed_in(table: Table, origin: Path | str) -> Iterator[Listed]:
    line, headings = table.heading or (None, [])
    if not table.lists:
        raise UnclearColumnsError(headings, origin, line)
    body = [row for row in table.body if len(table.lists) > 1 or not is_total(row[1])]
    for columns in table.lists:
        students = [_student(cells, columns) for _, cells in body]
        # Without a heading, the rows above the first number are titles.
        first = 0 if table.heading else next((n for n, e in enumerate(students) if e.id), 0)
        for student, (line, cells) in list(zip(students, body, strict=True))[first:]:
            if _ROUNDED.fullmatch(student.id or ""):
                text = N_("a spreadsheet has rounded the number {0}; format the column as text")
                raise InputError(msg(text, student.id), origin, line)
            if not student.name and re.match(r"\w*\d\w* \D", student.id or ""):
                raise InputError(UNCLEAR_LINE, origin, line)
            if not _is_remark(student, cells, columns):
                yield Listed(student, origin, line)


def _student(cells: list[str], columns: Columns) -> Student:
    def cell(at: int | None) -> str:
        text = cells[at] if at is not None and at < len(cells) else ""
        return re.sub(r"""^'(?=\d)|^="(.*)"$""", r"\1", text)  # how a number is kept as text

    name = without_padding(" ".join(filter(None, map(cell, columns.name))))
    id_ = unicodedata.normalize("NFKC", cell(columns.id))  # as typed with full-width digits
    is_id = re.search("[0-9]", id_) or re.fullmatch(r"[A-Za-z._-]*[a-z][A-Za-z._-]*", id_)
    return Student(
        name, id_ if is_id and not _FOOTER.search(id_) else None, cell(columns.class_name)
    )


def _is_remark(student: Student, cells: list[str], columns: Columns) -> bool:
    """An empty numbered row, or a line such as 任课教师：王."""
    if _BLANK.fullmatch(student.name) or is_total([student.name]):
        return True
    # A student's later cells may hold anything, such as their teacher.
    start = cells[: columns.name[0] + 1] if columns.id is not None else [student.name]
    return not student.id and (any(map(_FOOTER.search, start)) or is_total(start))
