"""Two servers on one PostgreSQL database."""

import copy
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.postgresql import PASSWORD, Cluster
from tests.served import Server, ranking
from tests.space import SUM, require_level, wait_until

NAMES = "ann", "bob", "cy", "di"
SLOW = "import time; time.sleep({})\n" + SUM
# The database's own record of each claim and each verdict that was written.
HISTORY = """
    CREATE TABLE history (event text, submission bigint, server text);
    CREATE FUNCTION claimed() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN INSERT INTO history VALUES (''claim'', NEW.subject, NEW.server); RETURN NEW; END';
    CREATE FUNCTION judged() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN INSERT INTO history VALUES (''verdict'', NEW.id); RETURN NEW; END';
    CREATE TRIGGER claimed AFTER INSERT ON claims FOR EACH ROW EXECUTE FUNCTION claimed();
    CREATE TRIGGER judged AFTER UPDATE OF verdict ON submissions FOR EACH ROW EXECUTE FUNCTION judged()
"""


@pytest.fixture
def servers(space):
    """Not yet started. They share their codes, and have state folders of their own."""
    space.problem("time_limit: 20s", {"1": ("1 2\n", "3\n")})
    space.problem(tests={}, files={"answer.txt": "17"}, id_="q")
    first, second = Server(space), Server(copy.copy(space))
    second.space.environment = {"JUDGE_STATE_DIR": str(space.root.parent / "second")}
    yield first, second
    first.kill()
    second.kill()


def start(servers, url):
    """Both at once, on the empty database."""
    first, second = servers
    first.codes = second.codes = {"nobody": ""}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda each: each.start("--jobs", 1, "--database", url), servers))
    first.space.write({"names.txt": "\n".join(NAMES)})
    made = first.space.data("codes", "names.txt", "--database", url)["codes"]
    first.codes |= {each["name"]: each["code"] for each in made}


@pytest.mark.slow
def test_when_one_is_killed_each_submission_is_judged_once(servers, postgresql):
    first, second = servers
    start(servers, url := postgresql.new_database())
    assert postgresql.sql(url, "SELECT count(*) FROM accounts WHERE organiser") == [(1,)]
    postgresql.sql(url, HISTORY)
    senders = [(servers[n % 2], NAMES[n % 4], 2 if n < 4 else 0) for n in range(12)]
    replies = [e.send(name, f"{SLOW.format(s)}# {n}") for n, (e, name, s) in enumerate(senders)]
    ids = [reply.json()["id"] for reply in replies]
    wait_until(lambda: len(postgresql.sql(url, "SELECT DISTINCT server FROM claims")) == 2)
    first.kill()
    second.settle()

    verdicts = postgresql.sql(url, "SELECT submission FROM history WHERE event = 'verdict'")
    assert sorted(id_ for (id_,) in verdicts) == ids
    claims = postgresql.sql(url, "SELECT submission, server FROM history WHERE event = 'claim'")
    ((survivor,),) = postgresql.sql(url, "SELECT name FROM servers")
    taken_over = {id_ for id_, server in claims if server != survivor} & {
        id_ for id_, server in claims if server == survivor
    }
    assert taken_over and len(claims) == len(set(claims)) == len(ids) + len(taken_over)
    assert {each["verdict"] for each in second.everything()} == {"AC"}
    assert second.standings() == [(1, name, 100) for name in NAMES]


def test_sessions_forms_rates_and_the_scoreboard_are_shared(servers, postgresql):
    first, second = servers
    start(servers, url := postgresql.new_database())
    client, token = first.signed_in("ann")
    form = {"token": token, "form_id": "a", "source": "17"}
    with ThreadPoolExecutor() as pool:
        clicks = pool.map(lambda e: client.post(f"{e.url}/problems/q", data=form), servers * 2)
    assert [reply.status_code for reply in clicks] == [303] * 4
    assert len(second.everything()) == 1
    replies = [servers[n % 2].send("bob", problem="q", answer="1") for n in range(22)]
    assert [reply.status_code for reply in replies] == [201] * 20 + [429] * 2
    first.settle()
    board = [(1, "ann", 100), *((2, name, 0) for name in NAMES[1:])]
    assert first.standings() == second.standings() == board

    space, variable = first.space, {"JUDGE_DATABASE": url}
    assert ranking(space.data("report", "--database", url)) == board
    assert space.data("report", "--term", env=variable)["standings"][0]["contestant"] == "ann"
    space.output("handins", "out", env=variable)
    assert (space.root / "out/ann/q.txt").read_text() == "17"
    forgotten = space.judge("codes", "names.txt")
    assert forgotten.returncode == 2 and "was served here last; give --database" in forgotten.stderr
    assert not (space.root / ".judge/contest.db").exists()
    assert PASSWORD not in forgotten.stderr + first.log.read_text()
    second.process.terminate()
    assert second.process.wait(30) == 0
    assert postgresql.sql(url, "SELECT count(*) FROM servers") == [(1,)]


def test_a_crash_of_the_database_loses_nothing_and_heals_itself(servers):
    first, second = servers
    with Cluster() as cluster:
        start(servers, cluster.new_database())
        client, _ = second.signed_in("ann")
        ids = [first.send(name, f"{SLOW.format(0.3)}# {name}").json()["id"] for name in NAMES]
        cluster.stop()
        refused = second.send("ann", SUM)
        assert (refused.status_code, refused.json()["error"]) == (503, "not_stored")
        page = client.get("/")
        assert page.status_code == 503 and "The database has failed" in page.text
        wait_until(lambda: "judging is held up" in first.log.read_text())
        cluster.start()
        first.settle()
        assert [(e["id"], e["verdict"]) for e in second.everything()] == [(e, "AC") for e in ids]
        assert client.get("/").status_code == 200
        assert PASSWORD not in first.log.read_text() + page.text


@pytest.mark.parametrize("level", ["namespaces", "landlock"])
def test_a_submitted_program_reaches_neither_the_url_nor_the_database(
    space, server, postgresql, level
):
    require_level(level)
    space.problem(tests={"sample/1": ("", "nothing\n")})
    space.environment["JUDGE_DATABASE"] = url = postgresql.new_database()
    server.start("--sandbox", level, "--database", url)
    program = f"""
import contextlib, os, socket
found = [name for name, value in os.environ.items() if {PASSWORD!r} in value]
for name in ("environ", "cmdline"):
    with contextlib.suppress(OSError):
        found += [name] * ({PASSWORD!r} in open("/proc/{server.process.pid}/" + name).read())
with contextlib.suppress(OSError):
    socket.create_connection(("127.0.0.1", {postgresql.port}))
    found.append("database")
print(*found or ["nothing"])
"""
    assert server.judged("ann", program)["verdict"] == "AC"
