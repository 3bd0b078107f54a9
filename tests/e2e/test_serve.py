"""A live contest, over HTTP."""

import io
import zipfile

import openpyxl
import pytest

from tests.served import Server, moment, ranking, text_of
from tests.space import SUM, SUM_TESTS, wait_until

WRONG = SUM.replace("+", "-")
HALF = "a, b = map(int, input().split())\nprint(abs(a + b))\n"
SECRET = {"sample/1": ("1 2\n", "3\n"), "1": ("730001 40005\n", "770006\n")}


@pytest.fixture
def sums(space):
    tests = {"sample/1": ("1 2\n", "3\n"), "1": ("2 2\n", "4\n"), "2": SUM_TESTS["2"]}
    listing = "solutions:\n  minus.py: {expect: WA, why: It subtracts., counterexample: 7 1}"
    space.problem(listing, tests, solutions={"sum.py": SUM + "# the reference", "minus.py": WRONG})
    space.problem(
        tests={}, files={"answer.txt": "171717"}, solutions={"a.py": "print(171717)"}, id_="q"
    )


def test_practice_counts_the_best_score_and_explains(sums, server):
    server.start()
    assert server.judged("ann", HALF)["score"] == 50
    wrong = server.judged("ann", WRONG)
    assert wrong["diagnosis"] == {"why": "It subtracts.", "counterexample": "7 1"}
    assert wrong["message"] == "test sample/1: expected 3, got -1"
    assert server.judged("bob", problem="q", answer=171717)["verdict"] == "AC"
    assert server.judged("organiser", SUM)["verdict"] == "AC"
    assert server.standings() == [(1, "bob", 100), (2, "ann", 50)]
    assert {"/api/scoreboard", "/api/submissions"} <= set(
        server.get(None, "/openapi.json").json()["paths"]
    )


def test_oi_counts_the_last_submission_and_shows_nothing_until_the_end(sums, server):
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    seen = [server.judged("ann", source) for source in (SUM, "not python!", HALF)]
    for each in [*seen, *server.get("ann", "/api/submissions").json()["submissions"]]:
        assert (each["status"], each["verdict"], each["score"]) == ("withheld", None, None)
    assert not any(each["message"] or each["details"] or each["tests"] for each in seen)
    assert server.standings("ann") == [] and server.standings("organiser")[0] == (1, "ann", 50)
    client, _ = server.signed_in("ann")
    pages = "/ /problems/p /submissions /submissions/1 /submissions/2 /scoreboard"
    for path in pages.split():
        body = text_of(client, path).split("<main>")[1]
        assert not any(word in body for word in ("AC", "WA", "CE", "50 /", "SyntaxError")), path

    server.change(f"rule: oi\nend: {moment(0)}")
    assert server.standings() == [(1, "ann", 50), (2, "bob", 0)]
    assert server.send("ann", SUM).json()["error"] == "closed"


def test_icpc_charges_penalties_and_freezes(sums, server):
    times = f"rule: icpc\nstart: {moment(-600)}\nend: {moment(3600)}\n"
    server.start(contest=times)
    for source in ("not python!", WRONG, SUM, WRONG):
        last = server.judged("ann", source)
    assert (last["verdict"], last["diagnosis"], last["message"]) == ("WA", None, "")
    server.change(f"{times}freeze: {moment(0)}")
    assert server.judged("bob", SUM)["verdict"] == "AC"
    assert server.standings("bob") == server.standings() == [(1, "ann", 1, 30), (2, "bob", 0, 0)]
    assert server.get(None, "/scoreboard").text.count('<td class="AC">') == 1
    final = [(1, "bob", 1, 10), (2, "ann", 1, 30)]
    assert server.standings("organiser") == final
    assert ranking(server.space.data("report")) == final


def test_nothing_is_shown_or_taken_before_the_start(sums, server):
    server.space.problem(files={"problem.yaml": "title: Riddle\nstatement: Enigma"}, id_="r")
    server.start(contest=f"start: {moment(3600)}")
    client, _ = server.signed_in("ann")
    statuses = dict.fromkeys(("/", "/scoreboard", "/api/problems"), 200)
    for path, status in (statuses | {"/problems/r": 403, "/api/problems/r": 403}).items():
        assert not any(word in text_of(client, path, status) for word in ("Riddle", "Enigma"))
    assert server.send("ann", SUM).json()["error"] == "not_started"
    assert server.get("organiser", "/api/problems/r").json()["statement"] == "Enigma"


