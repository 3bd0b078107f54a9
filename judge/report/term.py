"""The reports of a term: the whole class, and one student's own."""

from collections.abc import Iterator
from typing import Any

from wcwidth import wcswidth

from judge.model import N_, Text, clauses, counted, in_locale, joined, located, msg, say
from judge.model.explanation import FindingKind
from judge.model.term import (
    Entry,
    Mistake,
    MistakeMade,
    ProblemOutcome,
    TermContest,
    TermReport,
    TermStanding,
    Trend,
)
from judge.report import term_json
from judge.report.explanation import KIND_NAMES
from judge.report.view import Block, Bullets, Case, Row, Sheet, SheetCell, Table, View
from judge.report.wording import (
    VERDICT_NAMES,
    distinct_names,
    headcount,
    list_columns,
    points,
    why_text,
)

_DIRECTIONS = {"rising": N_("rising"), "steady": N_("steady"), "falling": N_("falling")}
_ARROWS = {"rising": "↗", "steady": "→", "falling": "↘"}
_HARDEST_SHOWN = 10
_MAX_NAMED_COLUMNS = 6  # more would not fit a terminal, so they go by number


class TermView(View):
    name, template = "term", "term.html"
    report: TermReport

    def __init__(self, report: TermReport, locale: str):
        super().__init__(report, locale)
        self.notices = report.notices
        students = [each.student for each in report.standings]
        self.rows = list(
            zip(report.standings, distinct_names(students), list_columns(students), strict=True)
        )
        names = (say(self.contest_name(each.name), locale) for each in report.contests)
        self.longest_name = max(map(wcswidth, names))  # in columns
        self.hardest = [each for each in report.hardest if each.solved < each.present][
            :_HARDEST_SHOWN
        ]

    def passed(self) -> bool:
        return not any(notice.ungraded for notice in self.notices)

    def counts(self) -> tuple[Text, list[Text]]:
        contests = counted(len(self.report.contests), "{0} contest", "{0} contests")
        return contests, [headcount(len(self.rows))]

    @staticmethod
    def contest_name(name: str) -> Text:
        return name or msg("default")

    @staticmethod
    def percent(value: float | None) -> str:
        return "-" if value is None else f"{value:.0f}%"

    @staticmethod
    def trend_text(trend: Trend | None) -> Text:
        if trend is None:
            return "-"
        direction = msg(_DIRECTIONS[trend.direction])
        change = f"{trend.change:+}" if trend.change else ""
        return joined(" ", (_ARROWS[trend.direction], direction, change))

    @staticmethod
    def score_text(entry: Entry | None) -> Text:
        if entry is None:
            return "-"
        return msg("absent") if entry.standing.absent else points(entry.standing.score)

    @staticmethod
    def max_score_text(contest: TermContest) -> Text:
        if contest.is_icpc:
            return counted(int(contest.max_score), "{0} problem", "{0} problems")
        return msg("{0} points", points(contest.max_score))

    def mistake_text(self, mistake: Mistake) -> Text:
        match mistake.kind:
            case "approach":
                return why_text(mistake.why, self.locale) if mistake.why else mistake.name
            case "finding":
                return msg(KIND_NAMES[FindingKind(mistake.name)])
        return msg(VERDICT_NAMES[mistake.name])

    def places_text(self, made: MistakeMade) -> Text:
        return joined(msg(", "), (each.path for each in made.places))

    def _recurring_text(self, standing: TermStanding) -> Text:
        counts = ((self.mistake_text(e.mistake), len(e.places)) for e in standing.recurring)
        return clauses(*(msg("{0} ×{1}", *each) for each in counts))

    def blocks(self, brief: bool) -> Iterator[Block]:
        contests = self.report.contests
        numbers = [str(number) for number in range(1, len(contests) + 1)]
        rows: list[Row] = [
            {
                "rank": str(each.rank),
                "contestant": each.student.name,
                **columns,
                "total": points(each.total),
                N_("mean"): self.percent(each.mean_percent),
                N_("trend"): self.trend_text(each.trend),
                **dict(zip(numbers, map(self.score_text, each.entries), strict=True)),
            }
            for each, _, columns in self.rows
        ]
        names = {number: e.name for number, e in zip(numbers, contests, strict=True) if e.name}
        names = names if len(contests) <= _MAX_NAMED_COLUMNS else {}
        yield Table(rows, msg("no contestants"), msg("Term report"), names=names)
        rows = [
            {
                N_("no."): number,
                N_("contest"): self.contest_name(each.name),
                N_("title"): in_locale(each.title, self.locale),
                N_("out of"): self.max_score_text(each),
                N_("present"): str(each.present),
                "mean": self.percent(each.mean_percent),
            }
            for number, each in zip(numbers, contests, strict=True)
        ]
        yield Table(rows, title=msg("Contests"))
        recurring: list[Text] = [
            located(name, msg("{0} ({1})", self.mistake_text(made.mistake), self.places_text(made)))
            for each, name, _ in self.rows
            for made in each.recurring
        ]
        yield Bullets(msg("Recurring mistakes"), recurring)
        yield Bullets(msg("The hardest problems"), list(map(self._problem_line, self.hardest)))
        yield self.notice_block()

    def _problem_line(self, outcome: ProblemOutcome) -> Text:
        template = N_("solved by {0} of {1}, mean {2}")
        solved = msg(template, outcome.solved, outcome.present, self.percent(outcome.mean_percent))
        return located(outcome.place.path, clauses(solved, self.commonest_text(outcome)))

    def commonest_text(self, outcome: ProblemOutcome) -> Text:
        if (made := outcome.commonest) is None:
            return ""
        return located(headcount(len(made.places)), self.mistake_text(made.mistake))

    def sheets(self) -> dict[str, Sheet]:
        notices: Sheet = [[msg("contest"), msg("notice")]]
        notices += [[each.file, each.message] for each in self.notices]
        return {
            N_("Term"): self._standings_sheet(),
            N_("Contests"): self._contests_sheet(),
            N_("Mistakes"): self._mistakes_sheet(),
            N_("The hardest problems"): self._problems_sheet(),
            N_("Notices"): notices,
        }

    def _standings_sheet(self) -> Sheet:
        listed = map(msg, self.rows[0][2] if self.rows else ())
        names = (self.contest_name(each.name) for each in self.report.contests)
        sheet: Sheet = [[msg("rank"), msg("contestant"), *listed, *names, msg("total")]]
        sheet[0] += [msg("mean %"), msg("trend"), msg("change in %"), msg("Recurring mistakes")]
        for each, _, columns in self.rows:
            row: list[SheetCell] = [each.rank, each.student.name, *columns.values()]
            row += [*map(_score_cell, each.entries), each.total, round(each.mean_percent, 1)]
            trend = each.trend
            row += [msg(_DIRECTIONS[trend.direction]), trend.change] if trend else [None, None]
            sheet.append([*row, self._recurring_text(each)])
        return sheet

    def _contests_sheet(self) -> Sheet:
        sheet: Sheet = [
            [msg("contest"), msg("title"), msg("out of"), msg("present"), msg("mean %")]
        ]
        for each in self.report.contests:
            names = self.contest_name(each.name), in_locale(each.title, self.locale)
            mean = each.mean_percent and round(each.mean_percent, 1)
            sheet.append([*names, each.max_score, each.present, mean])
        return sheet

    def _mistakes_sheet(self) -> Sheet:
        sheet: Sheet = [[msg("contestant"), msg("mistake"), msg("count"), msg("Problems")]]
        for standing, name, _ in self.rows:
            for each in standing.mistakes:
                what = self.mistake_text(each.mistake)
                sheet.append([name, what, len(each.places), self.places_text(each)])
        return sheet

    def _problems_sheet(self) -> Sheet:
        sheet: Sheet = [[msg("contest"), msg("problem"), msg("title"), msg("present")]]
        sheet[0] += [msg("attempted"), msg("solved"), msg("mean %"), msg("commonest mistake")]
        for each in self.report.hardest:
            names = self.contest_name(each.place.contest), each.place.problem
            counts = each.present, each.attempted, each.solved, round(each.mean_percent, 1)
            title = in_locale(each.title, self.locale)
            sheet.append([*names, title, *counts, self.commonest_text(each)])
        return sheet

    def suites(self) -> list[tuple[Text, list[Case]]]:
        """A contest's case fails below full marks, and a problem's unless all solved it."""
        totals = []
        for each, name, _ in self.rows:
            properties: dict[str, SheetCell] = {
                "id": each.student.id,
                "class": each.student.class_name or None,
                "rank": each.rank,
                "score": each.total,
                "trend": each.trend.direction if each.trend else None,
                "mistakes": self._recurring_text(each) or None,
            }
            totals.append(Case(name, properties))
        suites: list[tuple[Text, list[Case]]] = [(msg("total"), totals)]
        for position, contest in enumerate(self.report.contests):
            entries = ((name, each.entries[position]) for each, name, _ in self.rows)
            cases = [_case(name, entry, contest) for name, entry in entries if entry]
            suites.append((self.contest_name(contest.name), cases))
        hardest = [
            Case(e.place.path, {"solved": e.solved}, "failure", self._problem_line(e))
            for e in self.hardest
        ]
        return [*suites, (msg("The hardest problems"), hardest)] if hardest else suites

    def json_keys(self) -> dict[str, Any]:
        return term_json.term_data(self.report, self.locale)


