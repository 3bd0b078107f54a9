"""A class list, as a teacher keeps it. Only the number, the name and the class are read."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType

from judge.contest import roster_columns
from judge.contest.roster_columns import Columns, Layout, compact
from judge.contest.spreadsheets import Row, is_workbook, rows_in, rows_in_html, sheets_in
from judge.model import N_, InputError, escape_controls, located, msg
from judge.model.encoding import decode
from judge.model.student import Student
from judge.model.units import MB
from judge.storage.reading import NOT_TEXT, read_limited
from judge.workspace import Workspace

_LONGEST_NAME = 60
_TOTAL = re.compile(
    r"([合总小共]计|总?人数|总数|共(?=\d))(人数)?\d*[人名]?|总分|平均[分值]?|最[高低]分|备注|以下空白"
    r"|(grand|sub)?total\d*(students)?|average|count"
)
_BLANK = re.compile(r"[\W\d_]*|#[A-Z/0]+[!?]?|N/A")  # a dash, or what an empty formula gives
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
_UNCLEAR = msg(
    "cannot tell which columns hold the names and the student numbers; head them 姓名 or Name, "
    "and 学号 or Student ID, or name them, as in --columns id=A,name=B"
)
_Stated = Mapping[str, str]  # by role, a column's heading or letter
_UNSTATED: _Stated = MappingProxyType({})
_Listed = tuple[Student, Path | str, int]  # with its place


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


def read_roster(path: Path, columns: _Stated = _UNSTATED) -> list[Student]:
    if is_workbook(data := read_limited(path, 8 * MB, msg("a list of names"))):
        return _in_workbook(sheets_in(data, path), path, columns)
    if (text := decode(data)) is None:
        raise InputError(NOT_TEXT, path)
    return students_in(text, path, columns, path.suffix.lower() in (".csv", ".tsv"))


def students_in(
    text: str, origin: Path | str, columns: _Stated = _UNSTATED, is_table: bool = False
) -> list[Student]:
    """Pasted cells, a CSV file's text, or one name on each line."""
    rows = _table_in(text, origin, is_table or bool(columns))
    if rows is not None:
        return _distinct(list(_listed(rows, _layout(rows, columns), origin)), origin)
    lines = [(line, name) for line, (name,) in rows_in(text, "", origin) if name]
    start = bool(lines and roster_columns.is_name_heading(lines[0][1]))
    return _distinct([(Student(name), origin, line) for line, name in lines[start:]], origin)


def _table_in(text: str, origin: Path | str, is_table: bool) -> list[Row] | None:
    """None for a plain list, in which a name may hold a comma."""
    if re.match(r"(?is)\s*<.*<tr\b", text):
        return rows_in_html(text)
    if hint := re.match(r"sep=(.)\n", text):  # for Excel
        return rows_in(text[hint.end() - 1 :], hint[1], origin)
    for delimiter in "\t,;，| ":
        top = rows_in(text.replace('"', "")[:10_000], delimiter, origin)
        layout = roster_columns.by_headings(top)
        cells = layout.heading[1] if layout and layout.heading else []
        if len(cells) > 1 and (delimiter != " " or _are_headings(cells)):
            return _whole(rows_in(text, delimiter, origin), layout, delimiter, origin)
    if not is_table and not re.search(r"\S *\t[ \t]*\S", text):
        return None
    return rows_in(text, max("\t,;" if is_table else "\t", key=text.count), origin)


def _are_headings(words: list[str]) -> bool:
    """And not one heading, as Student Name is, or a name, as Student 1 is."""
    has_name = any(re.fullmatch("name|.*姓名", compact(word)) for word in words)
    return has_name and not roster_columns.is_name_heading("".join(words))


