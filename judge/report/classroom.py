"""The reports of a grading: the whole class, and one contestant's feedback sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.model import N_, Text, Verdict, clauses, counted, in_locale, located, msg, one_line
from judge.model.report import ClassReport, ProblemSummary, Standing
from judge.model.result import Diagnosis, Result
from judge.report import class_failures
from judge.report.class_failures import FailureGroup, kinds_text
from judge.report.explanation import KIND_NAMES
from judge.report.json_format import json_fields, standing_data
from judge.report.similarity import SimilarPrograms
from judge.report.view import Block, Bullets, Explanation, Heading, Row, Sheet, Table, View
from judge.report.wording import points, verdict_counts

_BANDS = 4


class StandingRow(NamedTuple):
    standing: Standing
    results: list[Result | None]  # one per problem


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
        for standing in report.standings:
            own = {self.results[index].problem: self.results[index] for index in standing.results}
            self.scoreboard.append(StandingRow(standing, list(map(own.get, self.problems))))
            self.contestants |= dict.fromkeys(standing.results, standing.contestant)
        owned = [(name, self.results[index]) for index, name in self.contestants.items()]
        self.by_kind = class_failures.counts_by_kind(owned)
        self.by_contestant = class_failures.counts_by_contestant(self.by_kind)
        self.groups = class_failures.failure_groups(owned)

    def passed(self) -> bool:
        return not any(notice.ungraded for notice in self.notices)

    def counts(self) -> tuple[Text, list[Text]]:
        submissions = counted(len(self.results), "{0} submission", "{0} submissions")
        notices = counted(len(self.notices), "{0} notice", "{0} notices") if self.notices else ""
        scope = msg("{0} from {1}", submissions, self._who())
        return scope, [*verdict_counts(self.results), notices]

    def _who(self) -> Text:
        return counted(len(self.scoreboard), "{0} contestant", "{0} contestants")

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
        rows = [_table_row(*row) for row in self.scoreboard]
        # Problems go by number, as ten ids side by side would not fit a terminal.
        legend = ", ".join(f"{number}={id_}" for number, id_ in enumerate(self.problems, 1))
        yield Table(rows, msg("no contestants"), legend=legend)
        yield Bullets(msg("Known mistakes"), list(map(self._mistake_line, self.mistakes())))
        yield Bullets(msg("The same undocumented mistake"), list(map(_group_line, self.groups)))
        kinds = [located(msg(KIND_NAMES[k]), str(n.total())) for k, n in self.by_kind.items()]
        yield Bullets(msg("Findings by kind"), [*kinds])
        own = [located(name, kinds_text(counts)) for name, counts in self.by_contestant.items()]
        yield Bullets(msg("Findings by contestant"), [*own])
        yield self.similar.block(brief)
        yield self._notices()

    def _mistake_line(self, mistake: Mistake) -> Text:
        why = one_line(in_locale(mistake.diagnosis.why, self.locale), 1000)
        who = located(len(mistake.contestants), ", ".join(mistake.contestants))
        return located(mistake.problem.id, msg("{0} ({1})", why, who))

    def _notices(self) -> Bullets:
        lines: list[Text] = [located(each.file, each.message) for each in self.notices]
        return Bullets(msg("Needs attention"), lines, alarming=True)

    def sheets(self) -> dict[str, Sheet]:
        timed = any(row.standing.penalty is not None for row in self.scoreboard)
        totals = [msg("total"), *[msg("penalty")] * timed]
        standings: Sheet = [[msg("rank"), msg("contestant"), *self.problems, *totals]]
        for each, results in self.scoreboard:
            scores = (round(result.score, 4) if result else None for result in results)
            penalty = [each.penalty] * timed
            standings.append([each.rank, each.contestant, *scores, each.score, *penalty])
        mistakes: Sheet = [[msg("problem"), msg("approach"), msg("why"), msg("count")]]
        mistakes[0].append(msg("contestants"))
        for problem, diagnosis, names in self.mistakes():
            why = in_locale(diagnosis.why, self.locale)
            mistakes.append([problem.id, diagnosis.solution, why, len(names), ", ".join(names)])
        notices: Sheet = [[msg("contestant"), msg("file"), msg("notice")]]
        notices += [[each.contestant, each.file, each.message] for each in self.notices]
        owners = map(self.contestants.get, range(len(self.results)))
        sheets = {
            N_("Standings"): standings,
            N_("Results"): self.results_sheet(msg("contestant"), owners),
            N_("Mistakes"): mistakes,
            N_("Notices"): notices,
        }
        further = {N_("Findings"): self._findings_sheet(), N_("Same mistake"): self._groups_sheet()}
        further |= self.similar.sheets()
        return sheets | {name: sheet for name, sheet in further.items() if len(sheet) > 1}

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
        notices = [json_fields(each, "contestant", "file", "message") for each in self.notices]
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
        return self.scoreboard[0].standing.contestant

    def blocks(self, brief: bool) -> Iterator[Block]:
        if title := self.title if brief else self._who():
            yield Heading(title)
        ((standing, results),) = self.scoreboard
        rows: list[Row] = [
            {
                "problem": located(problem.id, in_locale(problem.title, self.locale)),
                "verdict": result.verdict.value if result else "-",
                "score": points(result.score if result else 0),
                N_("points"): points(problem.points),
            }
            for problem, result in zip(self.problems.values(), results, strict=True)
        ]
        full = points(sum(each.points or 0 for each in self.problems.values()))
        total = (msg("total"), "", points(standing.score), full)
        yield Table([*rows, dict(zip(rows[0], total, strict=True))])
        yield from (Explanation(e, e.message) for e in self.results if e.verdict is not Verdict.AC)
        yield self._notices()


def _group_line(group: FailureGroup) -> Text:
    who = located(len(group.contestants), ", ".join(group.contestants))
    given = group.smallest_input and located(
        msg("smallest input"), group.smallest_input.replace("\n", " ↵ ")
    )
    return located(group.problem, clauses(msg("{0} ({1})", group.message, who), given))


def _table_row(standing: Standing, results: list[Result | None]) -> Row:
    row: Row = {"rank": str(standing.rank), "contestant": standing.contestant}
    row["total"] = points(standing.score)
    if standing.penalty is not None:
        row["penalty"] = str(standing.penalty)
    for number, result in enumerate(results, 1):
        scored = result and (result.score or result.verdict is Verdict.AC)
        row[str(number)] = "-" if not result else points(result.score) if scored else result.verdict
    return row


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