def test_no_hidden_test_answer_or_other_source_can_be_had(space, server):
    listing = "solutions:\n  minus.py: {expect: WA, why: It subtracts., counterexample: 730001 40005 is one}"
    space.problem(listing, SECRET, solutions={"sum.py": SUM + "# the reference", "minus.py": WRONG})
    space.problem(tests={}, files={"answer.txt": "171717"}, id_="q")
    server.start()
    server.judged("bob", SUM + "# bob's own")
    opening = "import os, sys\nline = input()\nif line == '1 2': sys.exit(print(3))\n"
    leaks = ["print(line)", "raise ValueError(line)", "sys.exit(line)", "raise MemoryError(line)"]
    leaks += ["raise type('E' + line[:6], (Exception,), {})", "os._exit(int(line[:6]) % 256)"]
    seen = [server.judged("ann", opening + leak) for leak in leaks]
    seen += [server.judged("ann", WRONG), server.judged("ann", problem="q", answer="1")]
    assert seen[-2]["diagnosis"] == {"why": "It subtracts.", "counterexample": ""}
    assert "730001" in server.get("organiser", "/api/submissions/3").text

    client, token = server.signed_in("ann")
    own = {each["id"] for each in seen}
    paths = dict.fromkeys(["/", "/submissions", "/scoreboard"], 200)
    paths |= {"/api/submissions": 200, "/api/scoreboard": 200}
    problems = {"p": 200, "q": 200, "p/tests/1.in": 404, "..%2Fq%2Fanswer.txt": 404}
    for api in ("", "/api"):
        paths |= {f"{api}/submissions/{n}": 200 if n in own else 404 for n in range(11)}
        paths |= {f"{api}/problems/{id_}": status for id_, status in problems.items()}
    secrets = ("730001", "770006", "171717", "the reference", "s own", "code 145", " MB</span>")
    for path, status in paths.items():
        text = text_of(client, path, status)
        assert not any(word in text for word in secrets), path
    for path in ("", "/report", "/report?format=json", "/handins.zip"):
        assert client.get(f"/organiser{path}").status_code == 403
        assert server.get(None, f"/organiser{path}").headers["location"].startswith("/sign-in?")
    for action in ("rejudge", "reload", "codes"):
        fields = {"token": token, "problem": "p", "names": "bob", "reset": "true"}
        assert client.post(f"/organiser/{action}", data=fields).status_code == 403
    assert server.get(None, "/api/problems/p").status_code == 401


def test_forms_from_other_sites_are_refused(sums, server):
    server.start()
    client, token = server.signed_in("ann")
    form = {"source": SUM, "language": "python", "token": token}
    for fields, headers in (
        (form | {"token": server.signed_in("bob")[1]}, {}),
        (form | {"token": "汉"}, {}),
        (form, {"Origin": "http://elsewhere.invalid"}),
        (form, {"Sec-Fetch-Site": "same-site"}),
    ):
        assert client.post("/problems/p", data=fields, headers=headers).status_code == 403
    assert (
        client.post(
            "/sign-in", data={"code": server.codes["bob"]}, headers={"Origin": "null"}
        ).status_code
        == 403
    )
    assert client.post("/api/submissions", json={"problem": "q", "answer": "1"}).status_code == 401
    assert server.everything() == []
    assert client.post("/problems/p", data=form, headers={"Origin": server.url}).status_code == 303
    cookies = dict(client.cookies)
    client.post("/sign-out", data={"token": token})
    client.cookies.update(cookies)
    assert client.get("/api/submissions").status_code == 401


