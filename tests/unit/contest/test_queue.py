"""The queue, on a real database and a backend whose results the test hands in."""

from concurrent.futures import Future
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from msgspec import structs

from judge.backends.interface import Invocation
from judge.contest.accounts import Accounts
from judge.contest.database import Database
from judge.contest.loaded import LoadedContest
from judge.contest.queue import SubmissionQueue
from judge.contest.records import HandedIn, StoredContest
from judge.contest.store import ContestStore
from judge.model import Observer, Verdict, say
from judge.model.contest import Contest, ScoringRule
from judge.model.explanation import Explanation
from judge.model.policy import Policy
from judge.model.result import TestResult
from judge.model.student import Student
from judge.sandbox.run import Cancelled
from tests.unit.values import problem, result, summary


class Setup:
    capacity, sandbox = 1, "none"

    def __init__(self, folder, name=""):
        self.name = name
        self.delays, self.jobs, self.explaining, self.warnings = {}, [], [], []
        self.store = ContestStore(Database(folder), "")
        self.load()
        with Accounts(self.store.database).enrolling([*map(Student, "abc")], reset=False):
            pass
        self.restart()

    def load(self, rule="practice", end=None):
        self.loaded = LoadedContest(
            Contest(rule=ScoringRule(rule), end=end), {"p": problem("1")}, {}, ExitStack()
        )
        self.save(StoredContest(self.loaded.contest, [summary()]))

    def save(self, stored, rejudge=()):
        with self.store.database.transaction() as connection:
            self.store.save_contest(connection, stored, rejudge, {})

    def restart(self):
        call = Invocation(
            SimpleNamespace(contest_name=self.name), Policy(), Observer(self.warnings.append)
        )
        self.queue = SubmissionQueue(call, self.store.database, self, lambda: {"": self.loaded})

    def submit(self, problem, submission, policy, on_test):
        self.jobs.append((submission.name, policy, Future()))
        return self.jobs[-1][2]

    def explain(self, problem, submission, result, policy):
        self.explaining.append((submission.name, result, Future()))
        return self.explaining[-1][2]

    def add(self, *names, problem="p", by=1):
        for name in names:
            with self.store.database.transaction() as connection:
                self.store.add(connection, HandedIn(by, problem, name, b"", 0))

    def step(self, times=1):
        for _ in range(times):
            self.queue.step()
        return [name for name, _, _ in self.jobs]

    def finish(self, job, verdict, **fields):
        self.jobs[job][2].set_result(result(verdict, max_score=100, **fields))
        self.step()

    def rejudge(self):
        self.save(StoredContest(Contest(), []), ["p"])

    def verdicts(self):
        return [row.verdict for row in self.store.submissions()]


@pytest.fixture
def setup(tmp_path):
    return Setup(tmp_path)


def test_each_contestant_has_one_submission_judged_at_a_time(setup):
    setup.add("a1", "a2", "a3")
    setup.add("b1", "b2", by=2)
    setup.add("c1", by=3)
    assert setup.step(3) == ["a1", "b1", "c1"]
    setup.finish(1, "WA")
    assert setup.step(3) == ["a1", "b1", "c1", "b2"]
    assert setup.verdicts() == [None, None, None, "WA", None, None]
    assert all(policy.awaited and not policy.fresh for _, policy, _ in setup.jobs)


@pytest.mark.parametrize(
    ("rule", "score_counts", "stop_early"),
    [("practice", True, False), ("oi", True, True), ("ioi", True, True), ("icpc", False, True)],
)
def test_the_rule_says_how_many_tests_are_needed(setup, rule, score_counts, stop_early):
    setup.load(rule)
    setup.add("a")
    setup.step()
    policy = setup.jobs[0][1]
    assert (policy.score_counts, policy.stop_early) == (score_counts, stop_early)


def test_what_icpc_cut_short_is_judged_again_under_a_rule_with_points(setup):
    setup.load("icpc")
    setup.add("whole", "cut")
    for job, tests in enumerate([(), (TestResult("2", Verdict.SKIP),)]):
        setup.step()
        setup.finish(job, "WA", tests=tests)
    setup.load("icpc")
    assert setup.verdicts() == ["WA", "WA"]
    setup.load("ioi")
    assert setup.verdicts() == ["WA", None]


