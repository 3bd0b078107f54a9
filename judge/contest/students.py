"""Finding a student by number, by name or by both, in one contest and across a term."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from msgspec import structs

from judge.formats.yaml_file import suggestion
from judge.model import N_, InputError, joined, msg
from judge.model.report import ClassReport, Notice, Standing
from judge.model.student import Student
from judge.model.text import folded
from judge.storage.reading import natural_key

SEVERAL = N_("several contestants are called {0!r}; add the student number: {1}")


def spelling(text: str) -> str:
    """Without case, width and separators."""
    return folded(text).replace("-", "")


def spellings(student: Student) -> set[str]:
    name, number = student.name, student.id or ""
    return {spelling(each) for each in (name, number, number + name, name + number) if each}


def answers_to(student: Student, search: str) -> bool:
    """Whether each word is a part of the number, the name or the class."""
    own = spelling(f"{student.label} {student.class_name}")
    return all(spelling(word) in own for word in search.split())


def are_alike(name: str, other: str) -> bool:
    """Whether one may be a correction of the other."""
    from difflib import SequenceMatcher

    return SequenceMatcher(None, spelling(name), spelling(other)).ratio() >= 0.5


def position_of(given: str, students: Sequence[Student]) -> int:
    """An exact number or name is preferred to a loose one."""
    numbered = list(enumerate(students))
    found = (
        [n for n, each in numbered if given in (each.id, each.label)]
        or [n for n, each in numbered if given == each.name]
        or [n for n, each in numbered if spelling(given) in spellings(each)]
    )
    if len(found) > 1:
        raise InputError(msg(SEVERAL, given, ", ".join(students[n].label for n in found)))
    if not found:
        hint = suggestion(given, [each.label for each in students])
        raise InputError(msg("there is no contestant {0!r}; {1}", given, hint))
    return found[0]


def follow_students(
    reports: Sequence[ClassReport], listed: Sequence[Student]
) -> tuple[list[tuple[Student, list[Standing | None]]], list[Notice]]:
    """Each student's standing in each report, and notices of what may be mixed up."""
    reports = _with_zeros(reports, listed)
    seen = [each.student for report in reports for each in report.standings]
    latest: dict[str, Student] = {}
    numbers: dict[str, set[str]] = defaultdict(set)  # by every spelling that they have had
    for student in dict.fromkeys(reversed([*seen, *listed])):
        if student.id:
            known = latest.setdefault(student.id, student)
            latest[student.id] = structs.replace(
                known, class_name=known.class_name or student.class_name
            )
            for each in spellings(student):
                numbers[each].add(student.id)

    rows: dict[Student, list[Standing | None]] = defaultdict(lambda: [None] * len(reports))
    notices = [*_reused_numbers(reports, latest)]
    for position, report in enumerate(reports):
        fits = [{e.id} if e.id else numbers[spelling(e.contestant)] for e in report.standings]
        claims = Counter(number for each in fits if len(each) == 1 for number in each)
        for standing, fitting in zip(report.standings, fits, strict=True):
            student = Student(standing.contestant)
            if len(fitting) == 1 and (standing.id or claims[min(fitting)] == 1):
                student = latest[min(fitting)]
            elif fitting:
                notices.append(_unclear(report, standing, [latest[e] for e in sorted(fitting)]))
            rows[student][position] = standing
    return sorted(rows.items(), key=lambda row: natural_key(row[0].label)), notices


def _with_zeros(reports: Sequence[ClassReport], listed: Sequence[Student]) -> list[ClassReport]:
    """A spreadsheet may have dropped a number's leading zeros in some of the contests."""
    groups = [[each.id for each in report.standings] for report in reports]
    numbers = sorted(filter(None, chain(*groups, (each.id for each in listed))), key=len)
    longest = {each.lstrip("0"): each for each in numbers}

    def restored(standing: Standing, others: Sequence[str | None]) -> Standing:
        number = standing.id and longest[standing.id.lstrip("0")]
        return standing if number in others else structs.replace(standing, id=number)

    return [
        structs.replace(report, standings=[restored(each, own) for each in report.standings])
        for report, own in zip(reports, groups, strict=True)
    ]


def _reused_numbers(
    reports: Sequence[ClassReport], latest: Mapping[str, Student]
) -> Iterator[Notice]:
    """A wholly different name is seldom a correction: two classes may both count from 1."""
    template = N_("{0} is counted as {1}; if they are two students, give them different numbers")
    for report in reports:
        for each in report.standings:
            now = latest.get(each.id or "", each.student)
            if not are_alike(each.contestant, now.name):
                message = msg(template, each.student.label, now.label)
                yield Notice(None, report.contest or "contest.yaml", message, ungraded=False)


def _unclear(report: ClassReport, standing: Standing, fitting: Sequence[Student]) -> Notice:
    template = N_("{0} may be {1}, and has a separate row; grade again with the class list")
    message = msg(template, standing.contestant, joined(msg(" or "), (e.label for e in fitting)))
    return Notice(None, report.contest or "contest.yaml", message)