class TermSheetView(TermView):
    template = "term_sheet.html"

    def counts(self) -> tuple[Text, list[Text]]:
        return super().counts()[0], [self.report.standings[0].student.label]

    def mistake_lists(self) -> list[tuple[Text, list[MistakeMade]]]:
        (own,) = self.report.standings
        others = [each for each in own.mistakes if not each.recurs]
        return [(msg("Recurring mistakes"), own.recurring), (msg("Other mistakes"), others)]

    def blocks(self, brief: bool) -> Iterator[Block]:
        (own,) = self.report.standings
        rows: list[Row] = [
            {
                "contest": self.contest_name(contest.name),
                "title": in_locale(contest.title, self.locale),
                "score": self.score_text(entry),
                "out of": self.max_score_text(contest),
                N_("share"): self.percent(entry.percent if entry else None),
            }
            for contest, entry in zip(self.report.contests, own.entries, strict=True)
        ]
        yield Table(rows, title=clauses(own.student.label, own.student.class_name))
        totals: Row = {"total": points(own.total), "mean": self.percent(own.mean_percent)}
        yield Table([totals | {"trend": self.trend_text(own.trend)}])
        for heading, made in self.mistake_lists():
            lines = (located(self.places_text(e), self.mistake_text(e.mistake)) for e in made)
            yield Bullets(heading, [*lines])

    def sheets(self) -> dict[str, Sheet]:
        return {"Term": self._standings_sheet(), "Mistakes": self._mistakes_sheet()}


def _score_cell(entry: Entry | None) -> SheetCell:
    if entry is None:
        return None
    return msg("absent") if entry.standing.absent else entry.standing.score


def _case(name: str, entry: Entry, contest: TermContest) -> Case:
    score = entry.standing.score
    if entry.standing.absent:
        return Case(name, {"score": score}, "skipped", msg("absent"))
    outcome = f"{points(score)} / {points(contest.max_score)}"
    return Case(
        name, {"score": score}, "failure" if score < round(contest.max_score, 4) else None, outcome
    )
