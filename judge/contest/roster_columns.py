"""Which columns of a class list hold the student number, the name and the class."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from judge.contest.spreadsheets import Row

# A mobile or fixed phone's number, or a national identity card's.
PRIVATE_NUMBER = re.compile(r"(?<!\d)((86)?1[3-9]\d{9}|\d{3,4}-\d[\d-]{6,}|\d{17}[\dXx])(?!\d)")

_NAME = re.compile(
    r"(学生|考生|选手|学员|队员|参赛者|参赛选手|参赛学生|真实|中文)?(姓名|名字)|选手|学生|考生"
    r"|(student|contestant|pupil|participant)s?(full)?(name)?|(full|real)?names?"
)
_OTHER_NAME = re.compile(r"(?i)家长|父|母|监护|教师|老师|拼音|英文|parent|guardian|pinyin")
_PARTS = (("姓", "名"), ("firstname|givenname|forename", "lastname|surname|familyname"))
# The first of these that a list has. A row's serial number is none: it changes with the order.
_IDS = (
    r"(学生|考生)?学[工生]?号(码|工号)?|(student|pupil)(id|no|num|number)(number)?|学生(编号|id)|sid",
    r"(考生|选手|学员|参赛)(号|编号|id)|考号|准考证号?|(contestant|candidate|roll)(id|no|number)",
    r"id|idnumber|number|编号|学籍号码?|座号",
)
_CLASS = re.compile(r"(所在|行政|专业|学生)?班[级别]?(名称)?|class(name)?|section")
_OTHER_HEADING = re.compile(r"序号|性别|手机号?码?|(联系)?电话|邮箱|phone|mobile|email|gender|sex")
_NUMBER = re.compile(r"[A-Za-z]{0,4}[0-9][0-9A-Za-z-]{0,14}")
_SIMPLIFIED = str.maketrans("學號級別編選", "学号级别编选")


class Columns(NamedTuple):
    name: tuple[int, ...]  # a name may be in two parts
    id: int | None = None
    class_name: int | None = None


class Table(NamedTuple):
    heading: Row | None
    lists: list[Columns]  # a printed list may go on beside itself; empty if it is unclear
    body: Sequence[Row]


def compact(text: str) -> str:
    """Without blanks, marks, and a remark in brackets."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\W_]", "", re.sub(r"(?<=.)\(.*\)", "", text))


def _heading(text: str) -> str:
    """Of one in two languages, the Chinese."""
    word = compact(re.sub(r"(?<=\w) ?#", "no", text.translate(_SIMPLIFIED)))
    return "" if _OTHER_NAME.search(text) else re.sub(r"(?<=[名号级])[a-z]+$", "", word)


def is_name_heading(text: str) -> bool:
    return bool(_NAME.fullmatch(_heading(text)))


def is_heading_row(cells: Sequence[str]) -> bool:
    headings = list(map(_heading, cells))
    names, ids = _names_among(headings), _ids_among(headings)
    has_data = any(map(_NUMBER.fullmatch, cells))
    has_others = any(map(_OTHER_HEADING.fullmatch, headings)) or _matching(_CLASS, headings)
    return bool((names and (ids or has_others)) or ((names or ids) and not has_data))


def by_headings(rows: Sequence[Row]) -> list[Table]:
    """Each row of headings starts a table. What stands above the first is a title."""
    starts = [at for at, (_, cells) in enumerate(rows) if is_heading_row(cells)]
    # A word in a cell of its own may as well be a title or a name.
    starts = [at for at in starts if sum(map(bool, rows[at][1])) > 1] or starts[:1]
    tables, above = [], list[str]()
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        line, cells = rows[start]
        # A heading may span two rows, with its word in the upper one.
        if not _ids_among(list(map(_heading, cells))):
            cells = [own or upper for own, upper in zip_longest(cells, above, fillvalue="")]
        above = cells if end == start + 1 else []
        if (body := rows[start + 1 : end]) or end == len(rows):
            tables.append(Table((line, cells), _lists_under(cells, body), body))
    return tables


