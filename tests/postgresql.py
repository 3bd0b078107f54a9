"""A PostgreSQL cluster of our own, in a temporary folder and on a free port of loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "s3cret-of-the-tests"
_NOBODY = 65534


def programs_folder():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class Cluster:
    def __init__(self, durable=False):
        """Without `durable`, it survives a kill but not a power cut, and is faster."""
        self._durable, self._numbers = durable, itertools.count()
        # It refuses to run as root.
        self._user = (
            {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        )

    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="judge-postgresql-")
        self.folder = Path(self._temporary.name)
        (self.folder / "password").write_text(PASSWORD)
        for path in (self.folder, self.folder / "password") if self._user else ():
            os.chown(path, _NOBODY, _NOBODY)
        flags = "-D data -U judge -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        command = [programs_folder() / "initdb", *flags.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._temporary.cleanup()

    def start(self):
        import psycopg

        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [programs_folder() / "postgres", *flags, *([] if self._durable else ["-F"])]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, **self._user)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return self.sql(self.url("postgres"), "SELECT 1")
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise AssertionError((self.folder / "log").read_text())

    def stop(self):
        """As in a crash: nothing more is written, and the next start must recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, name):
        return f"postgresql://judge:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"contest{next(self._numbers)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def sql(self, url, statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None
