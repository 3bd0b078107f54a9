"""The queue, on both databases and a backend whose results the test hands in."""

from concurrent.futures import Future
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from msgspec import structs
from sqlalchemy import event, insert, update

from judge.backends.interface import Invocation
from judge.contest.accounts import Accounts
from judge.contest.claims import TurnTakenError
from judge.contest.database import Database, DatabaseError
from judge.contest.loaded import LoadedContest
from judge.contest.queue import SubmissionQueue
from judge.contest.records import HandedIn, StoredContest
from judge.contest.schema import servers, submissions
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

    def __init__(self, database, name=""):
        self.name, self.contests = name, {}
        self.delays, self.jobs, self.explaining, self.warnings = {}, [], [], []
        self.store = ContestStore(database, "")
        self.load()
        with Accounts(database).enrolling([*map(Student, "abcd")], reset=False):
            pass
        self.start()

    def load(self, rule="practice", end=None):
        self.loaded = LoadedContest(
            Contest(rule=ScoringRule(rule), end=end), {"p": problem("1")}, {}, ExitStack()
        )
        self.save(StoredContest(self.loaded.contest, [summary()]))

    def save(self, stored, rejudge=()):
        with self.store.database.transaction() as connection:
            self.store.save_contest(connection, stored, rejudge, {})

    def restart(self):
        if self.store.database.kind.identity:
            self.fall_silent()
        self.start()

    def fall_silent(self):
        with self.store.database.transaction() as connection:
            own = update(servers).where(servers.c.name == self.queue.claims._name)
            connection.execute(own.values(seen_at=servers.c.seen_at - 11))

    def start(self):
        call = Invocation(
            SimpleNamespace(contest_name=self.name), Policy(), Observer(self.warnings.append)
        )
        self.queue = SubmissionQueue(
            call, self.store.database, self, lambda: {"": self.loaded} | self.contests
        )

    def submit(self, problem, submission, policy, on_test):
        self.jobs.append((submission.name, policy, Future()))
        return self.jobs[-1][2]

    def explain(self, problem, submission, result, policy):
        self.explaining.append((submission.name, result, Future()))
        return self.explaining[-1][2]

    def add(self, *names, problem="p", by=1, contest="", late=False):
        for name in names:
            with self.store.database.transaction() as connection:
                new = HandedIn(by, problem, name, b"", 0, late)
                ContestStore(self.store.database, contest).add(connection, new)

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
def setup(database):
    return Setup(database)


@pytest.fixture
def other(setup):
    """A second server."""
    return Setup(setup.store.database, "other")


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


def test_a_late_submission_runs_all_its_tests(setup):
    setup.load("icpc")
    setup.add("a", late=True)
    setup.step()
    assert (setup.jobs[0][1].score_counts, setup.jobs[0][1].stop_early) == (True, False)


def test_a_contestant_has_one_turn_among_all_servers_and_contests(setup, other):
    setup.contests = other.contests = {"week2": setup.loaded}
    setup.add("a1")
    setup.add("a2", contest="week2")
    assert (setup.step(2), other.step(2)) == (["a1"], [])
    assert other.queue.claims.count_running("") == 1
    setup.jobs[0][2].set_result(result("AC"))
    setup.contests = {}
    assert (setup.step(), other.step()) == (["a1"], ["a2"])
    assert [setup.queue.claims.count_running(name) for name in ("", "week2")] == [0, 1]


def test_a_server_leaves_work_to_an_idle_one(setup, other):
    for account, name in enumerate("abcd", 1):
        setup.add(name, by=account)
    assert setup.step(3) == ["a"]
    assert other.step(3) == ["b", "c"]
    assert setup.step(3) == ["a", "d"]


def test_a_silent_servers_work_is_taken_over_and_its_late_result_is_dropped(setup, other):
    setup.add("a")
    setup.step()
    other.queue.claims.renew()
    assert other.step() == []
    setup.fall_silent()
    other.queue.claims.renew()
    assert other.step() == ["a"]
    other.finish(0, "AC")
    setup.finish(0, "WA")
    assert (setup.verdicts(), setup.step()) == (["AC"], ["a"])


