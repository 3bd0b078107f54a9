"""A live contest, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.served import moment
from tests.space import needs, overflows

pytestmark = needs("chromium-headless-shell")

NAME = "<b>张三</b>"


@pytest.fixture
def page(readers):
    return readers("en").page


def sign_in(page, server, code):
    page.goto(server.url)
    page.get_by_label("The code on your slip").fill(code)
    page.get_by_role("button", name="Sign in").click()


def fits(page):
    return not overflows(page, 375) and not overflows(page, 1200)


def test_from_slips_to_the_scoreboard(shipped, server, page):
    server.start()
    sign_in(page, server, server.codes["organiser"])
    page.goto(f"{server.url}/organiser/class-list")
    page.get_by_label("Names, one on each line").fill(NAME)
    assert fits(page)
    page.get_by_role("button", name="Read the list").click()
    page.get_by_role("button", name="make codes").click()
    code = page.locator(".slip", has_text=NAME).locator("code").inner_text()
    page.goto(server.url)
    page.get_by_role("button", name="Sign out").click()

    sign_in(page, server, "wrong")
    expect(page.get_by_role("alert")).to_contain_text("That code is not known")
    sign_in(page, server, code)
    assert fits(page)
    page.get_by_role("link", name="Stamp cutting").click()
    assert page.evaluate("document.images[0].naturalWidth") > 0 and fits(page)
    page.locator("#source").fill("82")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("a path cannot branch")
    assert "116" not in page.inner_text("main") and fits(page)

    right = (shipped.root / "problems/bottle-swaps/solutions/count_cycles.py").read_text()
    page.goto(f"{server.url}/problems/bottle-swaps")
    page.get_by_label("Language").select_option("python")
    page.locator("#source").fill("import time; time.sleep(0.2)\n" + right)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("waiting")
    page.evaluate("window.neverReloaded = true")
    expect(page.locator("#result")).to_contain_text("Accepted")
    assert page.evaluate("window.neverReloaded")

    page.goto(f"{server.url}/problems/coal-pyramid")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_contain_text("煤球数目")
    upload = {"name": "煤球.PY", "mimeType": "text/plain", "buffer": b"#" * 3_000_000}
    page.locator("[type=file]").set_input_files(upload)
    page.get_by_role("button", name="提交").click()
    expect(page.get_by_role("alert")).to_contain_text("上限是 256 KB")
    page.goto(f"{server.url}/problems/coal-pyramid")
    page.locator("[type=file]").set_input_files(
        upload | {"buffer": "print(171700)  # 答案\r\n".encode("gb18030")}
    )
    page.get_by_role("button", name="提交").click()
    expect(page.locator("#result .badge")).to_contain_text("AC")

    page.get_by_role("link", name="我的提交").click()
    expect(page.locator("#history .badge")).to_have_text(["✓ AC", "✓ AC", "✗ WA"])
    assert fits(page)
    page.get_by_role("link", name="排行榜").click()
    expect(page.locator("tbody tr").first).to_contain_text(f"1{NAME}26")
    server.judged("bob", problem="stamp-cutting", answer="116")
    expect(page.locator("tbody tr").nth(1)).to_contain_text("2bob19")
    assert fits(page)


def test_an_explanation_appears_when_the_contest_ends_without_hidden_values(space, server, page):
    space.problem(tests={"sample/1": ("1 2\n", "3\n"), "2": ("7654321 1\n", "7654322\n")})
    server.start(contest="rule: ioi")
    leaky = "a, b = input().split()\nprint({'1': 3}[a])  # <b>"
    judged = server.judged("ann", leaky)
    assert (judged["verdict"], judged["findings"], judged["explaining"]) == ("RE", [], False)
    sign_in(page, server, server.codes["ann"])
    server.change(f"rule: ioi\nend: {moment(0)}")
    page.goto(f"{server.url}/submissions/{judged['id']}")
    expect(page.locator(".finding")).to_contain_text("print({'1': 3}[a])  # <b>")
    expect(page.get_by_text("Looking for the cause")).to_have_count(0)
    assert fits(page)
    own, organisers = (
        server.get(e, f"/api/submissions/{judged['id']}") for e in ("ann", "organiser")
    )
    assert [(each["kind"], each["line"]) for each in own.json()["findings"]] == [("exception", 2)]
    assert "7654321" not in page.content() + own.text
    assert "the key '7654321'" in organisers.json()["findings"][0]["message"]
