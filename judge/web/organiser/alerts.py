"""What the organiser is told on every page. A new kind is one more function in _KINDS."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from judge.contest.search import WAITING, SubmissionSearch
from judge.model import N_, Text, counted, in_locale, located, msg
from judge.web.visitor import Visitor


class Alert(NamedTuple):
    text: Text
    path: str  # of its cause, below /organiser
    is_urgent: bool = True


def problem_warnings(visitor: Visitor) -> dict[str, tuple[Text, ...]]:
    problems = visitor.live.loaded.problems.values()
    return {e.id: (*e.errors, *e.warnings) for e in problems if e.errors or e.warnings}


def _submissions(count: int) -> Text:
    return counted(count, "{0} submission", "{0} submissions")


def _unjudged(visitor: Visitor) -> Iterator[Alert]:
    titles = {
        each.id: f"{number}. {in_locale(each.title, visitor.locale)}"
        for number, each in enumerate(visitor.problems(), 1)
    }
    template = N_("{0} could not be judged ({1}). Mend the cause, and rejudge.")
    counts = SubmissionSearch(visitor.live.store).counts_unjudged(list(titles))
    for (problem, verdict), count in counts.items():
        text = located(titles[problem], msg(template, _submissions(count), verdict))
        yield Alert(text, f"/submissions?{urlencode({'problem': problem, 'verdict': verdict})}")


def _delays(visitor: Visitor) -> Iterator[Alert]:
    reasons = Counter(visitor.contests.queue.claims.delays(visitor.live.name).values())
    for reason, count in reasons.items():
        text = msg("{0} must wait: {1}", _submissions(count), reason)
        yield Alert(text, f"/submissions?verdict={WAITING}")


def _warnings(visitor: Visitor) -> Iterator[Alert]:
    if count := len(problem_warnings(visitor)):
        text = msg("There are warnings about {0}.", counted(count, "{0} problem", "{0} problems"))
        yield Alert(text, "#warnings", is_urgent=False)


def _files(visitor: Visitor) -> Iterator[Alert]:
    reasons = *visitor.contests.unread.values(), *visitor.live.differing_files()
    return (Alert(each, "/contest#files") for each in reasons)


def _shared_problems(visitor: Visitor) -> Iterator[Alert]:
    guarded = visitor.contests.guarded_elsewhere(visitor.live, visitor.now)
    template = N_("{0} is open here, and is also in “{1}”, which is not over.")
    for problem in visitor.problems() if visitor.contest.has_started(visitor.now) else ():
        if other := guarded.get(problem.id):
            title = in_locale(other.title, visitor.locale) or other.name or "contest.yaml"
            text = msg(template, in_locale(problem.title, visitor.locale), title)
            yield Alert(text, "/contest#files", is_urgent=False)


_KINDS = (
    _files,
    _shared_problems,
    _unjudged,
    _delays,
    _warnings,
)


def alerts_for(visitor: Visitor) -> list[Alert]:
    return [alert for kind in _KINDS for alert in kind(visitor)]
