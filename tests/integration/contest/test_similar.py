"""Similar programs in the report of a grading."""

import io
import json

import openpyxl
import pytest

from judge.contest.similarity import search
from tests.similar_programs import TEMPLATE, program
from tests.space import SUM

COPY = "# 我写的 <b>\n" + program(0).replace("add", "求和").replace("    ", "\t")


@pytest.fixture
def graded(space):
    space.problem(solutions={"a.py": SUM})
    files = {"ann/p.py": program(0), "张三/p.py": COPY, "cy/p.py": program(1)}
    space.write(files | {"di/p.py": SUM, "ed/p.py": SUM}, "solutions")
    return space


def test_the_coach_sees_the_pair_in_every_format_and_a_contestant_in_none(graded):
    data = graded.data("grade", status=0)
    pair = {"problem": "p", "contestants": ["ann", "张三"], "ids": [None, None], "score": 1}
    assert data["similar"] == graded.data("report")["similar"] == [pair]
    assert {each["score"] for each in data["standings"]} == {100}
    for format_ in ("text", "markdown"):
        assert "p: ann and 张三, 100% alike" in graded.output("report", "--format", format_)
    page = graded.output("report", "--format", "html")
    assert '<mark class="match">def 求和(a, b' in page and "<span># 我写的 &lt;b&gt;</span>" in page
    graded.judge("report", "--output", "class.xlsx")
    book = openpyxl.load_workbook(io.BytesIO((graded.root / "class.xlsx").read_bytes()))
    row = list(book["Similar programs"].values)[1]
    assert row == ("p", 1, "ann", None, "ann/p.py", "张三", None, "张三/p.py")
    for format_ in ("text", "markdown", "html", "json"):
        sheet = graded.output("report", "--contestant", "ann", "--format", format_)
        assert "张三" not in sheet and "similar" not in sheet.split("</style>")[-1].lower()


def test_typed_answers_and_the_statements_code_are_not_listed(space):
    statement = "".join(f"  {line}\n" for line in f"```python\n{TEMPLATE}```".split("\n"))
    space.problem(files={"problem.yaml": f"title: T\nstatement: |\n{statement}"})
    puzzle = {"problem.yaml": "title: Q\nstatement: S", "answer.txt": program(0)}
    space.problem("", {}, puzzle, id_="q")
    for name in ("ann", "bo"):
        space.write({"q.txt": program(0)}, f"solutions/{name}")
        space.write({"p.py": f"{TEMPLATE}{SUM}{name} = {len(name)}"}, f"solutions/{name}")
    data = space.data("grade")
    assert len(data["results"]) == 4 and data["similar"] == []


def test_a_stored_pair_without_its_result_is_reported_as_damage(graded):
    graded.data("grade")
    (path,) = graded.root.rglob("grade.json")
    stored = json.loads(path.read_bytes())
    stored["report"]["similar"][0]["results"][0] = 99
    path.write_text(json.dumps(stored))
    assert "damaged" in graded.judge("report").stderr


def test_a_fault_in_comparing_costs_no_score(graded, monkeypatch):
    monkeypatch.setattr(search, "similar_pairs", lambda *_: 1 / 0)
    data = graded.data("grade", status=0)
    assert len(data["results"]) == 5 and data["similar"] == []
    assert "could not be compared" in data["notices"][0]["message"]
