"""Findings from a wrong output, each at the line that printed it."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cached_property

from judge.explain import outputs
from judge.explain.findings import NOWHERE, Fault, Place
from judge.explain.outputs import OutputFault
from judge.explain.printed_lines import Span, place_of, printed_spans
from judge.explain.rerun import KEPT_BYTES, Rerunner
from judge.formats.test_data import clean_start
from judge.grading.machine import Context
from judge.grading.testcase import TestcaseRunner
from judge.languages import syntax
from judge.model import Verdict, msg
from judge.model.explanation import Finding, FindingKind
from judge.model.problem import Kind, Problem, Test

_MAX_LINES_TRIED = 30
_OTHER_TESTS = 2


def output_fault(
    context: Context, test: Test, output: bytes, literals: list[str]
) -> OutputFault | None:
    problem = context.problem
    if (answer := _answer(problem, test)) is None or len(output) >= KEPT_BYTES:
        return None
    texts, comparison = (output, answer), test.comparison

    def is_right(rest: bytes) -> bool:
        if not problem.checkers:
            return outputs.same_words(rest, answer, comparison)
        return TestcaseRunner(context).check([rest], test).verdict is Verdict.AC

    return (
        outputs.invisible_byte(*texts)
        or outputs.spacing(*texts, comparison)
        or outputs.decimals(*texts, comparison)
        or outputs.extra_literals(*texts, literals, is_right)
        or outputs.extra_around_numbers(*texts, comparison)
        or (outputs.extra_words(*texts, comparison) if problem.kind is Kind.ANSWER else None)
    )


def _answer(problem: Problem, test: Test) -> bytes | None:
    if problem.interactor or not problem.answers_are_outputs or test.answer is None:
        return None
    answer = clean_start(test.answer, problem.encoding, KEPT_BYTES)
    return answer if len(answer) < KEPT_BYTES else None


def output_findings(rerunner: Rerunner, others: Sequence[Rerunner]) -> list[Finding]:
    """`others` are for other tests that it fails."""
    if rerunner.again.result.verdict is not Verdict.WA:
        return []
    return _WrongOutput(rerunner).findings(others)


class _WrongOutput:
    def __init__(self, rerunner: Rerunner):
        self._rerunner, self._output = rerunner, rerunner.again.output
        self._answer = _answer(rerunner.problem, rerunner.test)

    def findings(self, others: Sequence[Rerunner]) -> list[Finding]:
        rerunner = self._rerunner
        nodes = (node for each in rerunner.sources.values() for node in each.nodes(*syntax.STRINGS))
        literals = [syntax.code(each).lstrip("fFrRbuL").strip("\"'") for each in nodes]
        found = output_fault(rerunner.context, rerunner.test, self._output, literals)
        if not (found := found or self._extra_lines(others)):
            return []
        return [found.fault.at(place_of(self._spans, found.offset) or NOWHERE)]

    @cached_property
    def _spans(self) -> list[Span]:
        """Empty unless marking has left the output as it was."""
        if self._rerunner.ample_seconds > self._rerunner.seconds_left:
            return []
        spans = printed_spans(self._rerunner, {})
        return spans if b"".join(each.text for each in spans) == self._output else []

    def _extra_lines(self, others: Sequence[Rerunner]) -> OutputFault | None:
        """Statements without whose output the rest is right, here and on other tests."""
        # For a puzzle, this would pick the answer out of a list of guesses.
        if self._rerunner.problem.kind is Kind.ANSWER or not self._holds_the_answer():
            return None
        wrong = [_WrongOutput(e) for e in others if e.failed.verdict is Verdict.WA][:_OTHER_TESTS]
        places = list(dict.fromkeys(each.place for each in self._spans if each.text.strip()))
        tried = [{each} for each in places] + [set(places) - {each} for each in places]
        for left_out in tried[: 2 * _MAX_LINES_TRIED]:
            if None not in left_out and all(e._is_right_without(left_out) for e in (self, *wrong)):
                first = next(n for n, each in enumerate(self._spans) if each.place in left_out)
                offset = sum(len(each.text) for each in self._spans[:first])
                return outputs.extra_fault(self._spans[first].text, offset)
        return None

    def _holds_the_answer(self) -> bool:
        """Its bytes are there in order, among more words. Only then is marking worth a build."""
        wanted, remaining = (self._answer or b"").split(), iter(self._output)
        is_longer = len(self._output.split()) > len(wanted) > 0
        return is_longer and all(byte in remaining for byte in b"".join(wanted))

    def _is_right_without(self, left_out: Container[Place | None]) -> bool:
        rest = b"".join(each.text for each in self._spans if each.place not in left_out)
        comparison = self._rerunner.test.comparison
        return self._answer is None or outputs.same_words(rest, self._answer, comparison)


def flood_findings(rerunner: Rerunner) -> list[Finding]:
    """The line that prints most of an output that is over the limit."""
    if (answer := _answer(rerunner.problem, rerunner.test)) is None:
        return []
    printed: Counter[Place | None] = Counter()
    for span in printed_spans(rerunner, {"output_bytes": KEPT_BYTES}):
        printed[span.place] += len(span.text)
    for place, size in printed.most_common(1):
        if place and size > max(2 * len(answer), KEPT_BYTES // 64):
            what = msg("this line prints far more than the whole answer")
            remedy = msg("check that its loop ends, and remove any debugging output")
            return [Fault(FindingKind.EXTRA_OUTPUT, what, remedy, has_values=False).at(place)]
    return []
