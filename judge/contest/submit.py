"""`judge submit`: grading one person's files or typed answer."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from judge.backends.batch import explain_all, judge_all
from judge.backends.interface import Invocation
from judge.backends.local import OpenBackend, local_backend
from judge.contest.visibility import Feedback, visible
from judge.grading.compilation import check_fit
from judge.languages.registry import LanguageRegistry
from judge.model import N_, InputError, Text, clauses, joined, msg, text_of
from judge.model.encoding import readable_path
from judge.model.problem import Kind, Problem
from judge.model.report import SubmitReport
from judge.model.submission import Source, Submission
from judge.proving.counterexamples import recall
from judge.storage.sources import read_source


class SubmitRequest(NamedTuple):
    problem: str
    files: Sequence[str]
    answer: str | None
    reveal: bool = False  # show an answer puzzle's expected answer
    explain: bool = False

    def check(self) -> None:
        if not self.files and self.answer is None:
            raise InputError(msg("after the PROBLEM, give a FILE to grade, or --answer TEXT"))


def submit(
    call: Invocation, request: SubmitRequest, open_backend: OpenBackend = local_backend
) -> SubmitReport:
    request.check()
    with ExitStack() as stack:
        problem = _open(call, request.problem, stack)
        points = call.workspace.points_of(problem)
        for warning in problem.doubts:
            call.observer.warn(warning)
        if problem.has_only_samples:
            text = N_("{0} has only samples, so even a wrong program may get AC")
            call.observer.warn(msg(text, problem.id))
        hidden = [problem.folder, *(Path(file).absolute().parent for file in request.files)]
        backend = stack.enter_context(open_backend(call, hidden))
        submissions, errors = _read(request, problem, backend.languages)
        call = structs.replace(
            call, policy=structs.replace(call.policy, score_counts=points is not None)
        )
        (problem,), results = judge_all(backend, [(problem, submissions)], call)
        secret = problem.kind is Kind.ANSWER and not request.reveal
        feedback = Feedback.SHEET if secret else Feedback.ALL
        report = SubmitReport(
            backend.sandbox,
            call.workspace.summarise([problem]),
            [visible(each, feedback) for each in results],
            errors,
            searches=list(recall(backend.machine, problem, submissions)),
            given_name=readable_path(request.problem),
        )
        if not request.explain or not any(each.can_be_explained for each in results):
            return report
        call.observer.judged(report)
        results = explain_all(backend, [(problem, submissions)], results, call)
        return structs.replace(report, results=[visible(each, feedback) for each in results])


def _open(call: Invocation, name: str, stack: ExitStack) -> Problem:
    try:
        return stack.enter_context(call.workspace.open(name))
    except InputError:
        if os.path.isfile(name) and LanguageRegistry(call.workspace.languages_file).of_file(name):
            text = N_("this is a program, and the problem comes first: judge submit PROBLEM FILE")
            raise InputError(msg(text), name) from None
        raise


def _read(
    request: SubmitRequest, problem: Problem, languages: LanguageRegistry
) -> tuple[list[Submission], list[Text]]:
    submissions, errors = [], []
    for file in request.files:
        try:
            submission = Submission(readable_path(file), read_source(Path(file)))
            check_fit(problem, submission, languages)
            submissions.append(submission)
        except InputError as error:
            is_typed = problem.kind is Kind.ANSWER and not re.search(r"/|\.[A-Za-z]", file)
            hint = msg("if it is your answer, put --answer before it")
            errors.append(clauses(text_of(error), hint if is_typed else None))
    if request.answer is not None:
        typed = Source({"answer.txt": os.fsencode(request.answer)})
        submissions.append(Submission("--answer", typed))
        check_fit(problem, submissions[-1], languages)
    if not submissions:
        raise InputError(joined("\n", errors))
    return submissions, errors