def _whole(rows: list[Row], layout: Layout | None, delimiter: str, origin: Path | str) -> list[Row]:
    """Between blanks, a gap or a name of two words would move the cells after it."""
    line, headings = layout.heading if layout and layout.heading else (0, [])
    for number, cells in rows[line:] if delimiter == " " else ():
        if len(cells) not in (0, 1, len(headings)) and not _TOTAL.fullmatch(compact(cells[0])):
            message = msg("the columns are unclear here; put tabs or commas between them")
            raise InputError(message, origin, number)
    return rows


def _layout(rows: list[Row], stated: _Stated) -> Layout:
    if stated:
        return roster_columns.as_stated(rows, stated)
    listed = [row for row in rows if not _is_total(row[1])]
    return roster_columns.by_headings(rows) or roster_columns.by_content(listed)


def _in_workbook(sheets: dict[str, list[Row]], path: Path, stated: _Stated) -> list[Student]:
    """Every sheet with headings, as a class may have its own. One student may be on several."""
    layouts = {name: _layout(rows, stated) for name, rows in sheets.items() if rows}
    headed = [name for name, layout in layouts.items() if layout.heading]
    listed, earlier = list[_Listed](), set[str]()
    for name in headed or list(layouts)[:1]:
        origin = f"{path}[{name}]" if len(layouts) > 1 else path
        own = list(_listed(sheets[name], layouts[name], origin))
        listed += [each for each in own if each[0].label not in earlier]
        earlier |= {each[0].label for each in own if each[0].id}
    return _distinct(listed, path)


def _is_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(compact(next(filter(None, cells), ""))))


def _listed(rows: list[Row], layout: Layout, origin: Path | str) -> Iterator[_Listed]:
    line, headings = layout.heading or (0, [])
    if not layout.lists:
        found = msg("its headings are {0}", ", ".join(filter(None, headings)))
        raise InputError(located(found, _UNCLEAR) if headings else _UNCLEAR, origin, line or None)
    body = [row for row in rows if row[0] > line and row[1] != headings and not _is_total(row[1])]
    for columns in layout.lists:
        students = [(_student(cells, columns), number) for number, cells in body]
        has_numbers = any(re.search("[0-9]", each.id or "") for each, _ in students)
        for student, number in students:
            if _ROUNDED.fullmatch(student.id or ""):
                text = N_("a spreadsheet has rounded the number {0}; format the column as text")
                raise InputError(msg(text, student.id), origin, number)
            is_numbered = re.search("[0-9]", student.id or "")
            # Without a known heading, the rows above the first number are titles.
            line = line or (number if is_numbered or not has_numbers else 0)
            if line and not _is_remark(student, has_numbers and not is_numbered):
                yield student, origin, number


def _student(cells: list[str], columns: Columns) -> Student:
    def cell(at: int | None) -> str:
        text = cells[at] if at is not None and at < len(cells) else ""
        return re.sub(r"""^'(?=\d)|^="(.*)"$""", r"\1", text)  # how a number is kept as text

    # A name of two characters is often spread to the width of three.
    name = " ".join(filter(None, map(cell, columns.name)))
    name = re.sub(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])", "", name)
    id_ = cell(columns.id)
    return Student(name, id_ if re.search(r"\w", id_) else None, cell(columns.class_name))


def _is_remark(student: Student, lacks_number: bool) -> bool:
    """An empty numbered row, or a line such as 任课教师：王."""
    if _BLANK.fullmatch(student.name) or _TOTAL.fullmatch(compact(student.name)):
        return True
    has_words = lacks_number and re.search("[\u3400-\u9fff]{2}", student.id or "")
    return bool(has_words or re.search("[:：]", student.label))


def _distinct(listed: list[_Listed], origin: Path | str) -> list[Student]:
    lines: dict[tuple[str | None, str], int] = {}
    for student, place, line in listed:
        texts = student.name, student.id or "", student.class_name
        if any(len(each) > _LONGEST_NAME or escape_controls(each) != each for each in texts):
            text = N_("a name is at most {0} printable characters; keep only the names")
            raise InputError(msg(text, _LONGEST_NAME), place, line)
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
    return [student for student, _, _ in listed]
