"""What a new reading of its files would change in a served contest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from judge.contest.records import StoredContest, SubmissionRow
from judge.contest.scoreboard import counts
from judge.contest.visibility import access_to
from judge.model import N_, Text, counted, in_locale, joined, msg
from judge.model.contest import Contest
from judge.model.message import Message
from judge.model.report import ProblemSummary

_NONE = msg("not set")
_STARTS = msg("The contest starts at once, and contestants see its problems.")


class Change(NamedTuple):
    what: Text
    before: Text | float  # a number is a moment
    after: Text | float


class Departure(Struct, frozen=True):
    """A problem that leaves, and has submissions."""

    problem: ProblemSummary
    submissions: int
    successor: str  # the id of one that joins and seems to be the same, or ""
    is_renamed: bool  # its successor is judged exactly as it was


class Changes(Struct, frozen=True):
    settings: list[Change]
    consequences: list[Message]
    joining: list[ProblemSummary]
    staying: list[ProblemSummary]
    leaving: list[Departure]
    edited: list[ProblemSummary]  # those that stay, and are judged otherwise
    retested: list[ProblemSummary]  # those of them that have submissions

    def __bool__(self) -> bool:
        return bool(self.settings or self.consequences or self.edited)

    def notes(self) -> Iterator[Text]:
        """What matters most, for a server that applies them as it starts."""
        yield from self.consequences
        for each in self.leaving:
            if each.is_renamed:
                yield msg("{0} is now {1}, with its submissions", each.problem.id, each.successor)
            else:
                yield msg("{0} has left, so its submissions no longer count", each.problem.id)
        for problem in self.retested:
            yield msg("{0} has been edited, so rejudge its submissions", problem.id)


def changes_between(
    old: StoredContest | None,
    new: StoredContest,
    rows: Sequence[SubmissionRow],
    now: float,
    locale: str,
) -> Changes:
    """Without `old`, the contest has never been served."""
    if old is None:
        settings = [*_of_contest(Contest(), new.contest)]
        settings += _of_problems(StoredContest(Contest(), []), new, locale)
        starts = [_STARTS] if new.contest.has_started(now) else []
        return Changes(settings, starts, new.problems, [], [], [], [])
    before, after = ({each.id: each for each in side.problems} for side in (old, new))
    sent = Counter(row.problem for row in rows)
    joining = [each for each in new.problems if each.id not in before]
    gone = (each for each in old.problems if each.id not in after and sent[each.id])
    leaving = [Departure(e, sent[e.id], *_successor(e, old, new, joining)) for e in gone]
    # An earlier release stored no digests.
    differs = {id_ for id_, each in new.digests.items() if old.digests.get(id_, each) != each}
    edited = [each for each in new.problems if each.id in differs]
    retested = [each for each in edited if sent[each.id]]
    staying = [each for each in new.problems if each.id in before]
    settings = [*_of_contest(old.contest, new.contest), *_of_problems(old, new, locale)]
    if old.languages_digest not in ("", new.languages_digest):
        settings.append(Change("languages.yaml", "", msg("edited")))
    consequences = list(_consequences(old, new, rows, now))
    return Changes(settings, consequences, joining, staying, leaving, edited, retested)


def _successor(
    gone: ProblemSummary, old: StoredContest, new: StoredContest, joining: list[ProblemSummary]
) -> tuple[str, bool]:
    by_tests = [each for each in joining if new.digests[each.id] == old.digests.get(gone.id)]
    by_title = [each for each in by_tests or joining if each.title == gone.title]
    found = next((each[0].id for each in (by_tests, by_title) if len(each) == 1), "")
    return found, bool(found and by_tests)


def _of_contest(old: Contest, new: Contest) -> Iterator[Change]:
    def values(contest: Contest) -> dict[str, Text | float | None]:
        rules = contest.language_rules
        factors = (f"{language} ×{factor:g}" for language, factor in rules.time_factors.items())
        return {
            N_("Title"): " / ".join(contest.title.values()),
            N_("Rule"): contest.rule.value,
            N_("Start"): contest.start,
            N_("End"): contest.end,
            N_("Freeze"): contest.freeze,
            N_("Penalty"): msg("{0} min", contest.penalty_minutes),
            N_("After the end"): msg("practice goes on")
            if contest.practice_after_end
            else msg("closed"),
            N_("Compilers"): rules.compilers,
            N_("Languages"): ", ".join(rules.allowed),
            N_("Time factors"): ", ".join(factors),
        }

    for (what, before), after in zip(values(old).items(), values(new).values(), strict=True):
        if before != after:
            yield Change(msg(what), before or _NONE, after or _NONE)


def _of_problems(old: StoredContest, new: StoredContest, locale: str) -> Iterator[Change]:
    def named(problem: ProblemSummary) -> str:
        return f"{in_locale(problem.title, locale)} ({problem.id})"

    def worth(problem: ProblemSummary) -> Text:
        return _NONE if problem.points is None else msg("{0} points", f"{problem.points:g}")

    before, after = ({each.id: each for each in side.problems} for side in (old, new))
    for each in old.problems:
        if each.id not in after:
            yield Change(named(each), worth(each), msg("leaves the contest"))
    for each in new.problems:
        if (was := before.get(each.id)) is None:
            yield Change(named(each), msg("not in the contest"), worth(each))
            continue
        if was.points != each.points:
            yield Change(named(each), worth(was), worth(each))
        if any(
            getattr(was, key) != getattr(each, key) for key in ("title", "statement", "figures")
        ):
            yield Change(named(each), "", msg("its title or statement is edited"))
    orders = [[e for e in own if e in other] for own, other in ((before, after), (after, before))]
    if orders[0] != orders[1]:
        yield Change(msg("The problems' order"), *(joined(", ", each) for each in orders))


def _consequences(
    before: StoredContest, after: StoredContest, rows: Sequence[SubmissionRow], now: float
) -> Iterator[Message]:
    old, new = before.contest, after.contest
    if not old.has_started(now) and new.has_started(now):
        yield _STARTS
    if old.has_started(now) and not new.has_started(now):
        yield msg("The contest closes until its new start.")
    if not old.has_ended(now) and new.has_ended(now):
        yield msg("The contest ends at once.")
    if old.has_ended(now) and new.is_open(now, None):
        yield msg("The contest opens again, though its results have been shown.")
    was, is_ = access_to(old, now, False), access_to(new, now, False)
    if (is_.feedback > was.feedback and is_.problems) or (was.frozen and not is_.frozen):
        yield msg("Contestants at once see results that are hidden now.")
    if old.rule is not new.rule and rows:
        yield msg("The standings are worked out anew, by another rule.")
    if lost := sum(counts(old, row) and not counts(new, row) for row in rows):
        count = counted(lost, "{0} submission", "{0} submissions")
        yield msg("Outside the new times, and so no longer counted: {0}.", count)
    freezes = {(each.as_read or each.contest).freeze for each in (before, after)}
    if old.is_frozen(now) and new.is_frozen(now) and len(freezes) > 1:
        yield msg("The freeze that has begun stays, until you lift it or the contest ends.")
