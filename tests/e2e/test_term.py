"""A term of graded and served contests."""

import os

from tests.served import moment
from tests.space import SUM, needs, overflows

WRONG = SUM.replace("+", "-")


def test_a_served_contest_joins_the_term(space, server):
    space.problem(tests={"1": ("1 2\n", "3\n")})
    icpc = f"rule: icpc\nstart: {moment(-600)}\nproblems: [p]"
    space.write({"week1.yaml": "problems: [p]", "week2.yaml": icpc}, "problems/contests")
    space.write({"solutions/ann/p.py": WRONG, "solutions/bob/p.py": SUM})
    space.output("grade", "--contest", "week1")
    space.output("grade", "--contest", "week2")
    server.start("--contest", "week2")
    assert space.data("report", "--contest", "week2")["standings"][0]["contestant"] == "bob"

    for source in (WRONG, "print(", SUM):
        server.judged("ann", source)
    server.kill()
    os.utime(space.root / ".judge/results/contests/week2.json")  # as copying the workspace does
    attempts = space.data("report", "--contest", "week2")["standings"][0]["attempts"]["p"]
    assert attempts["tries"] == 2 and attempts["minute"] >= 10
    rows = space.output("report", "--term", "--format", "csv").splitlines()[1:]
    assert rows == ["1,bob,100,absent,100,50,,,", "2,ann,0,1,1,50,rising,100,"]
    assert space.data("report", "--term", "--of", "grade")["standings"][0]["score"] == 200


@needs("chromium-headless-shell")
def test_the_terms_pages_draw_charts_and_keep_names_whole(space, browser):
    space.problem(tests={"1": ("1 2\n", "3\n")})
    name = "阿卜杜拉·买买提"
    for week, source in (("week1", WRONG), ("week2", SUM)):
        space.write(
            {f"solutions/{name}/p.py": source, f"problems/contests/{week}.yaml": "problems: [p]"}
        )
        space.output("grade", "--contest", week)
    with browser.new_page() as page:
        for flags in ([], ["--term"]):
            assert space.judge("report", *flags, "-o", "page.html").returncode == 0
            page.goto((space.root / "page.html").as_uri())
            assert not overflows(page, 320)
            lines = "each => { const all = new Range(); all.selectNodeContents(each); return new Set([...all.getClientRects()].map(box => box.top)).size }"
            assert page.locator(".name").first.evaluate(lines) == 1
        low, high = (each.bounding_box() for each in page.locator("[role=img] circle").all())
        assert low["x"] < high["x"] and low["y"] > high["y"]
        assert page.locator("script").count() == 0
