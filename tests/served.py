"""A real `judge serve` on a free port of loopback, and clients for it."""

import re
import time
from datetime import UTC, datetime
from unittest import mock

import httpx

from tests.space import wait_until


def moment(seconds_from_now):
    return datetime.fromtimestamp(time.time() + seconds_from_now, UTC).isoformat()


def text_of(client, path, status=200):
    """An error page holds no secret either, so looking for one must check the status."""
    reply = client.get(path)
    assert reply.status_code == status, path
    return reply.text


def ranking(data):
    keys = "rank", "contestant", "score", "penalty"
    return [tuple(each[key] for key in keys if key in each) for each in data["standings"]]


class Server:
    def __init__(self, space):
        self.space = space
        self.process = None
        self.codes = {}

    def start(self, *flags, contest=None, names=("ann", "bob")):
        if contest is not None:
            self.space.write({"problems/contest.yaml": contest})
        if not self.codes:
            self.space.write({"names.txt": "\n".join(names)})
            with mock.patch.object(self.space, "in_process", True):  # saves a start
                listed = self.space.data("codes", "names.txt")["codes"]
            self.codes = {each["name"]: each["code"] for each in listed}
        self.log = self.space.root / "server.log"
        with self.log.open("a") as log:
            self.process = self.space.start("serve", "--port", 0, *flags, stderr=log)
        for line in self.process.stdout:
            if found := re.search(r"only this once: (\S+)", line):
                self.codes["organiser"] = found[1]
            if found := re.match(r"Serving on (\S+)/", line):
                self.url = found[1]
                return self
        raise AssertionError(self.log.read_text())

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
            assert "Traceback" not in self.log.read_text()

    def client(self, name=None):
        headers = {"Authorization": f"Bearer {self.codes[name]}"} if name else {}
        return httpx.Client(
            base_url=self.url, headers=headers, trust_env=False, timeout=60, verify=False
        )

    def get(self, name, path):
        with self.client(name) as client:
            return client.get(path)

    def signed_in(self, name):
        """A client with a session, and the token that its forms need."""
        client = self.client()
        page = client.post("/sign-in", data={"code": self.codes[name]}, follow_redirects=True)
        return client, re.search(r'name="token" value="(\w+)"', page.text)[1]

    def organise(self, action, **fields):
        client, token = self.signed_in("organiser")
        return client.post(f"/organiser/{action}", data={"token": token, **fields})

    def change(self, contest):
        self.space.write({"problems/contest.yaml": contest})
        assert self.confirm(self.organise("reload")).status_code == 303

    def confirm(self, asked, **fields):
        """Agrees to the changes that the files would make, if there are any."""
        seen = re.search(r'name="seen" value="(\w+)"', asked.text)
        return self.organise("reload", seen=seen[1], **fields) if seen else asked

    def send(self, name, source=None, problem="p", **fields):
        fields = {"source": source, "language": "python"} | fields if source else fields
        with self.client(name) as client:
            return client.post("/api/submissions", json={"problem": problem, **fields})

    def judged(self, name, source=None, **fields):
        """What the sender sees once the submission has its result."""
        reply = self.send(name, source, **fields)
        assert reply.status_code == 201, reply.text
        self.settle()
        return self.get(name, f"/api/submissions/{reply.json()['id']}").json()

    def everything(self):
        return self.get("organiser", "/api/submissions").json()["submissions"][::-1]

    def settle(self):
        wait_until(lambda: all(each["status"] == "judged" for each in self.everything()), 90)

    def standings(self, name=None):
        return ranking(self.get(name, "/api/scoreboard").json())
