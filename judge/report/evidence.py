"""The reports of `refute` and `audit`: sections of counterexamples and findings."""

from collections.abc import Iterator
from typing import Any, ClassVar

import msgspec
from msgspec.structs import asdict

from judge.model import N_, Text, counted, joined, located, msg
from judge.model.evidence import Audit, AuditFinding, Counterexample, Margin, Search, Survivor
from judge.model.report import AuditReport, RefuteReport
from judge.model.units import format_seconds
from judge.report.json_format import json_fields
from judge.report.view import Block, Heading, Item, Section, Sheet, View
from judge.report.wording import problem_heading, texts_of, why_text


class _EvidenceView(View):
    template = "evidence.html"
    heading: ClassVar[Text]

    def passed(self) -> bool:
        return not any(item.failed for section in self.sections for item in section.items)

    def blocks(self, brief: bool) -> Iterator[Block]:
        yield Heading(problem_heading(self.report.problems[0], self.locale))
        yield from self.sections

    def sheets(self) -> dict[str, Sheet]:
        labels = ("input", "expected", "got")
        rows: Sheet = [[msg("section"), msg("finding"), msg("change"), *map(msg, labels)]]
        for heading, items in self.sections:
            rows += [[heading, e.title, e.diff, *map(e.texts.get, labels)] for e in items]
        return {N_("Findings"): rows}


class RefuteView(_EvidenceView):
    name, heading = "refute", msg("Search for counterexamples")
    report: RefuteReport

    def __init__(self, report: RefuteReport, locale: str):
        super().__init__(report, locale)
        if items := [_search(each, locale) for each in report.searches]:
            self.sections = [Section(msg("Counterexamples"), items)]

    def counts(self) -> tuple[Text, list[Text]]:
        refuted = sum(bool(each.counterexample) for each in self.report.searches)
        solutions = counted(len(self.report.searches), "{0} solution", "{0} solutions")
        return self.report.problems[0].id, [msg("{0} of {1} refuted", refuted, solutions)]

    def blocks(self, brief: bool) -> Iterator[Block]:
        for block in super().blocks(brief):
            yield Section("", block.items) if brief and isinstance(block, Section) else block

    def json_keys(self) -> dict[str, Any]:
        searches = list(map(_search_data, self.report.searches))
        return {
            "counterexamples": [each for each in searches if "input" in each],
            "unrefuted": [each for each in searches if "input" not in each],
        }


class AuditView(_EvidenceView):
    name, heading = "audit", msg("Audit")

    def __init__(self, report: AuditReport, locale: str):
        super().__init__(report, locale)
        self._audit = audit = report.audit
        unrefuted = [each for each in audit.survivors if not each.search.counterexample]
        survivors = msg("Survivors, possibly equivalent")
        if not audit.has_generator:
            survivors = msg("{0} (no validator or generator.py to try them)", survivors)
        sections = {
            survivors: [_survivor(each, audit) for each in unrefuted],
            msg("Time limit"): list(map(Item, _margin(audit.margin))) if audit.margin else [],
            msg("Advice"): [Item(each.message) for each in audit.findings if not each.serious],
            msg("Faults"): [Item(each.message, True) for each in audit.findings if each.serious],
            msg("Proven gaps"): [_survivor(each, audit) for each in audit.gaps],
        }
        self.sections = [Section(heading, items) for heading, items in sections.items() if items]

    def counts(self) -> tuple[Text, list[Text]]:
        audit = self._audit
        serious = sum(each.serious for each in audit.findings)
        mutants = counted(audit.caught + len(audit.survivors), "{0} mutant", "{0} mutants")
        return audit.problem, [
            msg("{0} of {1} caught", audit.caught, mutants),
            counted(len(audit.gaps), "{0} proven gap", "{0} proven gaps"),
            msg("{0} more not tried in the time", audit.not_tried) if audit.not_tried else "",
            counted(serious, "{0} fault", "{0} faults") if serious else "",
        ]

    def json_keys(self) -> dict[str, Any]:
        audit = self._audit
        untested = json_fields(audit, "not_compiled", "not_tried")
        survivors = [_search_data(e.search, change=asdict(e.change)) for e in audit.survivors]
        return {
            "mutants": {"caught": audit.caught, "survived": len(survivors), **untested},
            "gaps": [each for each in survivors if "input" in each],
            "possibly_equivalent": [each for each in survivors if "input" not in each],
            "time_limit": msgspec.to_builtins(audit.margin),
            "findings": list(map(_in_english, audit.findings)),
        }