def test_replaced_problems_keep_their_files_until_their_last_job_ends(setup):
    old, closed = setup.loaded, []
    old.files.callback(closed.append, True)
    setup.add("a")
    setup.step()
    setup.load()
    setup.queue.retire(old.files)
    setup.step(2)
    assert not closed
    setup.finish(0, "AC")
    assert closed


def test_a_restart_takes_up_what_had_no_result(setup):
    setup.add("a", "b")
    setup.step()
    setup.finish(0, "AC")
    setup.step()
    setup.restart()
    assert setup.step() == ["a", "b", "b"]


def test_rejudging_is_fresh_and_waits_for_new_submissions(setup):
    setup.add("old")
    setup.step()
    setup.finish(0, "AC")
    setup.rejudge()
    setup.add("new")
    assert setup.step() == ["old", "new", "old"]
    assert [policy.fresh for _, policy, _ in setup.jobs] == [False, False, True]
    assert [policy.awaited for _, policy, _ in setup.jobs] == [True, True, False]


def test_a_result_from_before_a_rejudging_is_dropped(setup):
    setup.add("a")
    setup.step()
    setup.rejudge()
    setup.finish(0, "WA")
    assert (setup.verdicts(), setup.step()) == ([None], ["a", "a"])
    setup.finish(1, "AC")
    assert setup.verdicts() == ["AC"]


def test_the_queue_retries_nothing_that_the_backend_has_given_up(setup):
    setup.add("a")
    setup.step()
    setup.jobs[0][2].set_exception(OSError(5, "Input/output error"))
    assert (setup.step(3), setup.verdicts()) == (["a"], ["JE"])
    assert [say(each, "en") for each in setup.warnings] == ["submission 1: JE: Input/output error"]


def test_a_shutdown_leaves_the_submission_waiting(setup):
    setup.add("a")
    setup.step()
    setup.jobs[0][2].set_exception(Cancelled())
    setup.step()
    assert (setup.verdicts(), setup.warnings) == ([None], [])


def test_what_cannot_be_judged_now_holds_nobody_up(setup):
    setup.add(*"uvwxyz", problem="gone")
    setup.add("a", "b", "c")
    assert setup.step(9) == ["a"]
    setup.delays[setup.jobs[0][2]] = "no worker"
    assert setup.step() == ["a", "b"]
    delays = {id_: say(text, "en") for id_, text in setup.queue.claims.delays("").items()}
    assert delays == dict.fromkeys(
        range(1, 7), "gone is no longer in the contest, or no server has its files"
    ) | {7: "no worker"}
    for _ in range(2):
        setup.queue.report_stuck()
    assert len(setup.warnings) == 1


def test_a_failure_is_explained_once_after_its_verdict_and_again_after_a_restart(setup):
    setup.add("right.py")
    setup.add("wrong.py", by=2)
    setup.step()
    setup.finish(0, Verdict.AC)
    setup.finish(1, Verdict.WA)
    setup.step(2)
    setup.restart()
    setup.step()
    assert [name for name, _, _ in setup.explaining] == ["wrong.py"] * 2
    _, judged, future = setup.explaining[1]
    future.set_result(structs.replace(judged, explanation=Explanation(smallest_failing_input="1")))
    setup.step(3)
    assert setup.store.result(2).explanation.smallest_failing_input == "1"
    assert len(setup.explaining) == 2


def test_nothing_is_explained_while_the_rule_would_hide_it(setup):
    setup.load("icpc")
    setup.add("wrong.py")
    setup.step()
    setup.finish(0, Verdict.WA)
    setup.step(2)
    assert setup.explaining == []
    setup.load("icpc", end=1)
    setup.step()
    assert len(setup.explaining) == 1


def test_an_explanation_that_fails_or_is_outdated_leaves_the_verdict_alone(setup):
    setup.add("wrong.py")
    setup.step()
    setup.finish(0, Verdict.WA)
    setup.step()
    setup.rejudge()
    setup.explaining[0][2].set_result(result(Verdict.WA, explanation=Explanation()))
    setup.step(3)
    assert setup.store.result(1) is None
    setup.finish(1, Verdict.RE)
    setup.step(2)
    setup.explaining[1][2].set_exception(OSError("disk full"))
    setup.step(3)
    assert (setup.verdicts(), len(setup.explaining)) == ([Verdict.RE], 2)
    assert "could not be explained" in say(setup.warnings[-1], "en")
