"""Questions to the organiser and announcements, over HTTP."""

import re

from tests.served import moment, text_of

MARKUP = "<script>alert(1)</script>"


def ask(server, name, text, **fields):
    with server.client(name) as client:
        return client.post("/api/questions", json={"text": text, **fields})


def listed(server, name, what="questions"):
    return server.get(name, f"/api/{what}").json()[what]


def test_an_answer_reaches_the_asker_or_all(space, server):
    space.problem()
    server.start()
    organiser, bob = server.signed_in("organiser")[0], server.signed_in("bob")[0]
    assert (
        "还没有提问"
        in organiser.get("/organiser/questions", headers={"Accept-Language": "zh"}).text
    )
    reply = ask(server, "ann", f"Is n positive? {MARKUP}", problem="p")
    assert reply.status_code == 201
    assert reply.json()["asked_at"].endswith("Z")
    path = f"questions/{reply.json()['id']}"
    assert re.search(r'class="pill"[^>]*>1<', text_of(organiser, "/organiser"))
    assert listed(server, "bob") == []

    assert server.organise(path, text="Yes").status_code == 303
    assert [(e["answer"], e["for_all"]) for e in listed(server, "ann")] == [("Yes", False)]
    assert listed(server, "bob") == [] and "Is n positive" not in text_of(bob, "/questions")
    assert not re.search(r'class="pill"[^>]*>1<', text_of(organiser, "/organiser"))

    server.organise(path, text=f"No {MARKUP}", for_all="true")
    assert [(e["contestant"], e["problem"]) for e in listed(server, "bob")] == [(None, "p")]
    assert [e["contestant"] for e in listed(server, "organiser")] == ["ann"]
    first, again = text_of(bob, "/questions"), text_of(bob, "/questions")
    assert "No &lt;script" in first and not re.search(r"\bann\b", first)
    assert ">new<" in first and ">new<" not in again
    pages = (
        first,
        text_of(organiser, "/organiser/questions"),
        text_of(organiser, f"/organiser/{path}"),
    )
    assert all("&lt;script" in each and MARKUP not in each for each in pages)

    server.organise(path, text="Yes")
    assert listed(server, "bob") == []


def test_questions_are_bounded_and_a_refused_one_stays_in_the_form(space, server):
    space.problem()
    server.start()
    assert ask(server, None, "Who?").status_code == 401
    refused = [ask(server, "ann", " \n"), ask(server, "ann", "x" * 2001)]
    refused.append(ask(server, "ann", "Why?", problem="nowhere"))
    assert [each.json()["error"] for each in refused] == ["no_text", "too_long", "not_found"]
    assert ask(server, "bob", "a\0b").json()["text"] == "a\\x00b"

    client, token = server.signed_in("ann")
    texts = ["twice", "twice", "2", "3", "4", "5", "one too many"]
    sent = [client.post("/questions", data={"token": token, "text": each}) for each in texts]
    assert [each.status_code for each in sent] == [303] * 6 + [429]
    assert "one too many</textarea>" in sent[-1].text
    assert [each["text"] for each in listed(server, "ann")] == ["5", "4", "3", "2", "twice"]


def test_nothing_about_a_problem_is_shown_before_the_start(space, server):
    space.problem()
    server.start(contest=f"start: {moment(3600)}")
    for _ in range(2):
        assert server.organise("announcements", text="Welcome").status_code == 303
    server.organise("announcements", text="The graph is a tree", problem="p")
    own = ask(server, "organiser", "Is the graph a tree?", problem="p").json()["id"]
    server.organise(f"questions/{own}", text="It is", for_all="true")

    assert {ask(server, "ann", "?", problem=each).status_code for each in ("p", "q")} == {403}
    assert ask(server, "ann", "Where do I sit?").status_code == 201
    assert [each["text"] for each in listed(server, "ann")] == ["Where do I sit?"]
    for name in ("ann", None):
        assert [each["text"] for each in listed(server, name, "announcements")] == ["Welcome"]
    page = text_of(server.signed_in("ann")[0], "/questions")
    assert "Welcome" in page and "a tree" not in page

    hint, welcome = listed(server, "organiser", "announcements")
    server.organise(f"announcements/{welcome['id']}/remove")
    assert listed(server, "organiser", "announcements") == [hint]
