"""Telling a setter whether a problem is ready."""

import time

from msgspec import structs

from judge.authoring.proof.checkup import check_up
from judge.authoring.proof.margin import measure_margin
from judge.authoring.proof.mutation_testing import MutationTest
from judge.authoring.proof.refute import Effort
from judge.authoring.proof.session import session
from judge.encoding import readable_name
from judge.errors import InputError
from judge.evidence import Audit
from judge.grading.batch import Assignment, Observer, judge_all
from judge.grading.engine import Engine
from judge.operations import Settings
from judge.problem.model import Kind, Problem
from judge.result import Report
from judge.workspace import Workspace

_MARGIN_SHARE = 0.15


def audit(
    workspace: Workspace, name: str, effort: Effort, settings: Settings, observer: Observer
) -> Report:
    with session(workspace, name, settings, observer, writing=effort.save) as (engine, problem):
        assignments = [Assignment(problem, problem.solutions)]
        report = judge_all(engine, "audit", assignments, Observer(observer.warn))
        limits = structs.replace(problem.limits, seconds=report.problems[0].time_limit_seconds)
        problem = structs.replace(problem, limits=limits)
        return engine.start(_audit, engine, problem, report, effort, observer).result()


def _audit(
    engine: Engine, problem: Problem, report: Report, effort: Effort, observer: Observer
) -> Report:
    findings = check_up(engine, problem, report.results)
    deadline = time.monotonic() + effort.seconds
    margin = measure_margin(engine, problem, report.results, effort.seconds * _MARGIN_SHARE)
    found = Audit(problem=problem.id, has_generator=problem.generator is not None)
    mutation_test = MutationTest(engine, problem, effort, observer)
    try:
        if problem.kind is not Kind.ANSWER:
            found = mutation_test.run(report.results, deadline)
    except InputError as error:
        mutation_test.errors.append(error)
    errors = [readable_name(str(each)) for each in (*problem.errors, *mutation_test.errors)]
    if found.not_tried:
        observer.warn(f"{found.not_tried} mutants were not tried; give more --time")
    found = structs.replace(found, margin=margin, findings=findings)
    return structs.replace(report, audit=found, errors=errors, finished_at=time.time())
