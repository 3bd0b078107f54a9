"""Which columns of a class list hold the student number, the name and the class."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.contest.spreadsheets import Row

_MAX_TITLE_ROWS = 30
_NAME = re.compile(
    r"(学生|考生|选手|学员|队员|参赛者|参赛选手|参赛学生|真实|中文)?(姓名|名字)|选手|学生|考生"
    r"|(student|contestant|pupil|participant)s?(full)?(name)?|(full|real)?names?|姓名name"
)
_PARTS = (("姓", "名"), ("firstname|givenname|forename", "lastname|surname|familyname"))
# The first of these that a list has. A row's serial number is none: it changes with the order.
_IDS = (
    r"(学生|考生)?学[工生]?号|(学号)?(student|pupil)(id|no|num|number)(number)?|学生编号|学生id|sid",
    r"(考生|选手|学员|参赛)(号|编号|id)|考号|准考证号?|(contestant|candidate|roll)(id|no|number)",
    r"id|idnumber|number|编号|学籍号|座号",
)
_CLASS = re.compile(r"(所在|行政|专业|学生)?班[级别]?(名称)?|class(name)?|section")
_NUMBER = re.compile(r"[A-Za-z]{0,4}[0-9][0-9A-Za-z-]{0,14}")
_PHONE = re.compile(r"(86)?1[3-9][0-9]{9}|[0-9]{3,4}-[0-9-]{7,}")


class Columns(NamedTuple):
    name: tuple[int, ...]  # a name may be in two parts
    id: int | None = None
    class_name: int | None = None


class Layout(NamedTuple):
    heading: Row | None
    lists: list[Columns]  # a printed list may go on beside itself; empty if it is unclear


def compact(text: str) -> str:
    """Without blanks, marks, and a remark in brackets."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\W_]", "", re.sub(r"(?<=.)\(.*\)", "", text))


def is_name_heading(text: str) -> bool:
    return bool(_NAME.fullmatch(compact(text)))


def by_headings(rows: Sequence[Row]) -> Layout | None:
    """None if no row near the top has a known heading."""
    for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        headings = list(map(compact, row[1]))
        # A title in a cell of its own may be any word.
        is_alone = sum(map(bool, headings)) == 1 and any(sum(map(bool, e)) > 1 for _, e in rows)
        if (names := _names_among(headings)) and not (is_alone and by_headings(rows[at + 1 :])):
            return Layout(row, _paired(names, headings))
        if not is_alone and _ids_among(headings) and not any(map(_NUMBER.fullmatch, headings)):
            return Layout(row, [])
    return None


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


def _paired(names: list[tuple[int, ...]], headings: Sequence[str]) -> list[Columns]:
    ids, classes = _ids_among(headings), _matching(_CLASS, headings)
    is_repeated = len({headings[each[0]] for each in names}) == 1
    if not is_repeated or len(ids) not in (0, len(names)):
        return []
    classes = classes if len(classes) == len(names) else []
    return [
        Columns(name, ids[at] if ids else None, classes[at] if classes else None)
        for at, name in enumerate(names)
    ]


def by_content(rows: Sequence[Row]) -> Layout:
    """Only names alone, or beside one column of what can hardly be anything but their numbers."""
    full = [cells for _, cells in rows if sum(map(bool, cells)) > 1] or [e for _, e in rows]
    used = sorted({at for cells in full for at, cell in enumerate(cells) if cell})
    if len(used) <= 1:
        return Layout(None, [Columns((min(used, default=0),))])
    for id_, name in (used, used[::-1]) if len(used) == 2 else ():
        numbers, names = ([cells[at] for cells in full] for at in (id_, name))
        are_numbers = all(_NUMBER.fullmatch(e) and not _PHONE.fullmatch(e) for e in numbers)
        if are_numbers and not any(re.search("[0-9@]", each) for each in names):
            return Layout(None, [Columns((name,), id_)])
    return Layout(None, [])


def as_stated(rows: Sequence[Row], stated: Mapping[str, str]) -> Layout:
    """Each column is named by its heading or its letter. Those that are left out are not read."""
    wanted = {role: compact(text) for role, text in stated.items()}
    tops = ((row, list(map(compact, row[1]))) for row in rows[:_MAX_TITLE_ROWS])
    texts = [each for each in wanted.values() if _position(each) is None] or [wanted["name"]]
    heading, cells = next((e for e in tops if set(texts) <= set(e[1])), (None, []))
    found = {role: cells.index(e) if e in cells else _position(e) for role, e in wanted.items()}
    if (name := found["name"]) is None or None in found.values():
        return Layout(heading, [])
    if heading is None and (known := by_headings(rows)):
        heading = known.heading
    return Layout(heading, [Columns((name,), found.get("id"), found.get("class"))])


def _position(text: str) -> int | None:
    if re.fullmatch("[a-z]", text):
        return ord(text) - ord("a")
    return int(text) - 1 if re.fullmatch("[1-9][0-9]?", text) else None
