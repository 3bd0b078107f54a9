"""Several contests on one site, their controls, and reading their files again."""

import re
import shutil
from datetime import datetime, timedelta

import pytest

from tests.served import Server, moment, text_of
from tests.space import SUM, Space, wait_until

WRONG = SUM.replace("+", "-")
LISTING = """solutions:
  minus.py: {expect: WA, why: It <b>subtracts</b>., counterexample: 730001 40005}
"""


@pytest.fixture(autouse=True)
def problems(space):
    tests = {"sample/1": ("1 2\n", "3\n"), "1": ("730001 40005\n", "770006\n")}
    space.problem(LISTING, tests, solutions={"sum.py": SUM + "# the reference", "minus.py": WRONG})
    space.problem(tests={}, files={"answer.txt": "171717"}, id_="q")


def control(server, action, **fields):
    assert server.organise(f"contest/{action}", **fields).status_code == 303


def state(server, name="ann", base=""):
    return server.get(name, f"{base}/api/contest").json()


def problem_ids(server, base=""):
    return [each["id"] for each in server.get("ann", f"{base}/api/problems").json()["problems"]]


def test_one_code_opens_every_contest_and_none_gives_another_away(space, server):
    week2 = f"title: Second\nproblems: [p]\nrule: oi\nstart: {moment(3600)}\nend: {moment(7200)}"
    files = {"第 1 周": "problems: {q: 5}", "week2": week2, "broken": "rule: nonsense"}
    space.write({f"problems/contests/{name}.yaml": text for name, text in files.items()})
    server.start()
    listed = {e["name"]: e for e in server.get("ann", "/api/contests").json()["contests"]}
    assert {name: each["phase"] for name, each in listed.items()} == {
        "": "running",
        "第 1 周": "running",
        "week2": "before",
    }
    first = listed["第 1 周"]["path"]
    assert (problem_ids(server), problem_ids(server, first)) == (["q"], ["q"])
    assert problem_ids(server, "/contests/week2") == []
    assert server.send("ann", SUM).status_code == 404
    assert server.get("ann", "/contests/broken/api/contest").status_code == 404
    assert "broken.yaml" in server.log.read_text()
    assert "broken.yaml" in text_of(server.signed_in("organiser")[0], "/organiser")

    client, token = server.signed_in("ann")
    assert f'href="{first}/"' in text_of(client, "/contests")
    sent = client.post(f"{first}/problems/q", data={"token": token, "source": "171717"})
    assert sent.headers["location"] == f"{first}/submissions/1"
    wait_until(lambda: client.get(f"{first}/api/scoreboard").json()["standings"][0]["score"] == 5)
    assert server.everything() == [] and client.get("/submissions/1").status_code == 404
    links = re.findall(r'(?:href|action)="(/[^"]*)', text_of(client, f"{first}/problems/q"))
    assert links and all(each.startswith((first, "/site.css")) for each in links)

    organiser, token = server.signed_in("organiser")
    for action in ("start", "end"):
        assert problem_ids(server) == ["q"]
        organiser.post(f"/contests/week2/organiser/contest/{action}", data={"token": token})
    assert problem_ids(server) == ["p", "q"]


def test_a_new_file_joins_the_site_once_the_organiser_agrees(space, server):
    server.start()
    space.write({"problems/contests/week3.yaml": "problems: [q]"})
    assert "week3.yaml" in text_of(server.signed_in("organiser")[0], "/organiser/contest")
    asked = server.organise("reload", contest="week3")
    assert "starts at once" in asked.text
    assert server.get("ann", "/contests/week3/api/problems").status_code == 404
    server.confirm(asked, contest="week3")
    assert problem_ids(server, "/contests/week3") == ["q"]
    assert server.organise("reload", contest="../contest").status_code == 404


def test_the_files_change_nothing_until_the_organiser_has_seen_how(space, server):
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    server.judged("ann", SUM)
    space.write({"problems/contest.yaml": ""})
    for asked in (server.organise("reload"), server.organise("rejudge", problem="p")):
        assert asked.status_code == 200 and "at once see results that are hidden" in asked.text
    space.write({"problems/contest.yaml": f"rule: oi\nend: {moment(-3600)}"})
    again = server.confirm(asked)
    assert again.status_code == 409 and "no longer counted: 1 submission" in again.text
    assert (state(server)["rule"], state(server)["phase"]) == ("oi", "running")
    assert server.confirm(again).status_code == 303 and state(server)["phase"] == "over"


def test_a_renamed_problem_keeps_its_points(space, server):
    server.start(contest="problems: {p: 30}")
    server.judged("ann", SUM)
    (space.root / "problems/p").rename(space.root / "problems/sum")
    space.write({"problems/contest.yaml": "problems: {sum: 30}"})
    asked = server.organise("reload")
    assert '<option value="sum" selected>' in asked.text
    server.confirm(asked, successor="sum")
    assert server.standings()[0] == (1, "ann", 30)
    server.process.terminate()  # on PostgreSQL, a killed server counts as running for a while
    server.process.wait()
    server.kill()
    (space.root / "problems/sum").rename(space.root / "problems/total")
    server.start(contest="problems: {total: 30}")
    assert server.standings()[0] == (1, "ann", 30) and "sum is now total" in server.log.read_text()
    assert [(e["problem"], e["score"]) for e in space.data("report")["results"]] == [("total", 30)]


