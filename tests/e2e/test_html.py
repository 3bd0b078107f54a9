"""The HTML reports, in a real browser."""

import msgspec
import pytest

from judge.contest import history
from judge.contest.grade import standings_of
from judge.model.student import Student
from judge.workspace import Workspace
from tests.other_judges import hydro
from tests.space import SUM, needs, overflows

pytestmark = needs("chromium-headless-shell")

ATTACK = "<img src=x onerror=alert(1)><script>alert(1)</script>"
FIRST_PIXEL = """() => {
    const canvas = document.createElement("canvas").getContext("2d");
    canvas.drawImage(document.images[0], 0, 0);
    return [...canvas.getImageData(9, 9, 1, 1).data];
}"""


@pytest.fixture
def open_page(browser):
    """Opens what a command writes, and checks that it asks for nothing else."""
    page, requests = browser.new_page(), []
    page.route(
        "**/*",
        lambda route: (
            route.continue_() if route.request.url.endswith("/page.html") else route.abort()
        ),
    )
    page.on("request", lambda request: requests.append(request.url))

    def open_(space, *command):
        done = space.judge(*command, "--format", "html", "--output", "page.html")
        assert done.returncode < 2, done.stderr
        page.goto((space.root / "page.html").as_uri())
        return page

    yield open_
    page.close()
    assert all(url.endswith("/page.html") or url.startswith("data:") for url in requests)


def test_a_run_shows_statements_grids_charts_mistakes_and_source(shipped, open_page):
    page = open_page(shipped, "run", "stamp-cutting", "bottle-swaps")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [368]
    assert page.locator("math").first.bounding_box()["width"] > 0
    row = page.locator(".grid tr", has_text="inversions.py")
    assert "".join(row.locator(".mark").all_inner_texts()).startswith("✓✓✓✓✗")
    assert page.locator(".track.limit").count() == 11
    assert "0 1 0 0" in page.locator(".card", has_text="a path cannot branch").inner_text()
    colours = page.evaluate(
        "new Set([...document.querySelectorAll('.code span')].map(e => getComputedStyle(e).color)).size"
    )
    assert colours > 3
    assert not overflows(page, 1200) and not overflows(page, 375)
    assert "路径不能分叉" in open_page(shipped, "report", "--lang", "zh").inner_text("main")


def test_the_paper_has_every_statement_and_no_answer(shipped, open_page):
    page = open_page(shipped, "show")
    assert page.locator("section").count() == 10
    for secret in ("171700", "1580", "116", "swap(a, p, j)", "cannot branch"):
        assert secret not in page.inner_text("body")
    assert b"/MediaBox [0 0 594" in page.pdf(prefer_css_page_size=True)


def test_what_users_wrote_stays_text(space, open_page):
    statement = (
        f"{ATTACK} $\\text{{{ATTACK}}}$ $\\href{{javascript:alert(1)}}{{x}}$ [x](javascript:alert(1))"
        ' ![a" onload="alert(1)](http://127.0.0.1:9/x.png) ![](../../secret.png)'
    )
    settings = f"title: {ATTACK}\nstatement: |\n  {statement}\nsolutions:\n  a.py:\n    expect: WA\n    why: {ATTACK}\n    counterexample: {ATTACK}"
    program = f"print({ATTACK.replace(' ', '')!r})  # </pre>{ATTACK}"
    space.problem(files={"problem.yaml": settings}, solutions={"a.py": program})
    name = '"><img src=x onerror=alert(1)>'
    space.write(
        {f"solutions/{name}/p.py": program, f"solutions/{name}/<b>.py": "", "secret.png": "x"}
    )
    for command in (["run"], ["show"], ["grade"], ["report", "--contestant", name]):
        page = open_page(space, *command)
        assert ATTACK in page.inner_text("main")
        assert page.locator("script, img, [onerror], [onload], [href^=javascript]").count() == 0
    assert "<script" not in space.output("show", "p", "--format", "markdown")


