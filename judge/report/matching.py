"""`judge grade --dry-run`: whose each file is, and for which problem."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.contest.collection import Collection
from judge.model import N_, Text, counted, joined, located, msg, say
from judge.model.student import Student
from judge.report import csv_format, json_format, text_format
from judge.report.json_format import JSON_VERSION, json_fields
from judge.report.view import Row, Sheet

FORMATS = ("text", "csv", "json")


class _Match(NamedTuple):
    student: Student
    problem: str
    file: str


def _matches(collection: Collection) -> Iterator[_Match]:
    for student in collection.hand_ins.students:
        for problem, by_student in collection.hand_ins.submissions.items():
            if student in by_student:
                yield _Match(student, problem, by_student[student].name)


def render(collection: Collection, format_: str, locale: str) -> bytes:
    found, matches = collection.hand_ins, list(_matches(collection))
    absent = [each for each in found.students if each in found.absent]
    if format_ == "json":
        data = {
            "format": JSON_VERSION,
            "matches": [_who(e.student) | json_fields(e, "problem", "file") for e in matches],
            "absent": list(map(_who, absent)),
            "notices": [
                json_fields(e, "contestant", "id", "file", "message") for e in found.notices
            ],
            "errors": [say(error, "en") for error in collection.errors],
        }
        return json_format.dumps(data).encode()
    rows = [_row(e.student, e.problem, e.file) for e in matches]
    rows += [_row(each, msg("absent"), "") for each in absent]
    if format_ == "csv":
        sheet: Sheet = [[msg("contestant"), msg("problem"), msg("file"), msg("notice")]]
        sheet += [[*row.values(), ""] for row in rows]
        sheet += [
            [Student(e.contestant or "", e.id).label, "", e.file, e.message] for e in found.notices
        ]
        return csv_format.as_csv(sheet, locale)
    parts = [text_format.aligned(rows, locale)] if rows else []
    if found.notices:
        lines = (text_format.cell(located(e.file, e.message), locale) for e in found.notices)
        parts.append("\n  ".join([say(msg("Needs attention"), locale), *lines]))
    counts = (
        counted(len(matches), "{0} submission", "{0} submissions"),
        msg("{0} absent", len(absent)) if absent else "",
        counted(len(found.notices), "{0} notice", "{0} notices") if found.notices else "",
    )
    parts.append(say(msg("{0}. Nothing was judged.", joined(msg(", "), counts)), locale))
    return ("\n\n".join(parts) + "\n").encode()


def _who(student: Student) -> dict[str, str | None]:
    return {"contestant": student.name, "id": student.id}


def _row(student: Student, problem: Text, file: str) -> Row:
    return {N_("contestant"): student.label, N_("problem"): problem, N_("file"): file}