def test_edited_tests_are_offered_a_rejudge(space, server):
    server.start()
    server.judged("ann", SUM)
    space.write({"problems/p/tests/1.ans": "0\n"})
    asked = server.organise("reload")
    assert 'name="rejudge" value="p" checked' in asked.text
    server.confirm(asked, rejudge="p")
    server.settle()
    assert server.everything()[0]["verdict"] == "WA"


def test_controls_outlast_a_restart_and_a_freeze_outlasts_the_file(server):
    start, end = moment(3600), moment(3 * 3600)
    server.start(contest=f"rule: icpc\nstart: {start}\nend: {end}\nfreeze: 1h")
    control(server, "start")
    organiser, token = server.signed_in("organiser")
    for _ in range(2):
        organiser.post(
            "/organiser/contest/extend", data={"token": token, "minutes": 10, "form_id": 1}
        )
    control(server, "freeze")
    before = state(server)
    added = datetime.fromisoformat(before["end"]) - datetime.fromisoformat(end)
    assert before["phase"] == "running" and abs(added - timedelta(minutes=10)).total_seconds() < 1
    server.judged("ann", SUM)
    server.kill()
    server.start()
    assert state(server) | {"now": 0} == before | {"now": 0}
    server.change(f"rule: icpc\nstart: {start}\nend: {moment(9 * 3600)}\nfreeze: 1h")
    assert state(server)["freeze"] == before["freeze"] and server.standings()[0][2] == 0
    control(server, "unfreeze")
    assert server.standings()[0][1:3] == ("ann", 1)
    assert server.organise("contest/start").status_code == 409


def test_one_student_gets_more_time_and_nothing_is_shown_meanwhile(server):
    server.start(contest=f"rule: oi\nend: {moment(3600)}\nafter_end: practice")
    server.judged("bob", WRONG)
    control(server, "more-time", student=1, minutes=30)
    control(server, "end")
    assert [state(server, name)["phase"] for name in ("ann", "bob")] == ["running", "over"]
    assert server.send("bob", SUM).json()["error"] == "closed"
    assert server.judged("ann", SUM)["status"] == "withheld"
    assert server.get("bob", "/api/submissions/1").json()["status"] == "withheld"
    assert server.standings() == []
    control(server, "end")
    assert server.standings() == [(1, "ann", 100), (2, "bob", 0)]


def test_practice_after_the_end_never_counts_and_shows_approaches_if_allowed(space, server):
    server.start(contest=f"rule: ioi\nend: {moment(3600)}\nafter_end: practice")
    client, _ = server.signed_in("ann")
    control(server, "shown", shows_approaches=True)
    assert "the reference" not in text_of(client, "/problems/p/approaches", 404)
    control(server, "shown")
    control(server, "end")
    late = server.judged("ann", SUM)
    assert (late["verdict"], late["late"]) == ("AC", True)
    text_of(client, "/problems/p/approaches", 404)
    assert "/approaches" not in text_of(client, "/problems/p")
    control(server, "shown", shows_approaches=True)
    assert "/problems/p/approaches" in text_of(client, "/problems/p")
    page = text_of(client, "/problems/p/approaches")
    assert "the reference" in page and "subtracts" in page and "730001" not in page

    space.write({"problems/contests/final.yaml": f"problems: [p]\nstart: {moment(3600)}"})
    server.confirm(server.organise("reload", contest="final"), contest="final")
    text_of(client, "/problems/p/approaches", 404)
    control(server, "extend", minutes=5)
    assert state(server)["phase"] == "running"
    assert server.standings() == [(1, "ann", 0), (1, "bob", 0)]


def test_a_private_scoreboard_needs_a_code(server):
    server.start()
    control(server, "shown", private_scoreboard=True)
    assert server.get(None, "/api/scoreboard").status_code == 401
    assert server.get(None, "/scoreboard").headers["location"].startswith("/sign-in")
    assert server.standings("ann") == [(1, "ann", 0), (1, "bob", 0)]


def test_a_server_with_other_files_follows_the_contest_and_judges_nothing_on_them(
    space, server, postgresql, tmp_path
):
    space.environment["JUDGE_DATABASE"] = postgresql.new_database()
    server.start(contest=f"rule: ioi\nend: {moment(3600)}")
    copy = Space(tmp_path / "copy")
    copy.in_process, copy.environment = False, space.environment
    shutil.copytree(space.root / "problems", copy.root / "problems", dirs_exist_ok=True)
    copy.write({"problems/p/tests/1.ans": "0\n"})
    second = Server(copy)
    second.codes = server.codes
    try:
        second.start(contest="")
        assert state(second)["rule"] == "ioi" and "does not judge" in second.log.read_text()
        assert [second.judged("ann", f"{SUM}# {n}")["verdict"] for n in range(4)] == ["AC"] * 4
        space.write({"problems/p/tests/1.ans": "0\n"})
        assert server.organise("rejudge", problem="p").status_code == 303
        control(server, "extend", minutes=5)
        assert state(second)["end"] == state(server)["end"]
        server.process.terminate()
        server.process.wait()
        assert second.judged("bob", SUM)["verdict"] == "WA"
        assert {each["verdict"] for each in second.everything()} == {"WA"}
    finally:
        second.kill()