def _in_english(found: Counterexample | AuditFinding) -> dict[str, Any]:
    return asdict(found) | json_fields(found, "message")


def _search_data(search: Search, **more: object) -> dict[str, Any]:
    found = _in_english(search.counterexample) if search.counterexample else {}
    return {"solution": search.solution, "tried": search.tried, **found, **more}


def _remarks(found: Counterexample) -> Iterator[Text]:
    if found.test:
        yield msg("This is the smallest test that it fails: {0}.", found.test)
    if found.made_from:
        yield msg("It was made from test {0}.", found.made_from)
    if not found.shrunk:
        yield msg("The time ran out while shrinking; more --time may find a smaller input.")
    if found.saved_as and (found.saved_as != found.test or found.also_saved_as):
        yield msg("Saved as test {0}.", joined(", ", (found.saved_as, *found.also_saved_as)))


def _no_failure(search: Search) -> Text:
    return counted(search.tried, "no failure among {0} input", "no failure among {0} inputs")


def _search(search: Search, locale: str) -> Item:
    if (found := search.counterexample) is None:
        text = N_("{0}: {1}, which does not prove it right")
        return Item(msg(text, search.solution, _no_failure(search)))
    notes = [why_text(search.why, locale)] if search.why else []
    title = located(search.solution, located(found.verdict, found.message))
    return Item(title, True, [*notes, *_remarks(found)], texts=texts_of(found))


def _survivor(survivor: Survivor, audit: Audit) -> Item:
    change, search = survivor.change, survivor.search
    inner = "" if search.solution.endswith(change.file) else f"/{change.file}"
    place: Text = f"{search.solution}{inner}:{change.line}"
    if change.other_lines:
        more = counted(change.other_lines, "and {0} more line", "and {0} more lines")
        place = joined(" ", (place, more))
    diff = f"- {change.before}\n+ {change.after}"
    if found := search.counterexample:
        text = N_("{0} passes every test, but gets {1} here: {2}")
        title = msg(text, place, found.verdict, found.message)
        return Item(title, True, list(_remarks(found)), diff, texts_of(found))
    return Item(located(place, _no_failure(search)) if audit.has_generator else place, diff=diff)


def _margin(margin: Margin) -> Iterator[Text]:
    def against_limit(seconds: float) -> Text:
        share = seconds / margin.limit_seconds
        return msg("{0} s, {1} of the limit", f"{seconds:.2f}", f"{share:.0%}")

    slowest = against_limit(margin.accepted_seconds)
    yield msg("slowest accepted: {0}, {1}", margin.slowest_accepted, slowest)
    if margin.too_slow_seconds is None:
        yield msg("no solution is expected to be too slow, so nothing bounds the limit from above")
    else:
        time = against_limit(margin.too_slow_seconds)
        time = msg("over {0}", time) if margin.stopped else time
        yield msg("fastest too slow: {0}, {1}", margin.fastest_too_slow, time)
    limit, suggested = format_seconds(margin.limit_seconds), margin.suggested_seconds
    if suggested is None:
        yield msg("no limit keeps the two well apart, {0} included; add larger tests", limit)
    elif suggested == margin.limit_seconds:
        yield msg("suggested limit: {0}, as it is", limit)
    else:
        yield msg("suggested limit: {0}, instead of {1}", format_seconds(suggested), limit)
