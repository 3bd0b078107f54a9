"""The problem's form in a real browser: nothing that is typed there is lost or wasted."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.served import moment
from tests.space import SUM, needs, wait_until

pytestmark = [needs("chromium-headless-shell"), pytest.mark.usefixtures("two_problems")]

DRAFT = "\n# 草稿 </textarea><b>&amp;\nprint(1)\n"
CPP = "#include <iostream>\nint main() { std::cout << 116; }\n"


def sources(server):
    found = (server.get("organiser", f"/api/submissions/{e['id']}") for e in server.everything())
    return [(each.json()["file_name"], each.json()["source"]) for each in found]


@needs("chromium")  # the headless shell has no such cache
def test_the_last_answer_counts_after_going_back_with_the_cache_on(browser, server, readers):
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    caching = browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=["--disable-background-networking", "--disable-component-update"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    reader = readers("en", caching)
    reader.sign_in("ann", "/problems/q")
    # Playwright loses track of a page that comes out of the cache.
    session = reader.context.new_cdp_session(reader.page)

    def run(script):
        return session.send("Runtime.evaluate", {"expression": script})["result"].get("value")

    run("var restored = 0; addEventListener('pageshow', (event) => (restored += event.persisted))")
    # Chromium no longer caches a page once it has polled, and other browsers do.
    session.send("Network.enable")
    session.send("Network.setBlockedURLs", {"urls": ["*/news?*"]})
    for count, answer in enumerate(("116", "82", "116"), 1):
        run("document.querySelector('#source').select()")
        session.send("Input.insertText", {"text": answer})
        run("document.querySelector('.send').click()")
        wait_until(lambda: run("document.readyState == 'complete' && !!window.result"))
        if count == 3:
            session.send("Network.setBlockedURLs", {"urls": []})
        run("history.back()")
        wait_until(lambda n=count: run(f"window.restored == {n}"))
    wait_until(lambda: run("document.querySelectorAll('#history tbody tr').length == 3"))
    assert [source for _, source in sources(server)] == ["116", "82", "116"]
    marks = "[...document.querySelectorAll('#history td .effect')].map((e) => e.textContent).join()"
    assert run(marks) == "counts,replaced,replaced"
    server.settle()
    assert server.standings("organiser")[0] == (1, "ann", 100)


def test_a_draft_outlasts_everything_and_is_nobody_elses(server, reader):
    server.start()
    reader.sign_in("ann", "/problems/p")
    reader.box.fill(DRAFT)
    reader.page.locator("[name=language]").select_option("python")
    for name in ("English", "中文")[:: 1 if reader.locale == "zh" else -1]:
        with reader.page.expect_navigation():
            reader.page.get_by_role("link", name=name).click()
        expect(reader.box).to_have_value(DRAFT)
    reader.page.reload()
    reader.open("/problems/q")
    expect(reader.box).to_have_value("")
    reader.page.go_back()
    expect(reader.box).to_have_value(DRAFT)
    reader.page.close()
    reader.page = reader.context.new_page()
    reader.open("/problems/p")
    expect(reader.page.locator("[name=language]")).to_have_value("python")

    reader.context.clear_cookies()
    reader.poll()
    expect(reader.page.locator("#signed-out")).to_be_visible()
    expect(reader.box).to_have_value(DRAFT)
    reader.follow("link", "Sign in again")
    reader.type_code("ann")
    expect(reader.box).to_have_value(DRAFT)

    forgotten, reader.page = reader.page, reader.context.new_page()
    reader.open("/")
    reader.follow("button", "Sign out")
    expect(forgotten.locator("#source")).to_be_hidden()
    assert "草稿" not in reader.page.evaluate("JSON.stringify(localStorage)")
    reader.sign_in("bob", "/problems/p")
    expect(reader.box).to_have_value("")
    forgotten.evaluate("dispatchEvent(new Event('online'))")
    expect(forgotten.locator(".who")).to_have_text("bob")
    expect(forgotten.locator("#source")).to_have_value("")
    reader.sign_in("ann", "/problems/p")
    expect(reader.box).to_have_value(DRAFT)
    reader.submit(SUM)
    assert "草稿" not in server.signed_in("ann")[0].get("/problems/p").text


def test_a_draft_outlasts_a_refusal_and_a_server_that_is_down(server, readers):
    server.start()
    reader = readers("en")
    reader.sign_in("ann", "/problems/p")
    large = "#" * 300_000
    reader.submit(large, "python")
    expect(reader.page.get_by_role("alert")).to_contain_text("the limit is 256 KB")
    assert reader.box.input_value() == large
    reader.box.fill(DRAFT)
    reader.page.reload()
    expect(reader.box).to_have_value(DRAFT)
    reader.context.set_offline(True)
    for _ in range(2):
        with reader.page.expect_event("requestfailed"):
            reader.page.evaluate("dispatchEvent(new Event('online'))")
    expect(reader.page.locator("#offline")).to_be_visible()
    with reader.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        reader.page.locator(".send").click()
    reader.page.close()
    reader.context.set_offline(False)
    reader.page = reader.context.new_page()
    reader.open("/problems/p")
    expect(reader.box).to_have_value(DRAFT)
    assert server.everything() == []


def test_without_scripts_the_text_comes_back(server, readers):
    server.start()
    reader = readers("zh", java_script_enabled=False)
    reader.sign_in("ann", "/problems/p")
    reader.box.fill(DRAFT)
    reader.page.locator("[name=language]").select_option("python")
    reader.follow("button", "English")
    reader.locale = "en"
    assert reader.box.input_value() == DRAFT
    reader.context.clear_cookies(
        name=next(e["name"] for e in reader.context.cookies() if e["httpOnly"])
    )
    reader.follow("button", "Submit")
    reader.page.locator("#code").fill("ann")
    reader.follow("button", "Sign in")
    assert "not your name" in reader.page.get_by_role("alert").inner_text()
    reader.type_code("ann")
    assert reader.box.input_value() == DRAFT and server.everything() == []
    reader.follow("button", "Send again")
    assert sources(server) == [("main.py", DRAFT)]


def test_the_box_numbers_and_indents_its_lines_and_lets_the_keyboard_go(server, reader):
    server.start()
    reader.sign_in("ann", "/problems/p")
    keys, box, gutter = reader.page.keyboard, reader.box, reader.page.locator(".gutter")
    box.focus()
    for key in ("Shift+Tab", "Tab", "Tab"):
        keys.press(key)
    expect(reader.page.locator("[type=file]")).to_be_focused()
    box.click()
    for key in ("a", "Enter", "Tab", "b", "Control+a", "Tab"):
        keys.press(key)
    expect(box).to_have_value("    a\n        b")
    keys.press("Shift+Tab")
    expect(box).to_have_value("a\n    b")
    keys.press("Control+z")
    expect(box).to_have_value("    a\n        b")
    keys.press("Control+End")
    session = reader.context.new_cdp_session(reader.page)
    session.send("Input.imeSetComposition", {"text": "he", "selectionStart": 2, "selectionEnd": 2})
    reader.poll()
    session.send("Input.insertText", {"text": "和"})
    keys.press("Escape")
    keys.press("Tab")
    expect(box).to_have_value("    a\n        b和")
    expect(box).not_to_be_focused()

    box.fill("\n".join(["很长的一行" * 80] * 120))
    assert gutter.inner_text().split() == [str(n) for n in range(1, 121)]
    bottom = box.evaluate("box => { box.scrollTop = 1e6; return box.scrollTop }")
    wait_until(lambda: gutter.evaluate("gutter => gutter.scrollTop") == bottom)
    assert box.evaluate("box => box.scrollHeight") == 120 * 21 + 16 and reader.fits()


def test_editing_a_submission_again_replaces_no_other_draft_unasked(server, reader):
    server.start()
    reader.sign_in("ann", "/problems/p")
    long = SUM + "# 注\x0c\n" * 9000
    first = server.send("ann", long).json()["id"]
    reader.submit(SUM + "# second", "python")
    for draft in (None, DRAFT):
        if draft:
            reader.box.fill(draft)
        reader.open(f"/submissions/{first}")
        reader.follow("link", "Edit and submit again")
        assert reader.box.input_value() == (draft or long)
    reader.follow("link", "Replace it with submission #{0}", first)
    assert reader.box.input_value() == long
    reader.box.fill(DRAFT)
    reader.page.reload()
    expect(reader.box).to_have_value(DRAFT)
    expect(reader.page.locator("[name=language]")).to_have_value("python")


def test_a_wrong_language_is_asked_about_and_never_barred(server, reader):
    server.start()
    reader.sign_in("ann", "/problems/q")
    answer = reader.says("a typed answer")
    reader.submit("print(116)")
    expect(reader.page.locator(".doubt")).to_be_in_viewport()
    assert server.everything() == [] and reader.fits()
    reader.follow("button", "Send it as {0}", "Python")
    reader.open("/problems/q")
    reader.submit("116")
    reader.follow("button", "Send it as {0}", answer)
    reader.open("/problems/p")
    expect(reader.page.locator("[name=language]")).to_have_value("python")
    reader.submit(CPP, "c")
    reader.follow("button", "Send it as {0} anyway", "C")

    reader.open("/problems/p")
    reader.box.fill(DRAFT)
    upload = {"name": "a.java", "mimeType": "text/plain", "buffer": CPP.encode()}
    reader.page.locator("[type=file]").set_input_files(upload)
    reader.follow("button", "Submit")
    reader.follow("button", "Send it as {0}", "C++")
    reader.open("/problems/p")
    expect(reader.box).to_have_value(DRAFT)
    sent = [("main.py", "print(116)"), ("answer.txt", "116"), ("main.c", CPP), ("main.cpp", CPP)]
    assert sources(server) == sent
    assert server.send("ann", CPP, language="python").status_code == 201
