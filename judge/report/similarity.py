"""A class report's similar programs, in each format."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.model import N_, Text, located, msg
from judge.model.report import ClassReport, FeedbackSheet
from judge.model.similarity import Match, listing
from judge.model.student import Student
from judge.report.view import Bullets, Sheet

_MAX_BRIEF_PAIRS = 30


class Side(NamedTuple):
    student: Student
    file: str
    text: str
    matches: Sequence[Match]

    def lines(self) -> list[list[tuple[str, str]]]:
        """Each line's pieces, with how they are marked: "match", "common" or ""."""
        lines: list[list[tuple[str, str]]] = [[]]
        for text, mark in self._pieces():
            for number, part in enumerate(text.replace("\r", "").split("\n")):
                lines += [[]] if number else []
                lines[-1] += [(part, mark)] if part else []
        return lines if lines[-1] else lines[:-1]

    def _pieces(self) -> Iterator[tuple[str, str]]:
        done = 0
        for match in self.matches:
            yield self.text[done : match.start], ""
            yield self.text[match.start : match.end], "common" if match.common else "match"
            done = match.end
        yield self.text[done:], ""


class Pair(NamedTuple):
    problem: str
    score: float
    sides: list[Side]

    @property
    def percent(self) -> str:
        return f"{self.score:.0%}"


class SimilarPrograms:
    def __init__(self, report: ClassReport):
        owners = {n: each.student for each in report.standings for n in each.results}
        self._for_coach = not isinstance(report, FeedbackSheet)
        self.pairs = []
        for pair in report.similar:
            sides = []
            for position, matches in zip(pair.results, pair.matches, strict=True):
                result = report.results[position]
                sides.append(Side(owners[position], result.solution, listing(result), matches))
            self.pairs.append(Pair(result.problem, pair.score, sides))

    def block(self, brief: bool) -> Bullets:
        lines: list[Text] = []
        for pair in self.pairs[: _MAX_BRIEF_PAIRS if brief else None]:
            names = (side.student.label for side in pair.sides)
            lines.append(located(pair.problem, msg("{0} and {1}, {2} alike", *names, pair.percent)))
        if more := len(self.pairs) - len(lines):
            lines.append(msg("and {0} more", more))
        if lines:
            lines.append(
                msg("Likeness alone proves nothing. The HTML report shows them side by side.")
            )
        return Bullets(msg("Similar programs"), lines)

    def sheets(self) -> dict[str, Sheet]:
        headings = [msg("contestant"), msg("student number"), msg("file")]
        sheet: Sheet = [[msg("problem"), msg("similarity"), *headings, *headings]]
        for problem, score, sides in self.pairs:
            cells = (cell for e in sides for cell in (e.student.name, e.student.id, e.file))
            sheet.append([problem, score, *cells])
        return {N_("Similar programs"): sheet} if self.pairs else {}

    def json_keys(self) -> dict[str, Any]:
        pairs = [
            {
                "problem": problem,
                "contestants": [side.student.name for side in sides],
                "ids": [side.student.id for side in sides],
                "score": score,
            }
            for problem, score, sides in self.pairs
        ]
        return {"similar": pairs} if self._for_coach else {}
