"""The organiser's class list, codes, submissions, rejudges and alerts, over HTTP."""

import html
import io
import re
import secrets
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import openpyxl
import pytest

from judge.web import organiser as routes
from tests.served import Server, text_of
from tests.space import SUM

MARKUP = "<i>x</i>"
CLASS = "一班名单,,\n学号,姓名,电话\n01,张三,13800000001\n02,李四,13800000002\n合计,2,\n"


class Organiser:
    """One session, whose forms have ids as a browser's do."""

    def __init__(self, server):
        self.client, self.token = server.signed_in("organiser")

    def post(self, path, files=None, **fields):
        data = {"token": self.token, "form_id": secrets.token_hex(8)} | fields
        url = f"/organiser/{path}"
        return self.client.post(url, data=data, files=files, follow_redirects=True)

    def get(self, path):
        return text_of(self.client, f"/organiser/{path}".rstrip("/"))

    def enrol(self, names, **fields):
        review = self.post("class-list", names=names).text
        return self.post("class-list/confirm", students=hidden(review, "students"), **fields).text

    def id_of(self, name):
        return re.search(rf'/organiser/students/(\d+)">{name}<', self.get("students"))[1]


@pytest.fixture
def organiser(space, server):
    space.problem()
    return Organiser(server.start())


def hidden(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


def slips(page):
    return dict(re.findall(r'(?s)class="slip">.*?<h3>(.*?)</h3>.*?<code>(.*?)</code>', page))


def words(page):
    main = re.search(r"(?s)<main.*</main>", page)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def works(server, code):
    server.codes["someone"] = code
    return server.get("someone", "/api/problems").status_code == 200


def shown_submissions(page):
    return [int(each) for each in re.findall(r">#(\d+)</a>", page)]


def test_every_route_refuses_a_contestant(server, organiser):
    server.judged("ann", SUM)
    client, token = server.signed_in("ann")
    tried = {
        (method, "/organiser" + re.sub(r"{\w+}", "1", route.path))
        for part in routes._PARTS
        for route in part.router.routes
        for method in route.methods
    }
    assert {("GET", "/organiser/slips"), ("POST", "/organiser/students/1/code")} <= tried
    for method, path in tried:
        reply = client.request(method, path, data={"token": token})
        assert reply.status_code == 403 and "This is for the organiser" in reply.text, path
        assert server.client().request(method, path).status_code in (303, 401), path
        if method == "POST":
            reply = organiser.client.post(path, data={"token": token})
            assert reply.status_code == 403 and "another site" in reply.text, path


def test_a_list_is_shown_before_it_is_taken_in(space, server, organiser):
    upload = {"file": ("一班.csv", CLASS.encode("gb18030"))}
    review = organiser.post("class-list", files=upload).text
    said = words(review)
    assert "2 New 0 Changed 0 Unchanged 2 Not on this list" in said
    assert "A 学号 B 姓名 – 电话" in said and "row 1 一班名单 row 5 合计 2" in said
    assert "138000" not in review and len(server.standings()) == 2

    codes = slips(organiser.post("class-list/confirm", students=hidden(review, "students")).text)
    assert [*codes] == ["张三", "李四"] and all(works(server, each) for each in codes.values())
    stored = b"".join(each.read_bytes() for each in space.root.glob(".judge/contest.db*"))
    for secret in ("138000", *codes.values(), *organiser.client.cookies.values()):
        assert secret.encode() not in stored

    again = CLASS.replace("张三", "张珊").replace("合计,2,", f"03,{MARKUP},\n04,王老师,")
    review = organiser.post("class-list", names=again).text
    assert "2 New 1 Changed 1 Unchanged" in words(review) and "01 张三 张珊" in words(review)
    made = organiser.enrol(again, skip="3")
    assert [*slips(made)] == [html.escape(MARKUP)] and works(server, codes["张三"])
    assert {each[1] for each in server.standings()} == {"ann", "bob", "张珊", "李四", MARKUP}
    pages = review, made, organiser.get("students"), organiser.get("reports")
    assert all(html.escape(MARKUP) in each and MARKUP not in each for each in pages)


def workbook(rows, stray_cell=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if stray_cell:
        book.active[stray_cell] = "."
    book.save(content)
    return {"file": ("class.xlsx", content.getvalue())}


def test_unclear_columns_can_be_named_without_uploading_again(organiser):
    rows = [("NIS", "Nama", "Kelas"), (7001, "Budi", "7A"), (7002, "Sari", "7B")]
    refused = organiser.post("class-list", files=workbook(rows))
    assert refused.status_code == 422 and "class.xlsx: cannot tell which columns" in refused.text
    stated = {"id_column": "NIS", "name_column": "nama", "class_column": "C"}
    review = organiser.post("class-list", cells=hidden(refused.text, "cells"), **stated).text
    assert "2 New" in words(review) and "7001 Budi 7A 7002 Sari 7B" in words(review)


def test_a_bad_file_is_refused_and_the_server_goes_on(organiser):
    uploads = {
        "too many cells": workbook([("Name",), ("cy",)], "BZ1048576"),
        "cannot read this workbook": {"file": ("a.xlsx", b"PK\x03\x04 and no more")},
        "there are no names": {"file": ("a.csv", b"")},
        "the limit is 8 MB": {"file": ("a.xls", bytes(9 * 2**20))},
    }
    for complaint, upload in uploads.items():
        reply = organiser.post("class-list", files=upload)
        assert reply.is_client_error and complaint in words(reply.text)
    assert "cy\ncy</textarea>" in organiser.post("class-list", names="cy\ncy").text
    assert organiser.post("class-list/confirm", students="broken").status_code == 403


def test_a_form_sent_again_shows_the_same_codes_and_voids_none(server, organiser):
    made = [slips(organiser.post("codes", names="cy", form_id="a").text) for _ in range(2)]
    assert made[0] == made[1] and works(server, made[0]["cy"])

    path = f"students/{organiser.id_of('cy')}/code"
    first = organiser.post(path, form_id="b")
    code = slips(first.text)["cy"]
    assert not works(server, made[0]["cy"])
    for again in (organiser.client.get(first.url), organiser.post(path, form_id="b")):
        assert slips(again.text) == {"cy": code} and works(server, code)

    newer = slips(organiser.post("codes", names="cy", reset="true").text)
    assert slips(organiser.post(path, form_id="b").text) == {}
    assert works(server, newer["cy"]) and not works(server, code)
    assert slips(organiser.get("slips")) == newer
    assert newer["cy"] in organiser.get("slips?csv=true")
    assert slips(Organiser(server).get("slips")) == {}


def test_replacing_a_code_makes_no_account(space, server, organiser):
    refused = server.organise("codes", names="bob\nanne", reset="true")
    assert refused.status_code == 422 and "anne has no account; did you mean ann?" in refused.text
    space.write({"typo.txt": "bob\nanne", "more.txt": "bob\ncy"})
    done = space.judge("codes", "typo.txt", "--reset")
    assert done.returncode == 2 and "did you mean ann?" in done.stderr
    assert len(server.standings()) == 2 and works(server, server.codes["bob"])

    replaced = server.organise("codes", names="Ann", reset="true")
    assert replaced.status_code == 200 and works(server, slips(replaced.text)["ann"])
    done = space.judge("codes", "more.txt", "--reset")
    assert done.returncode == 0 and "cy had no account, and now has a new one" in done.stderr


def test_slips_carry_an_address_for_other_machines(organiser):
    page = organiser.enrol("cy")
    assert "127.0.0.1" not in page and "--host 0.0.0.0" in page
    proxied = organiser.client.get("/organiser/slips", headers={"Host": "contest.example"}).text
    assert "<small>http://contest.example/</small>" in proxied and "--host" not in proxied
    assert "<small>oj.example</small>" in organiser.get("slips?address=oj.example")
    assert "The slips have no address" in organiser.get("slips?address=localhost:8000")


def test_renaming_and_withdrawing_lose_no_submission(space, server, organiser):
    server.judged("ann", SUM)
    session, path = server.signed_in("ann")[0], f"students/{organiser.id_of('ann')}"
    organiser.post(path, name=" Anna ", number="07", class_name="7A")
    assert server.standings()[0] == (1, "Anna", 100)
    taken = organiser.post(f"students/{organiser.id_of('bob')}", name="Bob", number="07")
    assert "07 Anna has that number already" in taken.text and 'value="Bob"' in taken.text
    assert "Found: 1 " in words(organiser.get("students?find=7a+ann"))

    organiser.post(f"{path}/withdraw")
    assert not works(server, server.codes["ann"]) and server.standings() == [(1, "bob", 0)]
    assert [each["contestant"] for each in space.data("report")["standings"]] == ["bob"]
    archive = organiser.client.get("/organiser/handins.zip").content
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["bob/"]
    assert "take them back. 07 Anna" in words(organiser.post("class-list", names="ann\nbob").text)
    done = space.judge("codes", "names.txt", "--reset")
    assert "07 Anna stays withdrawn" in done.stderr and "Anna" not in done.stdout

    organiser.post(f"{path}/withdraw", back="true")
    assert works(server, server.codes["ann"]) and server.standings()[0] == (1, "Anna", 100)
    assert session.get("/api/problems").status_code == 401


def test_submissions_are_filtered_and_downloaded(space, server):
    space.problem()
    space.problem(id_="q")
    organiser = Organiser(server.start(contest="title: 春季赛/1", names=("张三", "bob")))
    server.send("张三", SUM), server.send("张三", "print(3)", "q"), server.judged("bob", "print(3)")
    own = organiser.id_of("张三")
    expected = {
        "student=&problem=&verdict=": [3, 2, 1],
        f"student={own}": [2, 1],
        f"student={own}&problem=q": [2],
        "problem=p&verdict=WA": [3],
        "find=BO&page=7": [3],
        "verdict=waiting": [],
    }
    assert {e: shown_submissions(organiser.get(f"submissions?{e}")) for e in expected} == expected

    names = {
        "submissions/1/source": r"春季赛／1-张三-T-1-[\d-]{10}\.py",
        "report?format=csv&contestant=张三&lang=zh": r"春季赛／1-张三-反馈单-[\d-]{10}\.csv",
        "handins.zip": r"春季赛／1-hand-ins-[\d-]{10}\.zip",
    }
    for path, name in names.items():
        header = organiser.client.get(f"/organiser/{path}").headers["content-disposition"]
        assert re.fullmatch(name, unquote(header.partition("filename*=UTF-8''")[2]))
    assert organiser.get("submissions/1/source") == SUM


def test_a_rejudge_shows_what_it_changed(space, server):
    space.problem(tests={"1": ("1 2\n", "4\n")})
    organiser = Organiser(server.start())
    server.send("ann", SUM), server.send("bob", "print(4)"), server.judged("bob", "print(5)")
    space.problem(tests={"1": ("1 2\n", "3\n")})
    for _ in range(2):
        assert organiser.post("rejudge", problem="p", form_id="a").url.path.endswith("/rejudges")
        server.settle()
    said = words(organiser.get("rejudges"))
    assert "Finished. Judged again: 3 of 3. Changed: 2." in said
    assert "#1 ann ✗ WA 0 ✓ AC 100 #2 bob ✓ AC 100 ✗ WA 0" in said

    organiser.post("submissions/3/rejudge")
    server.settle()
    page = organiser.get("rejudges")
    assert "Judged again: 1 of 1. Changed: 0." in page
    earlier = re.search(r'href="(\?at=[\d.]+)"', page)[1]
    assert shown_submissions(organiser.get(f"rejudges{earlier}")) == [1, 2]


def test_a_judge_error_and_a_warning_raise_alerts(space, server):
    space.problem("checker: check.py", files={"check.py": "raise SystemExit(77)"})
    organiser = Organiser(server.start())
    assert server.judged("ann", SUM)["verdict"] == "JE"
    for path in ("", "students", "questions", "contest", "reports"):
        page = organiser.get(path)
        assert "1. T: 1 submission could not be judged (JE)" in page
        assert "There are warnings about 1 problem." in page
    cause = html.unescape(re.search(r'href="/organiser/([^"]*)" class="urgent"', page)[1])
    assert shown_submissions(organiser.get(cause)) == [1]
    assert "no accepted solution confirms the answers" in words(organiser.get(""))

    (space.root / "problems/p/check.py").unlink()
    space.problem()
    server.confirm(server.organise("rejudge", problem="p"), rejudge="p")
    server.settle()
    assert "could not be judged" not in organiser.get("")


def test_the_second_sending_may_reach_another_server(space, server, postgresql):
    space.problem()
    space.environment["JUDGE_DATABASE"] = postgresql.new_database()
    organiser, other = Organiser(server.start()), Server(space)
    other.codes = server.codes
    try:
        other.start()
        session = next(iter(organiser.client.cookies.values()))
        form = {"token": organiser.token, "form_id": "a", "names": "ann", "reset": "true"}

        def send(to):
            cookie = {"Cookie": f"{next(iter(to.signed_in('bob')[0].cookies))}={session}"}
            with to.client() as client:
                where = client.post("/organiser/codes", data=form, headers=cookie).headers[
                    "location"
                ]
                return slips(client.get(where, headers=cookie).text)

        with ThreadPoolExecutor() as pool:
            first, second = pool.map(send, (server, other))
        assert first == second and works(other, first["ann"])
    finally:
        other.kill()
