"""The store, accounts, rates and scoreboards, on both databases."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from judge.contest.accounts import Accounts
from judge.contest.database import Database, DatabaseError
from judge.contest.records import HandedIn, StoredContest
from judge.contest.scoreboard import tabulate
from judge.contest.sent_forms import is_first_sending
from judge.contest.store import ContestStore, served_contests
from judge.model import Verdict
from judge.model.contest import Contest, ScoringRule
from judge.model.student import Student
from judge.web.errors import ApiError
from judge.web.rates import RateLimit
from judge.web.scoreboards import ScoreboardCache
from tests.unit.values import result, summary


@pytest.fixture
def second(database, request):
    """The same database, as another process has it."""
    name = database.kind.name
    if database.kind.identity:
        made = Database(request.getfixturevalue("postgresql").url(name.rpartition("/")[2]))
    else:
        made = Database(Path(name).parent)
    yield made
    made.kind.engine.dispose()


def enrol(database, *students):
    with Accounts(database).enrolling(students, reset=False) as done:
        return list(done.codes.values())


def save(store, stored, *rejudge):
    with store.database.transaction() as connection:
        store.save_contest(connection, stored, rejudge, {})


def add(store, account=1, source=b"x", name="a.py", at=1.5):
    with store.database.transaction() as connection:
        return store.add(connection, HandedIn(account, "p", name, source, at))


def test_a_submission_and_its_result_come_back_as_they_were(database):
    enrol(database, Student("张三", "01", "一班"))
    store = ContestStore(database, "第二周")
    save(store, stored := StoredContest(Contest(), [summary()]))
    row = store.submission(add(store, source=bytes(range(256)), at=1798530365.123456))
    assert (row.label, row.received_at, row.verdict) == ("01 张三", 1798530365.123456, None)
    store.record(row, judged := result(Verdict.WA, score=100 / 3, max_score=100), "none")
    store.record(row, result(Verdict.AC), "none")
    assert (store.result(row.id), store.submission(row.id).score) == (judged, 100 / 3)
    assert (store.source(row.id), store.stored_contest()) == (bytes(range(256)), stored)
    assert list(served_contests(database)) == ["第二周"]
    assert ContestStore(database, "").submissions() == []


def test_any_number_and_any_text_can_be_asked_for_and_stored(database):
    enrol(database, Student("ann"))
    store = ContestStore(database, "")
    assert store.submission(add(store, name="a\0\ud800.py")).file_name == "a\ufffd\ufffd.py"
    assert [store.submission(id_) for id_ in (2**31, 2**63, -(10**30))] == [None] * 3
    assert ContestStore(database, "\0").submissions() == []


def test_codes_and_sessions_work_from_any_process(database, second):
    (code,) = enrol(database, Student("ann"))
    here, there = Accounts(database), Accounts(second)
    token = there.open_session(there.with_code(code.lower()))
    assert (here.with_token(token).name, here.with_code("guess")) == ("ann", None)
    with here.enrolling([Student("ann")], reset=True):
        pass
    assert (there.with_token(token), there.with_code(code)) == (None, None)


def test_a_transaction_that_fails_keeps_nothing_and_quotes_nothing(database):
    with pytest.raises(OSError), Accounts(database).enrolling([Student("ann")], False):
        raise OSError
    assert Accounts(database).contestants() == []
    with pytest.raises(DatabaseError) as caught:
        add(ContestStore(database, ""), source=None, name="private.py")
    assert "source" in str(caught.value) and "private" not in str(caught.value)
    assert len(enrol(database, Student("ann"))) == 1


def test_rates_and_repeated_forms_are_counted_once_among_racing_writers(database, second):
    limit = RateLimit(20, "too_many_submissions")

    def attempt(number):
        try:
            with (database, second)[number % 2].transaction() as connection:
                if not is_first_sending(connection, f"form {number // 2}"):
                    return "repeated"
                limit.spend(connection, "ann")
        except ApiError:
            return "refused"
        return "taken"

    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(attempt, range(60)))
    assert [outcomes.count(each) for each in ("taken", "repeated", "refused")] == [20, 20, 20]


@pytest.mark.parametrize("rule", ["oi", "icpc"])
def test_a_kept_scoreboard_follows_what_another_process_writes(database, second, rule):
    enrol(database, *map(Student, "ab"))
    chance, problems = random.Random(1), [summary()]
    contest = Contest(rule=ScoringRule(rule), start=0, freeze=600)
    loaded = SimpleNamespace(contest=contest, summaries={"p": problems[0]})
    live = SimpleNamespace(name="", store=ContestStore(database, ""), loaded=loaded)
    boards, store = ScoreboardCache(Accounts(database)), ContestStore(second, "")
    for step in range(40):
        add(
            chance.choice([store, store, ContestStore(second, "other")]),
            chance.randint(1, 2),
            at=chance.uniform(0, 900),
        )
        for row in [e for e in store.submissions() if not e.verdict][: chance.randint(0, 2)]:
            judged = result(chance.choice([Verdict.WA, Verdict.AC]), score=step, max_score=100)
            store.record(row, judged, "none")
        if step == 20:
            save(store, StoredContest(contest, problems), "p")
        if step == 30:
            enrol(second, Student("c"))
        for frozen, until in ((False, math.inf), (True, 600)):
            whole = tabulate(
                contest, problems, Accounts(second).contestants(), store.submissions(), until
            )
            assert boards.get(live, frozen).rows == whole
