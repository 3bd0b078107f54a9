"""Workers on a real Redis, which each test starts on loopback."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from kombu.transport.redis import Channel

from judge.backends.cluster.broker import CONNECTION_ERRORS, Broker
from judge.backends.cluster.registry import WorkerRegistry
from tests.space import SUM, Space, needs, wait_until

pytestmark = needs("redis-server")

SHELL_SUM = "read a b; echo $((a + b))"
WITHOUT_SHELL = {"languages.yaml": "shell: {compile: no-such-shell}"}


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"redis://:sesame@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start_redis(self):
        settings = f"--bind 127.0.0.1 --port {self.port} --requirepass sesame --appendonly no"
        self.redis = subprocess.Popen(
            ["redis-server", *settings.split(), "--save", ""],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.processes.append(self.redis)
        assert any("Ready to accept" in line for line in self.redis.stdout)

    def worker(self, files=None, environment=None):
        """In a folder of its own, with nothing of the sender's."""
        home = Space(self.folder / f"worker-{len(self.processes)}")
        home.write(files or {})
        home.environment = environment or {}
        process = home.start("worker", "--broker", self.url, "--jobs", 1, stderr=subprocess.DEVNULL)
        self.processes.append(process)
        ready = process.stdout.readline()
        assert ready.startswith("Ready") and "sesame" not in ready
        return process

    def running(self):
        found = (self.client.get(key) for key in self.client.keys("celery-task-meta-*"))
        metas = [json.loads(each) for each in found if each]
        return [each["result"]["pid"] for each in metas if each["status"] == "STARTED"]


@pytest.fixture
def cluster(tmp_path):
    made = Cluster(tmp_path)
    made.start_redis()
    yield made
    for process in reversed(made.processes):
        process.kill()
        process.communicate()


def essentials(data):
    keys = ("contestant", "problem", "verdict", "score", "message", "diagnosis")
    return data["standings"], [[result[key] for key in keys] for result in data["results"]]


@pytest.mark.slow
def test_a_killed_worker_changes_nothing(space, cluster):
    wrong = SUM.replace("+", "-")
    space.problem("solutions:\n  a.py: {expect: WA, why: It subtracts.}", solutions={"a.py": wrong})
    checker = "read got; read wanted < $2; [ $got = $wanted ] && exit 42; exit 43"
    space.problem("checker: check.sh", files={"check.sh": checker}, id_="q")
    space.problem(tests={}, files={"answer.txt": "7"}, id_="r")
    for n in range(6):
        slow = f"import time; time.sleep(0.2) # {n}\n"
        files = {
            "p.py": slow + (wrong, SUM)[n % 2],
            "q.py": (wrong, SUM)[n % 3 > 0],
            "r.txt": f"{n + 3}",
        }
        space.write(files, f"solutions/c{n}")
    doomed, _ = cluster.worker(), cluster.worker()
    with space.start("grade", "--broker", cluster.url, "--format", "json") as grading:
        wait_until(lambda: doomed.pid in cluster.running())
        doomed.kill()
        output, errors = grading.communicate(timeout=120)
    assert grading.returncode == 0, errors
    local = space.data("grade", status=0)
    assert essentials(json.loads(output)) == essentials(local)
    assert json.loads(output)["sandbox"] == local["sandbox"]

    # What the dead worker held is still there for Celery to redeliver, and it is JSON.
    held = [json.loads(each)[0] for each in cluster.client.hvals("unacked")]
    assert {each["content-type"] for each in held} == {"application/json"}
    fetches = cluster.client.info("commandstats")["cmdstat_getrange"]["calls"]
    assert essentials(space.data("grade", "--broker", cluster.url)) == essentials(local)
    assert cluster.client.info("commandstats")["cmdstat_getrange"]["calls"] == fetches


@pytest.mark.slow
def test_a_job_goes_only_to_a_worker_with_its_language(space, cluster):
    space.problem()
    space.write({"solutions/ann/p.py": SUM} | {f"solutions/s{n}/p.sh": SHELL_SUM for n in range(4)})
    cluster.worker(WITHOUT_SHELL)
    data = space.data("grade", "--broker", cluster.url, status=1)
    assert [each["verdict"] for each in data["results"]] == ["AC"] + ["SKIP"] * 4
    assert "no worker has Shell" in data["notices"][0]["message"]
    cluster.worker()
    assert {
        each["verdict"]
        for each in space.data("grade", "--broker", cluster.url, status=0)["results"]
    } == {"AC"}


@pytest.mark.slow
def test_no_worker_and_no_broker_are_said_plainly(space, cluster):
    space.problem()
    space.write({"solutions/ann/p.py": SUM})
    assert "no worker has joined" in space.judge("grade", "--broker", cluster.url).stderr
    assert "must be a URL" in space.judge("grade", "--broker", "127.0.0.1").stderr
    cluster.redis.kill()
    cluster.redis.wait()
    for command in (["grade"], ["worker"], ["serve", "--port", 0]):
        done = space.judge(*command, "--broker", cluster.url)
        assert done.returncode == 3 and "cannot be reached" in done.stderr
        assert "sesame" not in done.stderr