def _matching(pattern: str | re.Pattern[str], headings: Sequence[str]) -> list[int]:
    return [at for at, each in enumerate(headings) if re.fullmatch(pattern, each)]


def _names_among(headings: Sequence[str]) -> list[tuple[int, ...]]:
    whole: list[tuple[int, ...]] = [(at,) for at in _matching(_NAME, headings)]
    parts = (zip(*(_matching(e, headings) for e in pair), strict=False) for pair in _PARTS)
    split = [each for found in parts for each in found]
    # "Name" beside "Surname" is the given name.
    surnames = _matching(_PARTS[1][1], headings)
    if len(whole) == len(surnames) == 1 and not split and headings[whole[0][0]] == "name":
        return [(whole[0][0], surnames[0])]
    return whole or split


def _ids_among(headings: Sequence[str]) -> list[int]:
    return next(filter(None, (_matching(each, headings) for each in _IDS)), [])


def _lists_under(cells: Sequence[str], body: Sequence[Row]) -> list[Columns]:
    headings = list(map(_heading, cells))
    for at in _matching(_IDS[-1], headings):  # such a heading may stand over any number
        if any(PRIVATE_NUMBER.search("".join(row[at : at + 1])) for _, row in body):
            headings[at] = ""
    names, ids, classes = _names_among(headings), _ids_among(headings), _matching(_CLASS, headings)
    words = list(filter(None, headings))
    # Several lists side by side have the same headings. A parent's 姓名 has other neighbours.
    if not names or words != words[: len(words) // len(names)] * len(names):
        return []
    if len(ids) not in (0, len(names)):
        return []
    classes = classes if len(classes) == len(names) else []
    return [
        Columns(name, ids[at] if ids else None, classes[at] if classes else None)
        for at, name in enumerate(names)
    ]


def by_content(rows: Sequence[Row]) -> Table:
    """Only names alone, or beside one column of what can hardly be anything but their numbers."""
    full = [cells for _, cells in rows if sum(map(bool, cells)) > 1] or [e for _, e in rows]
    used = sorted({at for cells in full for at, cell in enumerate(cells) if cell})
    if len(used) <= 1:
        return Table(None, [Columns((min(used, default=0),))], rows)
    for id_, name in (used, used[::-1]) if len(used) == 2 else ():
        numbers, names = ([cells[at] for cells in full] for at in (id_, name))
        are_numbers = all(_NUMBER.fullmatch(e) and not PRIVATE_NUMBER.search(e) for e in numbers)
        may_be_marks = id_ > name and any(re.fullmatch("[1-9][0-9]{0,2}", e) for e in numbers)
        if are_numbers and not may_be_marks and not any(re.search("[0-9@]", e) for e in names):
            return Table(None, [Columns((name,), id_)], rows)
    return Table(None, [], rows)


def as_stated(rows: Sequence[Row], stated: Mapping[str, str]) -> Table:
    """Each column is named by its heading or its letter. Those that are left out are not read."""
    wanted = {role: compact(text) for role, text in stated.items()}
    texts = {each for each in wanted.values() if _position(each) is None}

    def is_heading(cells: list[str]) -> bool:
        words = set(map(compact, cells))
        is_known = is_heading_row(cells) or any(map(_OTHER_HEADING.fullmatch, words))
        return texts <= words if texts else is_known

    heading = next((row for row in rows if is_heading(row[1])), None)
    cells = list(map(compact, heading[1])) if heading else []
    found = {role: cells.index(e) if e in cells else _position(e) for role, e in wanted.items()}
    body = [row for row in rows if not heading or (row[0] > heading[0] and row[1] != heading[1])]
    width = max((len(cells) for _, cells in rows), default=0)
    if (name := found["name"]) is None or any(at is None or at >= width for at in found.values()):
        return Table(heading, [], body)
    return Table(heading, [Columns((name,), found.get("id"), found.get("class"))], body)


def _position(text: str) -> int | None:
    if re.fullmatch("[a-z]", text):
        return ord(text) - ord("a")
    return int(text) - 1 if re.fullmatch("[1-9][0-9]?", text) else None
