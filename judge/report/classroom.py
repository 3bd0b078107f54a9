"""The reports of a grading: the whole class, and one contestant's feedback sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.model import N_, Text, Verdict, clauses, counted, in_locale, located, msg
from judge.model.report import Attempts, ClassReport, ProblemSummary, Standing
from judge.model.result import Diagnosis, Result
from judge.report import class_failures
from judge.report.class_failures import FailureGroup, kinds_text
from judge.report.explanation import KIND_NAMES
from judge.report.json_format import json_fields, notice_data, standing_data
from judge.report.similarity import SimilarPrograms
from judge.report.view import Block, Bullets, Case, Explanation, Heading, Row, Sheet, Table, View
from judge.report.wording import (
    distinct_names,
    headcount,
    list_columns,
    points,
    verdict_counts,
    why_text,
)

_BANDS = 4


class StandingRow(NamedTuple):
    standing: Standing
    results: list[Result | None]  # one per problem
    name: str  # unlike any other
    columns: dict[str, str]  # from the class list, by heading


class Mistake(NamedTuple):
    problem: ProblemSummary
    diagnosis: Diagnosis
    contestants: list[str]


class ClassView(View):
    name, template = "grade", "class.html"
    report: ClassReport

    def __init__(self, report: ClassReport, locale: str):
        super().__init__(report, locale)
        self.notices = report.notices
        self.similar = SimilarPrograms(report)
        self.title = in_locale(report.title, locale)
        self.scoreboard = []
        self.contestants: dict[int, str] = {}  # distinct names, by a result's position
        students = [each.student for each in report.standings]
        rows = zip(report.standings, distinct_names(students), list_columns(students), strict=True)
        for standing, name, columns in rows:
            own = {self.results[index].problem: self.results[index] for index in standing.results}
            self.scoreboard.append(
                StandingRow(standing, [*map(own.get, self.problems)], name, columns)
            )
            self.contestants |= dict.fromkeys(standing.results, name)
            self.owners |= dict.fromkeys(standing.results, standing.student)
        self.absences = sum(each.absent for each in report.standings)
        self.is_icpc = any(each.penalty is not None for each in report.standings)
        owned = [(name, self.results[index]) for index, name in self.contestants.items()]
        self.by_kind = class_failures.counts_by_kind(owned)
        self.by_contestant = class_failures.counts_by_contestant(self.by_kind)
        self.groups = class_failures.failure_groups(owned)

    def passed(self) -> bool:
        return not any(notice.ungraded for notice in self.notices)

    def counts(self) -> tuple[Text, list[Text]]:
        submissions = counted(len(self.results), "{0} submission", "{0} submissions")
        notices = counted(len(self.notices), "{0} notice", "{0} notices") if self.notices else ""
        absent = msg("{0} absent", self.absences) if self.absences else ""
        scope = msg("{0} from {1}", submissions, self._who())
        return scope, [*verdict_counts(self.results), absent, notices]

    def _who(self) -> Text:
        return headcount(len(self.scoreboard))

    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        found: dict[tuple[str, str], Mistake] = {}
        for index, result in enumerate(self.results):
            if result.diagnosis:
                first = Mistake(self.problems[result.problem], result.diagnosis, [])
                mistake = found.setdefault((result.problem, result.diagnosis.solution), first)
                mistake.contestants.append(self.contestants[index])
        return sorted(found.values(), key=lambda mistake: -len(mistake.contestants))

    def blocks(self, brief: bool) -> Iterator[Block]:
        if self.title or not brief:
            yield Heading(self.title or msg("Standings"))
        rows = list(map(self._table_row, self.scoreboard))
        # Problems go by number, as ten ids side by side would not fit a terminal.
        legend = ", ".join(f"{number}={id_}" for number, id_ in enumerate(self.problems, 1))
        cells = msg("each cell is tries/minute of the accepted one") if self.is_icpc else None
        yield Table(rows, msg("no contestants"), legend=clauses(legend, cells))
        yield Bullets(msg("Known mistakes"), list(map(self._mistake_line, self.mistakes())))
        yield Bullets(msg("The same undocumented mistake"), list(map(_group_line, self.groups)))
        kinds = [located(msg(KIND_NAMES[k]), str(n.total())) for k, n in self.by_kind.items()]
        yield Bullets(msg("Findings by kind"), [*kinds])
        own = [located(name, kinds_text(counts)) for name, counts in self.by_contestant.items()]
        yield Bullets(msg("Findings by contestant"), [*own])
        yield self.similar.block(brief)
        yield self.notice_block()

    def _table_row(self, shown: StandingRow) -> Row:
        standing = shown.standing
        row: Row = {"rank": str(standing.rank), "contestant": standing.contestant, **shown.columns}
        row["total"] = points(standing.score)
        if self.is_icpc:
            row["penalty"] = str(standing.penalty)
        for number, (id_, result) in enumerate(zip(self.problems, shown.results, strict=True), 1):
            row[str(number)] = _cell(result, standing.attempts.get(id_))
        if self.absences:
            row["note"] = _absence(standing)
        return row

    def _mistake_line(self, mistake: Mistake) -> Text:
        why = why_text(mistake.diagnosis.why, self.locale)
        who = located(len(mistake.contestants), ", ".join(mistake.contestants))
        return located(mistake.problem.id, msg("{0} ({1})", why, who))

    def sheets(self) -> dict[str, Sheet]:
        mistakes: Sheet = [[msg("problem"), msg("approach"), msg("why"), msg("count")]]
        mistakes[0].append(msg("contestants"))
        for problem, diagnosis, names in self.mistakes():
            why = in_locale(diagnosis.why, self.locale)
            mistakes.append([problem.id, diagnosis.solution, why, len(names), ", ".join(names)])
        numbered = {row.standing.id: row.name for row in self.scoreboard if row.standing.id}
        notices: Sheet = [[msg("contestant"), msg("file"), msg("notice")]]
        notices += [
            [numbered.get(e.id or "", e.contestant), e.file, e.message] for e in self.notices
        ]
        owners = map(self.contestants.get, range(len(self.results)))
        sheets = {
            N_("Standings"): self._standings_sheet(),
            N_("Results"): self.results_sheet(msg("contestant"), owners),
            N_("Mistakes"): mistakes,
            N_("Notices"): notices,
        }
        further = {N_("Findings"): self._findings_sheet(), N_("Same mistake"): self._groups_sheet()}
        further |= self.similar.sheets()
        further[N_("Tries")] = self._attempts_sheet()
        return sheets | {name: sheet for name, sheet in further.items() if len(sheet) > 1}

    def _standings_sheet(self) -> Sheet:
        listed = map(msg, self.scoreboard[0].columns if self.scoreboard else ())
        last = [*[msg("penalty")] * self.is_icpc, *[msg("note")] * bool(self.absences)]
        sheet: Sheet = [
            [msg("rank"), msg("contestant"), *listed, *self.problems, msg("total"), *last]
        ]
        for each, results, _, columns in self.scoreboard:
            scores = (round(result.score, 4) if result else None for result in results)
            sheet.append([each.rank, each.contestant, *columns.values(), *scores, each.score])
            sheet[-1] += [each.penalty] * self.is_icpc + [_absence(each)] * bool(self.absences)
        return sheet

    def _attempts_sheet(self) -> Sheet:
        sheet: Sheet = [[msg("contestant"), msg("problem"), msg("tries"), msg("minute")]]
        for row in self.scoreboard:
            attempts = row.standing.attempts.items()
            sheet += [[row.name, id_, each.tries, each.minute] for id_, each in attempts]
        return sheet

    def suites(self) -> list[tuple[Text, list[Case]]]:
        """The standings, where a class list has more to say of them than the results do."""
        if not (self.absences or any(row.columns for row in self.scoreboard)):
            return []
        cases = []
        for each, _, name, _ in self.scoreboard:
            properties = {"id": each.id, "class": each.class_name or None, "score": each.score}
            cases.append(Case(name, properties, "skipped" if each.absent else None, _absence(each)))
        return [(msg("Standings"), cases)]

    def _findings_sheet(self) -> Sheet:
        sheet: Sheet = [[msg("contestant"), *(msg(KIND_NAMES[kind]) for kind in self.by_kind)]]
        for name, counts in self.by_contestant.items():
            sheet.append([name, *map(counts.get, self.by_kind)])
        if self.by_kind:
            sheet.append([msg("total"), *(counts.total() for counts in self.by_kind.values())])
        return sheet

    def _groups_sheet(self) -> Sheet:
        sheet: Sheet = [[msg("problem"), msg("count"), msg("contestants"), msg("message")]]
        sheet[0].append(msg("smallest input"))
        for problem, names, message, smallest in self.groups:
            sheet.append([problem, len(names), ", ".join(names), message, smallest])
        return sheet

    def json_keys(self) -> dict[str, Any]:
        notices = list(map(notice_data, self.notices))
        return {
            "standings": list(map(standing_data, self.report.standings)),
            "notices": notices,
            **self.similar.json_keys(),
            "finding_counts": [
                {"kind": kind.value, "count": counts.total(), "contestants": dict(counts)}
                for kind, counts in self.by_kind.items()
            ],
            "failure_groups": [json_fields(each, *each._fields) for each in self.groups],
        }


class FeedbackView(ClassView):
    template = "sheet.html"

    def _who(self) -> Text:
        return self.scoreboard[0].standing.student.label

    def blocks(self, brief: bool) -> Iterator[Block]:
        ((standing, results, _, _),) = self.scoreboard
        if title := self.title if brief else self._who():
            yield Heading(title)
        if details := clauses(standing.class_name, _absence(standing)):
            yield Heading(details)
        rows: list[Row] = [
            {
                "problem": located(problem.id, in_locale(problem.title, self.locale)),
                "verdict": result.verdict.value if result else "-",
                "score": points(result.score if result else 0),
                N_("points"): points(problem.points),
                **({"note": tries_text(standing.attempts.get(problem.id))} if self.is_icpc else {}),
            }
            for problem, result in zip(self.problems.values(), results, strict=True)
        ]
        full = points(sum(each.points or 0 for each in self.problems.values()))
        total: list[Text] = [msg("total"), "", points(standing.score), full, *[""] * self.is_icpc]
        yield Table([*rows, dict(zip(rows[0], total, strict=True))])
        yield from (Explanation(e, e.message) for e in self.results if e.verdict is not Verdict.AC)
        yield self.notice_block()


def _group_line(group: FailureGroup) -> Text:
    who = located(len(group.contestants), ", ".join(group.contestants))
    given = group.smallest_input and located(
        msg("smallest input"), group.smallest_input.replace("\n", " ↵ ")
    )
    return located(group.problem, clauses(msg("{0} ({1})", group.message, who), given))


def _cell(result: Result | None, attempts: Attempts | None) -> str:
    if attempts and attempts.tries:
        return f"{attempts.tries}/{'-' if attempts.minute is None else attempts.minute}"
    if result is None:
        return "-"
    return points(result.score) if result.score or result.verdict is Verdict.AC else result.verdict


def tries_count(number: int) -> Text:
    return counted(number, "{0} try", "{0} tries")


def tries_text(attempts: Attempts | None) -> Text:
    if attempts is None or not attempts.tries:
        return ""
    tries = tries_count(attempts.tries)
    return (
        tries
        if attempts.minute is None
        else msg("{0}, solved in minute {1}", tries, attempts.minute)
    )


def _absence(standing: Standing) -> Text:
    return msg("absent") if standing.absent else ""


def distribution(problem: ProblemSummary, results: list[Result]) -> list[tuple[str, int]]:
    """How many got each score, the best first. Partial scores go into bands if there are many."""
    counts = Counter(round(result.score, 2) for result in results)
    best = round(problem.points or max(counts, default=0), 2)
    partial = sorted((score for score in counts if score not in (0, best)), reverse=True)
    middle = [(points(score), counts[score]) for score in partial]
    if len(partial) > _BANDS and best > 0:
        bands: Counter[int] = Counter()
        for score in partial:
            bands[min(max(int(score / best * _BANDS), 0), _BANDS - 1)] += counts[score]
        middle = [
            (f"{points(best * band / _BANDS)}–{points(best * (band + 1) / _BANDS)}", bands[band])
            for band in reversed(range(_BANDS))
        ]
    return [*([(points(best), counts[best])] if best else []), *middle, ("0", counts[0])]