def test_a_packages_latex_is_shown_with_its_figures(space, open_page, browser):
    drawing = browser.new_page()
    drawing.set_content('<body style="margin: 0; background: red">')
    pdf = drawing.pdf(width="2in", height="1in", print_background=True)
    drawing.close()
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30" onload="alert(1)">'
        '<script>alert(1)</script><image href="beside.png" width="9" height="9"/></svg>'
    )
    latex = (
        r"\problemname{Sum}\includegraphics{red}\includegraphics{active.svg}\includegraphics{cut}"
        r"\[\begin{aligned} a+b+c &= 1 \\ d &= 2 \end{aligned}\] $\nonsense$"
    )
    files = {"problem.en.tex": latex, "red.pdf": pdf, "cut.pdf": pdf[:50], "active.svg": svg}
    space.write(files, "problems/p/problem_statement")
    data = {"data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n", ".timelimit": "2"}
    space.write(data | {"submissions/accepted/a.py": SUM}, "problems/p")

    page = open_page(space, "show", "p")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [576, 30]
    assert page.evaluate(FIRST_PIXEL) == [255, 0, 0, 255]
    assert page.locator("svg, script").count() == 0
    upper, lower = (each.bounding_box() for each in page.locator("mo", has_text="=").all())
    assert upper["x"] == pytest.approx(lower["x"], abs=1) and upper["y"] < lower["y"]

    for command in (["run"], ["show", "--format", "html"]):
        warnings = space.judge(*command).stderr
        assert "the figure cut.pdf cannot be shown" in warnings and r"formula \nonsense" in warnings
    submitted = space.judge("submit", "p", "problems/p/submissions/accepted/a.py")
    assert submitted.returncode == 0 and "cannot be" not in submitted.stderr


def test_a_statement_in_pdf_is_imported_and_shown_whole(space, open_page, browser):
    with browser.new_page() as drawing:
        drawing.set_content('<p style="break-after: page">1</p><p>2</p>')
        pdf = drawing.pdf(width="2in", height="1in")
    files = {"problem_zh.md": "@[pdf](file://a.pdf)", "additional_file/a.pdf": pdf}
    space.write(hydro("", "a1", files=files | {"additional_file/b.png": ""}), "theirs")
    assert "b.png: this attachment is left out" in space.output("import", "theirs")
    image = open_page(space, "show", "求和").locator("img")
    assert image.evaluate("each => [each.naturalWidth, each.naturalHeight]") == [576, 576]
    assert image.bounding_box()["height"] > 600


def test_a_class_of_300(space, open_page):
    wrong = SUM.replace("+", "-")
    space.problem("solutions:\n  a.py: {expect: WA, why: It subtracts.}", solutions={"a.py": wrong})
    space.write({"solutions/right/p.py": SUM, "solutions/wrong/p.py": wrong})
    space.judge("grade")
    report = history.load(Workspace(space.root), "grade")
    names = [Student(f"学生{number}") for number in range(300)]
    results = [report.results[n % 3 == 0] for n in range(300)]
    standings = standings_of(msgspec.structs.replace(report, results=results), names, names)
    history.save(
        space.root / ".judge", msgspec.structs.replace(report, results=results, standings=standings)
    )

    page = open_page(space, "report")
    assert page.locator(".scoreboard tbody tr").count() == 300
    assert page.locator(".card", has_text="It subtracts.").locator(
        ".names span"
    ).all_inner_texts() == [each.name for each in names[::3]]
    assert page.locator(".bars td:last-child").all_inner_texts() == ["200", "100", "0", "0"]
    page.get_by_role("link", name="学生297", exact=True).click()
    assert "It subtracts." in page.locator(":target").text_content()
    assert not overflows(page, 375)


def test_counterexamples_that_were_found_reach_the_reports(shipped, open_page):
    for command in (
        ["refute", "bottle-swaps", "--time", "120"],
        ["report"],
        ["run", "bottle-swaps"],
    ):
        card = open_page(shipped, *command).locator(".card:has(.blocks)", has_text="inversions.py")
        assert card.locator("pre").all_inner_texts() == ["3\n3 2 1", "1", "3"]


def test_the_common_messages_are_in_chinese_too(space, open_page):
    space.problem("time_limit: 50ms", {"1": ("1 2\n", "3\n")})
    programs = {
        "print(4)": "测试点 1：应当输出 3，实际输出 4",
        "": "应当输出 3，实际没有任何输出",
        "print(1); print(3)": "（第 1 行第 1 项）；最后 1 行是对的，但前面还有多余的内容",
        "while True: pass": "超过了时间限制 0.05 s",
        "print（3)": "第 1 行有 （ U+FF08，请换成 (",
    }
    files = {f"{number}.py": program for number, program in enumerate(programs)}
    space.write(files)
    rows = open_page(space, "submit", "p", *files, "--lang", "zh").locator(".more")
    for row, expected in zip(rows.all_inner_texts(), programs.values(), strict=True):
        assert expected in row
