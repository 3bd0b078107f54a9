"""Codes, questions, searching and rejudges, on both databases."""

from judge.contest.accounts import Accounts
from judge.contest.activity import activity_of
from judge.contest.codes import CodeMaker, mistake_in
from judge.contest.questions import QuestionStore
from judge.contest.records import StoredContest
from judge.contest.rejudges import changes, rejudges
from judge.contest.search import SubmissionFilter, SubmissionSearch
from judge.contest.store import ContestStore
from judge.model import Verdict
from judge.model.contest import Contest
from judge.model.student import Student
from tests.integration.contest.test_storage import add, enrol, save
from tests.unit.values import result, summary

ANN, BOB = Student("ann"), Student("bob")
STORED = StoredContest(Contest(), [summary()])


def judge(store, id_, verdict):
    judged = result(verdict, score=100 * (verdict is Verdict.AC), max_score=100)
    store.record(store.submission(id_), judged, "none")


def changed(store):
    pairs = changes(store, rejudges(store)[0].began_at)
    return [(old.id, old.verdict, new.verdict) for old, new in pairs]


def test_only_its_secret_gives_a_code_again(database):
    accounts, maker = Accounts(database), CodeMaker("session", "form")
    with accounts.enrolling([ANN, BOB], False, maker=maker) as done:
        assert not any(map(mistake_in, done.codes.values()))
    assert accounts.codes_by(maker) == done.codes and len({*done.codes.values()}) == 2
    assert accounts.codes_by(CodeMaker("another session", "form")) == {}

    newer = accounts.replace_codes(accounts.contestants()[:1], CodeMaker("session", "later"))
    assert accounts.replace_codes(accounts.contestants(), maker) == {}
    assert accounts.codes_by(maker) == {BOB: done.codes[BOB]}
    assert accounts.codes_by(CodeMaker("session")) == done.codes | newer


def test_rejudging_in_the_middle_keeps_the_first_results(database):
    enrol(database, ANN)
    save(store := ContestStore(database, ""), STORED)
    first, second, never_judged = add(store), add(store), add(store)
    judge(store, first, Verdict.WA), judge(store, second, Verdict.AC)
    save(store, STORED, "p")
    judge(store, first, Verdict.JE)
    assert [each[1:] for each in rejudges(store)] == [("p", 2, 1)]

    save(store, STORED, "p")
    assert [each[1:] for each in rejudges(store)] == [("p", 2, 0)] and changed(store) == []
    for id_ in (first, second, never_judged):
        judge(store, id_, Verdict.AC)
    assert changed(store) == [(first, "WA", "AC")]

    save(store, STORED, "p")
    judge(store, first, Verdict.TLE)
    assert changed(store) == [(first, "AC", "TLE")]
    assert rejudges(ContestStore(database, "another")) == []


def test_submissions_are_found_a_page_at_a_time(database):
    enrol(database, ANN, BOB)
    store = ContestStore(database, "")
    ids = [add(store, account) for account in (1, 2, 1, 1)]
    add(ContestStore(database, "another"))
    judge(store, ids[0], Verdict.JE)
    search, waiting = SubmissionSearch(store), SubmissionFilter([1], "p", "waiting")
    assert [row.id for row in search.rows(SubmissionFilter(), slice(1, 3))] == [ids[2], ids[1]]
    assert search.count(waiting) == 2 and search.count(SubmissionFilter([])) == 0
    assert search.counts_by_account() == {1: 3, 2: 1}
    assert search.counts_unjudged(["p"]) == {("p", "JE"): 1}


def test_only_what_a_reader_may_see_is_unread(database):
    enrol(database, ANN, BOB)
    store = QuestionStore(database, "")

    def unread(with_problems=True):
        return [activity_of(database, "", reader, with_problems).unread for reader in (1, 2)]

    with database.transaction() as connection:
        id_ = store.ask(connection, 1, "p", "Why?")
    QuestionStore(database, "another").announce(None, "Elsewhere")
    assert unread() == [0, 0]
    store.answer(id_, "So.", for_all=False)
    assert unread() == [1, 0]
    store.mark_read(1, store.question(id_).answered_at)
    store.answer(id_, "So.", for_all=False)
    assert unread() == [0, 0]
    store.answer(id_, "So.", for_all=True)
    store.announce("p", "A hint")
    assert unread() == [2, 2] and unread(with_problems=False) == [0, 0]
