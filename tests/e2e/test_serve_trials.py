"""Trial runs, and the organiser's view of one test."""

from concurrent.futures import ThreadPoolExecutor

from tests.served import moment, text_of
from tests.space import SUM, needs, wait_until

TESTS = {"sample/1": ("1 2\n", "3\n"), "1": ("730001 40005\n", "770006\n")}
WRONG = SUM.replace("+", "-")


def trial(server, source, name="ann", **fields):
    with server.client(name) as client:
        asked = {"problem": "p", "source": source, "language": "python"} | fields
        return client.post("/api/trials", json=asked)


def outcome(reply):
    return reply.json()["verdict"], reply.json()["output"]


@needs("gcc")
def test_a_trial_runs_within_the_limits_and_counts_for_nothing(space, server):
    space.problem("time_limit: 0.3s\nmemory_limit: 64MB", TESTS)
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    assert outcome(trial(server, SUM, input="20 22")) == (None, "42\n")
    assert outcome(trial(server, "print(repr(open(0).read()))", input="张\r\n三")) == (
        None,
        "'张\\n三\\n'\n",
    )
    assert outcome(trial(server, SUM, sample=1)) == ("AC", "3\n")
    assert outcome(trial(server, WRONG, sample=1)) == ("WA", "-1\n")
    crashed = trial(server, "print('so far')\n1 / 0")
    assert outcome(crashed) == ("RE", "so far\n")
    assert "ZeroDivisionError" in crashed.json()["details"]
    assert trial(server, "import sys; sys.stderr.write('note')").json()["details"] == "note"
    assert outcome(trial(server, "while 1: pass")) == ("TLE", "")
    assert outcome(trial(server, "b'x' * 10**8"))[0] == "MLE"
    assert len(trial(server, "print('x' * 10**6)").json()["output"]) < 70_000
    broken = trial(server, "int main() { return nowhere; }", language="c").json()
    assert broken["verdict"] == "CE" and "nowhere" in broken["details"]
    assert server.everything() == []


def test_a_trial_reaches_no_secret(space, server):
    space.problem("", TESTS)
    space.problem(tests={}, files={"answer.txt": "171717"}, id_="q")
    space.problem("append: {python: end.py}", TESTS, {"end.py": "# grader"}, id_="r")
    server.start(contest=f"rule: oi\nstart: {moment(3600)}\nend: {moment(7200)}")
    assert trial(server, SUM, sample=1).json()["error"] == "not_started"
    server.organise("contest/start")
    for fields, error in (
        ({"sample": 2}, "no_such_sample"),
        ({"sample": 0}, "no_such_sample"),
        ({"sample": 1, "input": ""}, "bad_request"),
        ({"input": "1" * 300_000}, "input_too_large"),
        ({"problem": "q", "sample": 1}, "no_such_sample"),
        ({"problem": "q", "language": "text"}, "nothing_to_run"),
        ({"problem": "r"}, "no_trials_here"),
    ):
        assert trial(server, SUM, **fields).json()["error"] == error
    guesses = [outcome(trial(server, f"print({n})", problem="q"))[0] for n in (1, 171717)]
    assert guesses == [None, None]
    peek = trial(server, f"print(open({str(space.root / 'problems/p/tests/1.ans')!r}).read())")
    assert peek.json()["verdict"] == "RE" and "770006" not in peek.text
    assert trial(server, SUM, name=None).status_code == 401
    server.organise("contest/end")
    assert trial(server, SUM).json()["error"] == "no_trials_now"


def test_trials_are_limited_and_take_their_senders_one_turn(space, server):
    space.problem("time_limit: 20s", TESTS)
    server.start()
    timed = "import time; print(time.time()); time.sleep(0.3); print(time.time())"
    with ThreadPoolExecutor(3) as threads:
        replies = threads.map(lambda _: trial(server, timed).json()["output"].split(), range(3))
    moments = [float(each) for run in sorted(replies) for each in run]
    assert len(moments) == 6 and moments == sorted(moments)
    statuses = [trial(server, "pass").status_code for _ in range(18)]
    assert statuses == [200] * 17 + [429]
    assert server.judged("ann", SUM)["verdict"] == "AC"
    assert trial(server, "pass", "bob").status_code == 200


def test_a_trial_does_not_time_a_submission_whose_result_is_withheld(space, server):
    space.problem("time_limit: 100s", TESTS)
    server.start("--jobs", 3, contest=f"rule: oi\nend: {moment(3600)}")
    server.send("ann", "import time; time.sleep(100)")
    organiser, _ = server.signed_in("organiser")
    wait_until(lambda: "<b>1</b>Being judged" in text_of(organiser, "/organiser"))
    assert outcome(trial(server, "print(1)")) == (None, "1\n")


def test_the_organiser_sees_a_failed_tests_input_answer_and_output(space, server):
    space.problem("", TESTS)
    space.problem(tests={}, files={"answer.txt": "171717"}, id_="q")
    server.start()
    server.judged("ann", "print('<i>' + input()[::-1])")
    server.judged("ann", problem="q", answer="<i>82")
    organiser, _ = server.signed_in("organiser")
    path = "/organiser/submissions/1/tests/2"
    assert f'href="{path}"' in text_of(organiser, "/submissions/1")
    page = text_of(organiser, path)
    assert all(each in page for each in ("730001 40005", "770006", "&lt;i&gt;50004 100037"))
    assert text_of(organiser, f"{path}/in") == "730001 40005\n"
    assert text_of(organiser, f"{path}/ans") == "770006\n"
    typed = text_of(organiser, "/organiser/submissions/2/tests/1")
    assert "171717" in typed and "&lt;i&gt;82" in typed
    text_of(organiser, "/organiser/submissions/1/tests/3", 404)
    contestant, _ = server.signed_in("ann")
    assert "/tests/" not in text_of(contestant, "/submissions/1")
    for each in (path, f"{path}/in", f"{path}/ans"):
        assert "770006" not in text_of(contestant, each, 403)
