"""Trial runs, and practice after a contest, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.served import moment
from tests.space import SUM, needs

pytestmark = [needs("chromium-headless-shell"), pytest.mark.usefixtures("two_problems")]


def test_a_trial_run_shows_its_output_as_text_and_counts_for_nothing(server, reader):
    server.start(contest=f"rule: oi\nend: {moment(3600)}")
    reader.sign_in("ann", "/problems/p")
    page, shown = reader.page, reader.page.locator("#trial-result")
    run = page.get_by_role("button", name=reader.says("Run"), exact=True)
    page.locator("[name=language]").select_option("python")
    reader.box.fill(SUM)
    run.press("Enter")
    expect(shown).to_contain_text(reader.says("It passes this sample"))

    reader.box.fill("print(input() * 200)")
    page.locator("[name=sample]").select_option("0")
    page.locator("[name=input]").fill("<b>你好</b>")
    run.press("Enter")
    expect(shown).to_contain_text("<b>你好</b><b>你好</b>")
    expect(shown).to_contain_text(reader.says("the output is not checked"))
    expect(reader.box).to_have_value("print(input() * 200)")
    assert reader.fits() and server.everything() == []


def test_a_finished_contest_is_found_practised_and_learnt_from(space, server, reader):
    week = f"title: Week <1>\nproblems: [p]\nrule: ioi\nend: {moment(-60)}\nafter_end: practice"
    space.write({"problems/contests/week1.yaml": week, "problems/p/solutions/sum.py": SUM})
    server.start(contest="problems: [q]")
    client, token = server.signed_in("organiser")
    allowed = {"token": token, "shows_approaches": True}
    assert client.post("/contests/week1/organiser/contest/shown", data=allowed).status_code == 303

    page = reader.page
    reader.sign_in("ann")
    reader.follow("link", "Contests")
    assert reader.fits()
    page.get_by_role("link", name="Week <1>").press("Enter")
    page.get_by_role("link", name="1. T").press("Enter")
    expect(page.locator("#phase")).to_contain_text(reader.says("practice goes on"))
    reader.submit(SUM, "python")
    expect(page.locator("#result")).to_contain_text("✓ AC")
    expect(page.locator("#result .effect")).to_have_text(reader.says("practice"))
    reader.follow("link", "Scoreboard")
    expect(page.locator("tr.own b")).to_have_text("0")

    reader.open("/contests/week1/problems/p")
    reader.follow("link", "Approaches, right and wrong")
    page.locator(".approach summary").first.press("Enter")
    expect(page.locator(".approach pre").first).to_be_visible()
    assert reader.fits()