def test_no_claim_lapses_because_the_database_was_away(setup, other):
    setup.add("a")
    setup.step()
    setup.fall_silent()
    other.fall_silent()
    other.queue.claims.renew()
    assert other.step() == []


def test_a_server_that_stops_frees_its_work_at_once(setup, other):
    setup.add("a")
    setup.step()
    assert other.queue.claims.others() == [(1, 1)]
    setup.queue.claims.leave()
    assert (other.step(), other.queue.claims.others()) == (["a"], [])


def test_a_result_is_kept_until_it_can_be_stored(setup, monkeypatch):
    setup.add("a")
    setup.step()
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(setup.store.database.kind, "begin", "no such statement")
        setup.finish(0, "AC")
    assert (setup.step(), setup.verdicts()) == (["a"], ["AC"])


def test_the_files_are_asked_for_after_the_claim(setup):
    def contests():
        if setup.queue.claims.count_running(""):
            setup.loaded = LoadedContest(Contest(), {}, {}, ExitStack())
        return {"": setup.loaded}

    setup.add("a")
    setup.queue._contests = contests
    assert (setup.step(), setup.queue.claims.count_running("")) == ([], 0)


def test_every_server_knows_why_a_submission_waits(setup, other):
    setup.add("a", contest="week2")
    setup.add("b", by=2)
    (absent,), (delayed,) = (
        ContestStore(setup.store.database, e).submissions() for e in ("week2", "")
    )
    assert setup.step() == ["b"]
    assert [other.queue.claims.is_delayed(row) for row in (absent, delayed)] == [True, False]
    setup.delays[setup.jobs[0][2]] = "no worker"
    setup.step()
    assert other.queue.claims.delays("") == {2: "no worker"}
    assert (other.queue.claims.is_delayed(delayed), other.queue.claims.count_running("")) == (
        True,
        0,
    )
    other.contests = {"week2": other.loaded}
    assert other.step() == ["a"]
    assert (setup.queue.claims.delays("week2"), setup.queue.claims.is_delayed(absent)) == (
        {},
        False,
    )


def test_one_server_explains_a_failure(setup, other):
    setup.add("a")
    setup.step()
    setup.finish(0, "WA")
    other.step()
    assert (len(setup.explaining), len(other.explaining)) == (1, 0)


def test_a_trial_run_takes_the_accounts_turn_on_all_servers(setup, other):
    with setup.queue.claims.turn_of(1):
        setup.queue.claims.renew()
        for server in (setup, other):
            with pytest.raises(TurnTakenError), server.queue.claims.turn_of(1):
                pass
        setup.add("a")
        setup.add("b", by=2)
        assert other.step() == ["b"]
    assert setup.step() == ["a"]
    with pytest.raises(TurnTakenError), other.queue.claims.turn_of(1):
        pass
    with setup.queue.claims.turn_of(3):
        setup.fall_silent()
        other.queue.claims.renew()
        with other.queue.claims.turn_of(3):
            pass


def test_looking_for_work_reads_no_submission_that_is_finished(tmp_path):
    setup, steps = Setup(Database(tmp_path)), []
    done = {"contest": "", "account": 1, "problem": "p", "file_name": "a", "source": b""}
    with setup.store.database.transaction() as connection:
        connection.execute(insert(submissions), [done | {"received_at": 0, "verdict": "AC"}] * 5000)

    @event.listens_for(setup.store.database.kind.engine, "checkout")
    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    setup.contests = {"week2": setup.loaded}
    setup.add("a", "b")
    setup.step()
    setup.finish(0, "WA")
    setup.contests = {}
    setup.finish(1, "WA")
    setup.explaining[0][2].cancel()
    setup.step()
    setup.queue.report_stuck()
    setup.queue.claims.delays("")
    setup.queue.claims.count_running("")
    setup.store.changed_since(setup.store.revision() - 1)
    assert setup.explaining and 0 < len(steps) < 1000
