"""Pages that stay open, and what they show: news, times, marks and the scoreboard."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.served import moment, text_of
from tests.space import SUM, needs

pytestmark = [needs("chromium-headless-shell"), pytest.mark.usefixtures("two_problems")]


def news_address(client, path):
    return html.unescape(re.search(r'data-news="([^"]+)"', text_of(client, path))[1])


def id_of(server, name):
    page = text_of(server.signed_in(name)[0], "/")
    return re.search(r'data-account="(\d+)"', page)[1]


def test_a_page_learns_of_the_start_an_announcement_more_time_and_the_end(server, reader):
    server.start(contest=f"rule: ioi\nstart: {moment(600)}\nend: {moment(7200)}")
    page, timer = reader.page, reader.page.get_by_role("timer")
    page.clock.install(time=0)  # the reader's own clock is decades out
    reader.sign_in("ann", "/problems/p")
    expect(timer).to_contain_text("0:09:")
    server.organise("contest/start")
    page.clock.fast_forward(11_000)
    expect(timer).to_contain_text("1:59:")
    reader.box.fill("half a thought")
    assert reader.poll().status == 204

    server.organise("announcements", text="<b>N ≤ 10</b>")
    server.organise("contest/extend", minutes=60)
    server.organise("contest/more-time", student=id_of(server, "ann"), minutes=60)
    page.clock.set_system_time(10**6)  # as after sleep, but by another amount than the truth
    expect(timer).to_contain_text("3:59:")
    expect(page.locator("#phase")).to_contain_text(reader.says("with your extra time"))
    expect(page.locator("#bulletin")).to_contain_text("<b>N ≤ 10</b>")
    expect(page.locator("#bulletin")).to_be_in_viewport()
    expect(page.locator("#unread")).to_have_text("1")
    expect(reader.box).to_be_focused()
    assert reader.fits()
    page.get_by_role("button", name=reader.says("Close")).press("Enter")
    expect(page.locator("#bulletin aside")).to_be_hidden()

    server.organise("contest/more-time", student=id_of(server, "ann"), minutes=0)
    server.organise("contest/end")
    reader.poll()
    expect(page.locator("#phase")).to_contain_text(reader.says("The contest is over"))
    expect(timer).to_have_count(0)
    expect(page.locator(".send")).to_be_hidden()
    expect(reader.box).to_be_visible()
    expect(reader.box).to_have_value("half a thought")


def test_a_poll_tells_nothing_that_the_rule_withholds(server):
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    (ann, _), (bob, token) = server.signed_in("ann"), server.signed_in("bob")
    server.send("ann", "import time; time.sleep(0.3)\n" + SUM)
    addresses = [news_address(ann, path) for path in ("/problems/p", "/scoreboard")]
    server.judged("bob", SUM)
    server.confirm(server.organise("rejudge", problem="p"))
    server.settle()
    bob.post("/questions", data={"token": token, "text": "Why?"})
    assert server.organise("questions/1", text="So.").status_code == 303
    assert [ann.get(each).status_code for each in addresses] == [204, 204]
    server.send("ann", SUM)
    changed = ann.get(addresses[0] + "&lang=zh", headers={"X-Polling": "1"})
    assert changed.status_code == 200 and "set-cookie" not in changed.headers


def test_each_tab_keeps_its_language_and_times_are_in_the_readers_zone(space, server, readers):
    space.environment["TZ"] = "XXX+3"
    server.start(contest="end: 2100-01-01T00:00:00Z")
    assert "2099-12-31 21:00 UTC-3<" in server.get(None, "/scoreboard").text
    reader = readers("en", timezone_id="Asia/Kolkata")
    reader.sign_in("ann", "/?lang=en")
    reader.context.new_page().goto(f"{server.url}/?lang=zh")
    server.judged("ann", problem="q", answer="116")
    reader.poll()
    expect(reader.page.locator("#problems")).to_contain_text("AC")
    expect(reader.page.locator("#phase")).to_contain_text("ends 2100-01-01 05:30 UTC+5:30")
    assert [e["value"] for e in reader.context.cookies() if e["name"] == "lang"] == ["zh"]
    reader.follow("link", "Scoreboard")
    expect(reader.page.locator("h1")).to_have_text("Scoreboard")


def test_signing_in_leads_back_to_pages_of_this_site_only(server):
    server.start()
    asked = server.get(None, "/submissions?problem=求").headers["location"]
    onward = html.unescape(re.search(r'name="next" value="(.*?)"', server.get(None, asked).text)[1])
    others = (
        "//example.org",
        "/\\example.org",
        "/\t/example.org",
        "https://example.org",
        "/\r\nA: b",
    )
    for given in (onward, *others):
        reply = server.client().post("/sign-in", data={"code": server.codes["ann"], "next": given})
        expected = "/submissions?problem=%E6%B1%82" if given == onward else "/"
        assert reply.headers["location"] == expected


def test_under_oi_only_the_last_submission_shows_points(server, reader):
    server.start(contest=f"rule: oi\nend: {moment(3600)}\nafter_end: practice")
    for answer in ("116", "82"):
        server.judged("ann", problem="q", answer=answer)
    server.organise("contest/end")
    server.judged("ann", problem="q", answer="116")
    reader.sign_in("ann", "/submissions")
    says = reader.says
    marks = [f"100 {says('practice')}", f"0 {says('counts')}", says("replaced")]
    expect(reader.page.locator("#history td.right")).to_have_text(marks)
    assert reader.fits()
    reader.open("/submissions/1")
    assert "100" not in reader.page.inner_text("#result")


@pytest.mark.slow
def test_a_long_scoreboard_keeps_names_and_the_own_row_in_view(space, server, reader):
    for number in range(10):
        space.problem(tests={}, files={"answer.txt": "1"}, id_=f"r{number}")
    names = [f"<i>选手{n}" for n in range(130)]
    server.start(contest=f"rule: icpc\nstart: {moment(-60)}", names=names)
    server.judged(names[-1], problem="q", answer="82")
    reader.sign_in(names[-1], "/scoreboard")
    page, rows, own = reader.page, reader.page.locator("tbody tr"), reader.page.locator("tr.own")
    expect(rows).to_have_count(101)
    page.locator(".standings").evaluate("box => box.scrollTo(200, 300)")
    place = page.locator(".standings").evaluate("box => [box.scrollLeft, box.scrollTop]")
    expect(own.get_by_text(names[-1])).to_be_in_viewport(ratio=0.9)
    assert page.locator("tbody a").count() == 1 and reader.fits()

    own.get_by_role("link").evaluate("link => link.focus({ preventScroll: true })")
    server.judged(names[-1], problem="q", answer="82")
    expect(own).to_contain_text("✗ 2")
    assert page.locator(".standings").evaluate("box => [box.scrollLeft, box.scrollTop]") == place
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#history tbody tr")).to_have_count(2)

    reader.sign_in("organiser", "/scoreboard?page=2")
    expect(rows).to_have_count(30)
    with page.expect_navigation():
        rows.last.get_by_role("link", name="✗ 2").click()
    assert page.url.endswith(f"/organiser/submissions?student={id_of(server, names[-1])}&problem=q")
