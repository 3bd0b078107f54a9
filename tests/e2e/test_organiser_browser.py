"""The organiser's pages, in a real browser."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.served import moment
from tests.space import SUM, needs, overflows

pytestmark = needs("chromium-headless-shell")

MARKUP = "<img src=x>"


@pytest.fixture
def signed_in(readers):
    def open_page(name, locale="en"):
        (reader := readers(locale)).sign_in(name, "/organiser" if name == "organiser" else "/")
        return reader.page

    return open_page


def tab_to(page, target):
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"the keyboard does not reach {target}")


def press(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def click_twice(page, button):
    """The first request reaches the server, and the second click comes before its answer."""
    sent = []

    def slowly(route):
        if route.request.method == "POST":
            sent.append(route.request.url)
            if len(sent) == 1:
                return route.fetch(max_redirects=0)  # and the browser never gets the answer
        return route.continue_()

    page.route("**/organiser/**", slowly)
    button.evaluate("button => { button.click(); setTimeout(() => button.click(), 700); }")
    expect(page).to_have_url(re.compile("/slips"))
    page.unroute_all(behavior="ignoreErrors")
    assert len(sent) == 2


def codes_on(page):
    expect(page.locator(".slip").first).to_be_visible()
    return page.locator(".slip code").all_inner_texts()


def status_with(server, code):
    server.codes[name := secrets.token_hex()] = code
    return server.get(name, "/api/problems").status_code


def test_from_a_class_list_to_slips_in_chinese_on_a_phone(space, server, signed_in):
    space.problem()
    server.start()
    page = signed_in("organiser", "zh")
    page.get_by_role("link", name="名单", exact=True).click()
    page.get_by_role("link", name="粘贴或上传名单").click()
    content = f"学号,姓名,班级\n2024010001,欧阳娜娜,高一（1）班\n2024010002,{MARKUP},".encode("gbk")
    upload = {"name": "名单.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("或上传文件").set_input_files(upload)
    page.get_by_role("button", name="识别名单").click()
    expect(page.get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()
    assert not overflows(page, 390)

    click_twice(page, page.get_by_role("button", name="确认并生成登录码"))
    codes = codes_on(page)
    assert [status_with(server, each) for each in codes] == [200, 200]
    page.get_by_label("登录条上的网址").fill("http://192.0.2.7:8000/")
    page.get_by_role("button", name="使用此网址").click()
    expect(page.locator(".slip").first).to_contain_text("192.0.2.7")
    page.emulate_media(media="print")
    assert page.inner_text("body").split() == page.inner_text(".slips").split()
    page.emulate_media(media="screen")

    page.goto(f"{server.url}/organiser/students?find=欧阳")
    page.get_by_role("link", name="欧阳娜娜").click()
    student = page.url
    click_twice(page, page.get_by_role("button", name="换一个登录码"))
    (new,) = codes_on(page)
    page.reload()
    assert codes_on(page) == [new]
    assert [status_with(server, each) for each in (*codes, new)] == [401, 200, 200]

    server.codes["her"] = new
    server.judged("her", SUM)
    server.organise("rejudge", problem="p")
    for url in (student, *page.locator("#tabs a").evaluate_all("all => all.map(e => e.href)")):
        page.goto(url)
        assert not overflows(page, 390) and page.locator("main img").count() == 0, url


@pytest.mark.slow
def test_questions_and_a_rejudge_by_keyboard(space, server, signed_in):
    space.problem(tests={"1": ("1 2\n", "4\n")})
    server.start().judged("ann", SUM)
    page, student = signed_in("organiser"), signed_in("ann")
    press(student, "link", "Questions")
    tab_to(student, student.get_by_label("Your question"))
    student.keyboard.type(f"Is 1 + 2 really 4? {MARKUP}")
    press(student, "button", "Send")

    expect(page.locator("#tabs .pill")).to_have_text("1")
    press(page, "link", "Questions")
    press(page, "link", "Answer it")
    tab_to(page, page.get_by_label("Your answer"))
    page.keyboard.type("No, it will be mended.")
    press(page, "button", "Answer for all")
    expect(page.locator("#asked")).to_contain_text(MARKUP)

    space.problem(tests={"1": ("1 2\n", "3\n")})
    press(page, "link", "Rejudge")
    press(page, "button", "Rejudge")
    expect(page.get_by_role("status")).to_contain_text("Judged again: 1 of 1. Changed: 1.")
    press(page, "link", "ann")
    press(page, "link", re.compile(r"All submissions \(1\)"))
    with page.expect_download() as download:
        page.get_by_role("link", name="main.py").press("Enter")
    assert re.search(r"ann-T-1-[\d-]+\.py$", download.value.suggested_filename)
    expect(student.locator("#asked")).to_contain_text("No, it will be mended.")


def test_the_controls_and_the_question_before_files_are_applied(space, server, reader):
    space.problem()
    server.start(contest=f"rule: ioi\nstart: {moment(600)}\nend: {moment(7800)}")
    page = reader.page

    def unfold(english):
        page.locator("summary", has_text=reader.says(english)).press("Enter")

    def state():
        return server.get("ann", "/api/contest").json()

    reader.sign_in("organiser", "/organiser/contest")
    unfold("Start now…")
    reader.follow("button", "Start the contest")
    reader.follow("button", "Freeze the scoreboard now")
    reader.follow("button", "Extend")
    expect(page.get_by_role("timer")).to_contain_text("2:09:")
    server.judged("ann", SUM)
    assert server.standings("bob") == [(1, "ann", 0), (1, "bob", 0)] and reader.fits()
    unfold("Unfreeze…")
    reader.follow("button", "Lift the freeze")
    assert server.standings("bob")[1] == (2, "bob", 0)

    space.write({"problems/contest.yaml": f"rule: ioi\nend: {moment(-5)}"})
    reader.follow("button", "Read the files again")
    expect(page.locator("main .alert").first).to_be_visible()
    assert reader.fits()
    reader.follow("link", "Cancel")
    assert state()["phase"] == "running"
    reader.follow("button", "Read the files again")
    reader.follow("button", "Apply")
    assert state()["phase"] == "over"
