"""The reports of `run` and `submit`: a table of solutions for each problem."""

import re
from collections.abc import Iterator

from judge.model import N_, Text, Verdict, counted, joined, msg, one_line, say
from judge.model.report import RunReport, SubmitReport
from judge.model.result import GroupResult, Result
from judge.model.units import MB
from judge.report.view import Block, Explanation, Row, Table, View
from judge.report.wording import expected, problem_heading, texts_of, verdict_counts

_NOTE_LENGTH = 90
_MAX_TIMED_GROUPS = 6  # more would not fit a terminal


class _SolutionsView(View):
    template = "run.html"
    report: RunReport | SubmitReport

    def blocks(self, brief: bool) -> Iterator[Block]:
        for problem, results in self.by_problem():
            scored = any(
                each.score > 0 and (each.score != problem.points or each.verdict is not Verdict.AC)
                for each in results
            )
            rows = [self._row(result, scored) for result in results]
            if not any(row["note"] for row in rows):
                rows = [{key: row[key] for key in row if key != "note"} for row in rows]
            yield Table(rows, msg("no solutions"), problem_heading(problem, self.locale), results)
            if grouped := self.with_groups(results):
                yield _group_table(grouped)
            for result in results:
                if self._needs_explaining(result) or (result.diagnosis and not brief):
                    command = self._refute_command(result)
                    yield Explanation(result, self.explanation(result), command)

    def with_groups(self, results: list[Result]) -> list[Result]:
        """Those for a table by groups. One group besides the samples needs none."""
        return [e for e in results if sum(not group.is_sample for group in e.groups) > 1]

    def counterexamples(self) -> dict[tuple[str, str], dict[str, str]]:
        found = ((each, each.counterexample) for each in self.report.searches)
        return {(each.problem, each.solution): texts_of(it) for each, it in found if it}

    def _row(self, result: Result, scored: bool) -> Row:
        ran = result.memory_bytes > 0
        return {
            N_("solution"): result.solution,
            N_("language"): result.language or "",
            N_("verdict"): result.verdict.value,
            **self._expectation(result),
            **({N_("score"): f"{round(result.score, 2):g}"} if scored else {}),
            N_("time"): f"{result.cpu_seconds:.2f} s" if ran else "",
            N_("memory"): f"{result.memory_bytes / MB:.0f} MB" if ran else "",
            N_("note"): joined(" ", (self._note(result), msg("(cached)") if result.cached else "")),
        }

    def _expectation(self, result: Result) -> Row:
        return {}

    def _note(self, result: Result) -> Text:
        return result.message if result.verdict is Verdict.AC else ""

    def _refute_command(self, result: Result) -> str | None:
        return None

    def _needs_explaining(self, result: Result) -> bool:
        return result.verdict is not Verdict.AC


def _group_table(results: list[Result]) -> Table:
    names = {f"group {n}": group.name for n, group in enumerate(results[0].groups)}
    rows: list[Row] = []
    for result in results:
        cells = (_group_cell(each, len(names) <= _MAX_TIMED_GROUPS) for each in result.groups)
        rows.append({"solution": result.solution, **dict(zip(names, cells, strict=True))})
    return Table(rows, names=names)


def _group_cell(group: GroupResult, timed: bool) -> str:
    if group.verdict is Verdict.SKIP:
        return "-"
    time = f" {group.cpu_seconds:.2f} s" if timed and group.verdict is Verdict.AC else ""
    return f"{group.verdict}{time}{'' if group.as_expected else ' (!)'}"


class SubmitView(_SolutionsView):
    name = "submit"
    report: SubmitReport

    def passed(self) -> bool:
        return all(result.verdict is Verdict.AC for result in self.results)

    def counts(self) -> tuple[Text, list[Text]]:
        scope = counted(len(self.results), "{0} submission", "{0} submissions")
        return scope, verdict_counts(self.results)

    def _refute_command(self, result: Result) -> str | None:
        import shlex

        has_input = self.problems[result.problem].kind != "answer" and result.solution != "--answer"
        if not (has_input and result.failed_test and result.can_be_explained) or result.explanation:
            return None
        names = (self.report.given_name or result.problem, result.solution)
        words = [name if re.fullmatch(r"[\w./-]+", name) else shlex.quote(name) for name in names]
        return " ".join(["judge refute", *["--"] * any(e.startswith("-") for e in names), *words])


class RunView(_SolutionsView):
    name = "run"

    def passed(self) -> bool:
        return all(result.as_expected for result in self.results)

    def counts(self) -> tuple[Text, list[Text]]:
        wrong = sum(not result.as_expected for result in self.results)
        skipped = sum(result.verdict is Verdict.SKIP for result in self.results)
        solutions = counted(len(self.results), "{0} solution", "{0} solutions")
        problems = counted(len(self.problems), "{0} problem", "{0} problems")
        return msg("{0} of {1}", solutions, problems), [
            msg("{0} as expected", len(self.results) - wrong - skipped),
            msg("{0} NOT as expected", wrong) if wrong else "",
            msg("{0} skipped", skipped) if skipped else "",
        ]

    def explanation(self, result: Result) -> Text:
        return result.full_objection

    def _expectation(self, result: Result) -> Row:
        mark = "" if result.as_expected else "(!)"
        return {N_("expected"): joined(" ", (expected(result), mark))}

    def _note(self, result: Result) -> Text:
        note = one_line(say(result.message, self.locale), _NOTE_LENGTH)
        is_puzzle = self.problems[result.problem].kind == "answer"
        return msg("answer: {0}", note) if note and is_puzzle and result.failed_test else note

    def _needs_explaining(self, result: Result) -> bool:
        cut_short = len(say(result.message, self.locale)) > _NOTE_LENGTH
        return (cut_short and result.verdict is Verdict.SKIP) or not result.as_expected
