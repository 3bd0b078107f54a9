import io
import json
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from judge.contest.visibility import sheet_for
from judge.model import msg
from judge.model.report import Attempts, ClassReport, Notice, Standing
from judge.model.result import Diagnosis
from judge.report.formats import render, view_of
from tests.unit.values import result, summary

WRONG = result("WA", diagnosis=Diagnosis("int.c", {"": "An `int` is {too} small."}))
LISTED = ClassReport(
    "none",
    [summary()],
    [WRONG, WRONG],
    standings=[
        Standing("王伟", 0, rank=1, results=(0,), id="0101", class_name="一班"),
        Standing("王伟", 0, rank=1, results=(1,), id="0102"),
        Standing("李四", 0, rank=1, id="0103", absent=True),
    ],
    notices=[Notice("王伟", "x", "odd", id="0102")],
)


def shown(report, format_):
    return render(view_of(report, "en"), format_).decode("utf-8-sig")


def workbook(report):
    book = CalamineWorkbook.from_filelike(io.BytesIO(render(view_of(report, "en"), "xlsx")))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_a_class_list_adds_columns_and_nothing_else_does():
    assert shown(LISTED, "csv").splitlines() == [
        "rank,contestant,student number,class,p,total,note",
        "1,王伟,0101,一班,0,0,",
        "1,王伟,0102,,0,0,",
        "1,李四,0103,,,0,absent",
    ]
    plain = ClassReport("none", [summary()], standings=[Standing("ann", 0, rank=1)])
    assert shown(plain, "csv").splitlines() == ["rank,contestant,p,total", "1,ann,,0"]
    assert "Standings" not in shown(plain, "junit")


@pytest.mark.parametrize("format_", ["text", "markdown", "html", "junit"])
def test_namesakes_and_absences_show(format_):
    text = shown(LISTED, format_)
    assert all(word in text for word in ("0101 王伟", "0102 王伟", "0103", "一班", "absent"))


def test_programs_get_the_numbers_as_text():
    sheets, data = workbook(LISTED), json.loads(shown(LISTED, "json"))
    assert [row[2] for row in sheets["Standings"][1:]] == ["0101", "0102", "0103"]
    assert [row[2] for row in sheets["Results"][1:]] == ["0101 王伟", "0102 王伟"]
    assert sheets["Notices"][1][0] == "0102 王伟"
    owners = [(e["contestant"], e["contestant_id"]) for e in data["results"] + data["notices"]]
    assert owners == [("王伟", "0101"), ("王伟", "0102"), ("王伟", "0102")]
    assert ElementTree.fromstring(shown(LISTED, "junit")).get("skipped") == "1"


def test_an_icpc_cell_has_its_tries_and_its_minute():
    attempts = {"p": Attempts(3, 47), "q": Attempts(2, None)}
    own = Standing("ann", 1, 87, 1, (0, 1), attempts=attempts)
    results = [result(score=1), result("WA", problem="q")]
    report = ClassReport("none", [summary("p", 1), summary("q", 1)], results, standings=[own])
    assert shown(report, "text").splitlines()[2].split()[-2:] == ["3/47", "2/-"]
    assert '✓ 47′<small class="tries">3 tries' in shown(report, "html")
    assert workbook(report)["Tries"][1:] == [["ann", "p", 3, 47], ["ann", "q", 2, ""]]
    assert json.loads(shown(report, "json"))["standings"][0]["attempts"]["p"] == {
        "tries": 3,
        "minute": 47,
    }
    for format_ in ("text", "html"):
        assert "3 tries, solved in minute 47" in shown(sheet_for(report, "ann"), format_)


def test_backticks_mark_code_but_not_in_what_a_program_printed():
    notice = Notice(None, "x", msg("got {0}; write `{1}` or `{2}`", "`<b>`", "<i>", "a|`"))
    own = Standing("ann", 0, results=(0,))
    report = ClassReport("none", [summary()], [WRONG], standings=[own], notices=[notice])
    page, markdown = shown(report, "html"), shown(report, "markdown")
    assert "got `&lt;b&gt;`; write <code>&lt;i&gt;</code> or <code>a|`</code>" in page
    assert page.count("An <code>int</code> is {too} small.") == 2 and "`int`" not in page
    assert r"got \`&lt;b&gt;\`; write `<i>` or a\|\`" in markdown and "An `int` is" in markdown