def test_sizes_and_rates_are_limited(sums, server):
    server.start()
    for size in (300_000, 3_000_000):
        reply = server.send("ann", "#" * size)
        assert reply.status_code == 413 and "the limit is 256 KB" in reply.json()["message"]
    for fields, error in (
        ({"source": " "}, "empty"),
        ({"source": SUM, "language": "cobol"}, "unknown_language"),
        ({"source": SUM, "language": None, "file_name": "a.exe"}, "unknown_language"),
        ({"answer": "3"}, "needs_a_program"),
        ({"answer": ["3"]}, "bad_request"),
        ({"answer": "3", "problem": "x"}, "not_found"),
    ):
        assert server.send("ann", **fields).json()["error"] == error
    replies = [server.send("ann", problem="q", answer="1") for _ in range(21)]
    assert [reply.status_code for reply in replies] == [201] * 20 + [429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    assert server.send("bob", problem="q", answer="1").status_code == 201
    session, _ = server.signed_in("bob")
    tries = [server.client().post("/sign-in", data={"code": "guess"}) for _ in range(21)]
    assert [reply.status_code for reply in tries] == [401] * 20 + [429]
    assert "Too many tries" in tries[-1].text and session.get("/").status_code == 200


@pytest.mark.sqlite_only
def test_a_kill_loses_nothing_and_the_time_of_receipt_decides(sums, server):
    server.start("--jobs", 1, contest=f"end: {moment(3600)}")
    slow = "import time; time.sleep(0.25)\n" + SUM
    ids = [
        server.send(name, f"{slow}# {n}").json()["id"]
        for n, name in enumerate(("ann", "ann", "ann", "bob"))
    ]
    wait_until(lambda: server.everything()[0]["verdict"])
    server.kill()
    assert "not judged yet" in server.space.data("report")["notices"][-1]["message"]

    server.start(contest=f"end: {moment(0)}")
    server.settle()
    assert [(each["id"], each["verdict"]) for each in server.everything()] == [
        (id_, "AC") for id_ in ids
    ]
    assert server.standings() == [(1, "ann", 100), (1, "bob", 100)]
    second = server.space.judge("serve", "--port", 0)
    assert second.returncode == 2 and "another `judge serve`" in second.stderr
    server.process.terminate()
    assert server.process.wait(30) == 0


def test_the_organiser_rejudges_and_takes_reports_and_hand_ins(sums, server):
    space = server.space
    server.start(names=("ann", "张三/二班", "absent"))
    server.judged("ann", HALF), server.judged("ann", WRONG)
    server.judged("张三/二班", SUM), server.judged("张三/二班", problem="q", answer="171717")
    space.write(
        {
            "problems/p/tests/2.in": "5 7\n",
            "problems/p/tests/2.ans": "12\n",
            "problems/p/tests/3.in": "",
        }
    )
    refused = server.organise("rejudge", problem="p")
    assert refused.status_code == 422 and "3.in" in refused.text
    (space.root / "problems/p/tests/3.in").unlink()
    assert server.organise("rejudge", problem="p").status_code == 303
    server.settle()
    assert server.standings() == [(1, "张三/二班", 200), (2, "ann", 100), (3, "absent", 0)]

    client, _ = server.signed_in("organiser")
    for format_ in ("text", "markdown", "json", "junit", "html", "csv"):
        assert "张三" in client.get("/organiser/report", params={"format": format_}).text
    book = openpyxl.load_workbook(io.BytesIO(client.get("/organiser/report?format=xlsx").content))
    assert book["Standings"]["E2"].value == 200
    sheet = text_of(client, "/organiser/report?contestant=ann")
    assert "ann/main.py" in sheet and "张三" not in sheet
    assert (
        zipfile.ZipFile(io.BytesIO(client.get("/organiser/handins.zip").content))
        .read("ann/p.py")
        .decode()
        == HALF
    )
    served = ranking(space.data("report"))
    assert space.judge("handins", "out").returncode == 0
    assert ranking(space.data("grade", "out", status=0)) == [(1, "张三／二班", 200), *served[1:]]


@pytest.mark.sqlite_only
def test_codes_are_stored_hashed_and_can_be_replaced(sums, server):
    space = server.space
    server.start()
    session, _ = server.signed_in("ann")
    stored = b"".join(path.read_bytes() for path in space.root.glob(".judge/contest.db*"))
    assert b"bob" in stored
    for secret in (*server.codes.values(), *session.cookies.values()):
        assert secret.encode() not in stored and secret.replace("-", "").encode() not in stored
    server.codes["bob"] = server.codes["bob"].lower().replace("-", " ")
    assert server.get("bob", "/api/problems").status_code == 200

    space.write({"more.txt": "ann\ncy\n", "ann.txt": "ann"})
    assert [each["name"] for each in space.data("codes", "more.txt")["codes"]] == ["cy"]
    assert len(server.standings()) == 3
    assert space.judge("codes", "ann.txt", "--reset", "--output", "names.txt/x").returncode == 2
    assert session.get("/api/problems").status_code == 200
    (new,) = space.data("codes", "ann.txt", "--reset")["codes"]
    assert (
        session.get("/api/problems").status_code
        == server.get("ann", "/api/problems").status_code
        == 401
    )
    server.codes["ann"] = new["code"]
    assert server.get("ann", "/api/problems").status_code == 200


def test_a_form_sent_twice_counts_once_and_new_points_reach_old_submissions(sums, server):
    server.start(contest="problems: {q: 10}")
    client, token = server.signed_in("ann")
    for form_id in ("a", "a", "b"):
        client.post("/problems/q", data={"token": token, "form_id": form_id, "source": "171717"})
    assert len(server.everything()) == 2
    server.settle()
    server.change("problems: {q: 50}")
    server.judged("bob", problem="q", answer="171717")
    assert server.standings() == [(1, "ann", 50), (1, "bob", 50)]


def test_a_problem_that_comes_back_with_other_points_is_scaled_to_them(sums, server):
    server.start(contest="problems: {p: 100, q: 10}")
    assert server.judged("ann", HALF)["score"] == 50
    server.change("problems: {q: 10}")
    assert server.standings() == [(1, "ann", 0), (1, "bob", 0)]
    server.change("problems: {p: 23, q: 10}")
    assert server.standings()[0] == (1, "ann", 11.5)
    client, _ = server.signed_in("ann")
    assert "11.5 / 23" in text_of(client, "/")
    assert server.everything()[0]["score"] == 11.5


def test_the_site_speaks_chinese_and_takes_titles(space, server):
    title = "title: {zh: 求和, en: Two sum}\nstatement: S"
    space.problem(tests={"sample/1": ("1 2\n", "3\n")}, files={"problem.yaml": title})
    server.start(contest="problems: [求和]")
    assert server.judged("ann", "print('crashed')", problem="two sum")["problem"] == "p"
    client, _ = server.signed_in("ann")
    assert "expected 3, got crashed" in text_of(client, "/submissions/1")
    client.headers["Accept-Language"] = "zh-CN,zh;q=0.9,en;q=0.8"
    for path in ("/submissions/1", "/api/submissions/1"):
        assert "应当输出 3，实际输出 crashed" in text_of(client, path)
    assert "求和" in text_of(client, "/problems/求和")
    assert "没有这个页面" in text_of(client, "/problems/none", 404)
    assert "expected 3" in text_of(client, "/submissions/1?lang=en")
    assert "expected 3" in text_of(client, "/submissions/1")


def test_slow_submissions_hold_up_only_their_sender(space, server):
    space.problem("time_limit: 1000s")
    space.problem(id_="q")
    server.start("--jobs", 1, names=("ann", "bob", "cy"))
    replies = [server.send("ann", f"import time; time.sleep(60) # {n}") for n in range(11)]
    assert [reply.status_code for reply in replies] == [201] * 10 + [429]
    assert replies[-1].json()["error"] == "too_many_waiting"
    assert server.send("ann", SUM, "q").status_code == 201
    server.send("cy", "import time\nwhile time.process_time() < 60: pass")
    server.send("bob", SUM)
    wait_until(lambda: server.everything()[-1]["status"] == "judged")
    assert [each["verdict"] for each in server.everything()] == [None] * 12 + ["AC"]


def test_ioi_counts_the_best_score_and_explains_only_at_the_end(sums, server):
    server.start(contest=f"rule: IOI\nend: {moment(600)}")
    assert server.judged("ann", HALF)["score"] == 50
    wrong = server.judged("ann", WRONG)
    assert ([each["verdict"] for each in wrong["tests"]], wrong["diagnosis"]) == (["WA"] * 3, None)
    assert server.standings()[0] == (1, "ann", 50)
    assert "IOI rule" in text_of(server.signed_in("ann")[0], "/")
    server.change(f"rule: ioi\nend: {moment(0)}")
    assert server.get("ann", "/api/submissions/2").json()["diagnosis"]["why"] == "It subtracts."


def test_reading_the_files_again_takes_languages_and_drops_old_zips(space, server):
    files = {"problem.yaml": "title: T\nstatement: S", "tests/1.in": "", "tests/1.ans": "3"}
    space.zip("problems/p.zip", files)
    server.start()
    unpacked = space.root / ".judge/unpacked"
    assert server.send("ann", "3", language="echo").status_code == 422
    space.write({"languages.yaml": "echo: {extensions: [.echo], run: 'cat {program}/{entry}'}"})
    for _ in range(3):
        server.change("languages: [echo]\ntime_factors: {echo: 3}")
    assert server.judged("ann", "3", language="echo")["verdict"] == "AC"
    assert server.send("ann", SUM).json()["error"] == "unknown_language"
    assert "echo ×3" in text_of(server.signed_in("ann")[0], "/problems/p")
    wait_until(lambda: len(list(unpacked.rglob("problem.yaml"))) == 1)
    space.write({"languages.yaml": "echo: {}"})
    assert server.organise("reload").status_code == 422
    assert server.judged("ann", "4", language="echo")["verdict"] == "WA"


def test_accounts_follow_the_class_list(sums, server):
    space, old = server.space, "01 张三 男 8765432"
    server.start(names=(old, "李四"))
    server.judged(old, SUM)
    assert server.standings()[0] == (1, old, 100)
    rows = "学号,姓名,班级,电话\n01,张三,一班,8765432\n02,李四,一班,\n03,张三,二班,8765433\n"
    space.write({"class.csv": rows, "problems/contest.yaml": "roster: class.csv"})
    (new,) = space.data("codes")["codes"]
    assert (new["id"], new["name"], new["class"]) == ("03", "张三", "二班")
    assert "have a code already" in space.judge("codes", "names.txt").stderr
    board = server.get(None, "/api/scoreboard").json()["standings"]
    assert [(e["id"], e["contestant"], e["class"], e["score"]) for e in board] == [
        ("01", "张三", "一班", 100),
        ("02", "李四", "一班", 0),
        ("03", "张三", "二班", 0),
    ]
    page = server.get(None, "/scoreboard").text
    assert "03 二班" in page and "8765432" not in page

    assert (
        "03 张三 is now called 张珊" in server.organise("codes", names="学号\t姓名\n03\t张珊").text
    )
    space.write({"class.csv": rows.replace("01,张三", "01,张山").replace("张三", "张珊")})
    done = space.judge("codes")
    assert (done.returncode, done.stdout) == (0, "") and "01 张三 is now called 张山" in done.stderr
    assert server.standings() == [(1, "张山", 100), (2, "李四", 0), (2, "张珊", 0)]
    assert len(server.get(old, "/api/submissions").json()["submissions"]) == 1
    served = space.data("report")["standings"]
    assert [(each["id"], each["absent"]) for each in served] == [
        ("01", False),
        ("02", True),
        ("03", True),
    ]
    space.output("handins", "out")
    assert (space.root / "out/01 张山/p.py").read_text() == SUM


@pytest.mark.sqlite_only
def test_each_contest_keeps_its_own_submissions_under_the_same_codes(sums, server):
    space = server.space
    server.start()
    space.write({"problems/contests/week2.yaml": "problems: {p: 10}"})
    first = server.judged("ann", SUM)["id"]
    assert "has not been served" in space.judge("handins", "out", "--contest", "week2").stderr
    second = Server(space)
    second.codes = server.codes
    try:
        second.start("--contest", "week2")
        assert second.everything() == []
        assert second.get("ann", f"/api/submissions/{first}").status_code == 404
        second.judged("bob", HALF)
        assert second.organise("rejudge", problem="p").status_code == 303
        second.settle()
        assert second.standings() == [(1, "bob", 5), (2, "ann", 0)]
        assert "another `judge serve`" in space.judge("serve", "--contest", "week2").stderr
    finally:
        second.kill()
    assert server.standings() == [(1, "ann", 100), (2, "bob", 0)]
    assert [each["score"] for each in space.data("report")["standings"]] == [5, 0]
    for flags, expected in (((), "ann/p.py"), (("--contest", "week2"), "bob/p.py")):
        space.output("handins", folder := space.root / f"out{len(flags)}", *flags)
        assert list(folder.glob("*/*")) == [folder / expected]


def test_hand_ins_have_no_name_that_windows_reserves_and_are_read_back(space, server):
    space.problem(id_="aux")
    space.write({"class.csv": "id,name\n01,张三\n02,张三\n03,Ray Jr.\n,CON\n"})
    codes = space.data("codes", "class.csv")["codes"]
    server.codes = {each["id"] or each["name"]: each["code"] for each in codes}
    server.start()
    for name, source in {"01": WRONG, "02": SUM, "03": SUM, "CON": SUM}.items():
        server.judged(name, source, problem="aux")
    space.output("handins", "out")
    assert sorted(str(e.relative_to(space.root / "out")) for e in space.root.glob("out/*/*")) == [
        f"{folder}/aux_.py" for folder in ("01 张三", "02 张三", "03 Ray Jr．", "CON_")
    ]
    graded = space.data("grade", "out", "--roster", "class.csv", status=0)["standings"]
    assert graded == space.data("report", "--of", "serve")["standings"]
    client, _ = server.signed_in("organiser")
    sheet = text_of(client, "/organiser/report?contestant=02 张三")
    assert "02 张三/main.py" in sheet and "01 张三" not in sheet