@pytest.mark.slow
def test_a_served_contest_outlasts_its_workers_and_its_broker(space, cluster, server):
    space.problem()
    server.start("--broker", cluster.url)
    cluster.redis.kill()
    cluster.redis.wait()
    assert server.send("ann", SUM).status_code == 201
    organiser, _ = server.signed_in("organiser")
    wait_until(lambda: "cannot be reached" in organiser.get("/organiser").text)
    cluster.start_redis()  # empty: the problem's files are gone
    wait_until(lambda: "no worker has joined" in organiser.get("/organiser").text)
    worker = cluster.worker()
    server.settle()
    assert server.standings() == [(1, "ann", 100), (2, "bob", 0)]

    server.send("bob", "import time; time.sleep(0.5)\n" + SUM)
    wait_until(cluster.running)
    cluster.redis.kill()
    cluster.redis.wait()
    wait_until(lambda: "cannot be reached" in organiser.get("/organiser").text)
    cluster.start_redis()
    server.settle()
    assert server.standings() == [(1, "ann", 100), (1, "bob", 100)]
    worker.terminate()
    assert worker.wait(30) == 0


def test_an_inspection_fails_if_the_broker_goes_while_it_is_sent(cluster, monkeypatch):
    publish = Channel.basic_publish

    def publish_too_late(*arguments, **options):
        monkeypatch.setattr(Channel, "basic_publish", publish)
        cluster.redis.kill()
        cluster.redis.wait()
        return publish(*arguments, **options)

    monkeypatch.setattr(Channel, "basic_publish", publish_too_late)
    with ThreadPoolExecutor(1) as pool:
        inspecting = pool.submit(WorkerRegistry(Broker(cluster.url)).inspect)
        try:
            assert isinstance(inspecting.exception(30), CONNECTION_ERRORS)
        finally:
            cluster.start_redis()  # ends a wait for it


def test_workers_read_the_tests_as_the_sender_does_whatever_celery_is_told(space, cluster):
    names = {"1": "张三", "2": "郑伟"}  # in GB18030, the second is valid UTF-8 too
    space.problem(tests={n: (n, f"{name}\n".encode("gb18030")) for n, name in names.items()})
    space.write({"solutions/ann/p.py": f"print({names}[input()])"})
    unused = f"redis://127.0.0.1:{cluster.port}/9"  # without the password
    keys = ("CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL", "CELERY_BROKER_READ_URL")
    space.environment = dict.fromkeys((*keys, "CELERY_RESULT_BACKEND"), unused)
    cluster.worker(environment=space.environment)
    remote, local = space.data("grade", "--broker", cluster.url, status=0), space.data("grade")
    assert essentials(remote) == essentials(local)
    assert remote["results"][0]["verdict"] == "AC"


def test_a_slow_submission_does_not_hold_a_worker(space, cluster, server):
    space.problem("time_limit: 1000s")
    cluster.worker()
    server.start("--broker", cluster.url, "--jobs", 1)
    for n in range(3):
        server.send("ann", f"import time; time.sleep(60) # {n}")
    wait_until(cluster.running)
    server.send("bob", SUM)
    wait_until(lambda: server.everything()[-1]["status"] == "judged")
    assert [each["verdict"] for each in server.everything()] == [None] * 3 + ["AC"]


@pytest.mark.slow
def test_a_new_submission_passes_those_that_wait_to_be_rejudged(space, cluster, server):
    def in_the_broker():
        return sum(map(cluster.client.llen, cluster.client.scan_iter("judge.*", _type="list")))

    space.problem(id_="q")
    space.problem("", {"1": ("0", "0")})
    cluster.worker()
    server.start("--broker", cluster.url, names=("ann", "bob", "cy"))
    for n, name in enumerate(["ann", "cy"] * 15):
        server.judged(name, f"import time; time.sleep(float(input())); print(0) # {n}")
    space.problem("", {"1": ("1", "0")})
    server.organise("rejudge", problem="p")
    wait_until(lambda: len(cluster.running()) > 16 and in_the_broker())
    server.send("bob", SUM, "q")
    wait_until(lambda: server.everything()[-1]["verdict"] == "AC")
    assert in_the_broker()


def test_workers_explain_too(space, cluster):
    space.problem()
    space.write({"solutions/ann/p.py": "\n1 / 0"})
    cluster.worker()
    (result,) = space.data("grade", "--explain", "--broker", cluster.url)["results"]
    assert [(each["kind"], each["line"]) for each in result["findings"]] == [
        ("division_by_zero", 2)
    ]


@pytest.mark.slow
def test_a_trial_runs_on_a_worker_and_does_not_wait_for_one(space, cluster, server):
    space.problem()
    server.start("--broker", cluster.url)
    asked = {"problem": "p", "source": SUM, "language": "python", "input": "20 22"}
    with server.client("ann") as client:
        assert client.post("/api/trials", json=asked).json()["error"] == "not_run"
        cluster.worker()
        server.judged("ann", SUM)
        assert client.post("/api/trials", json=asked).json()["output"] == "42\n"
