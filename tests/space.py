"""A scratch workspace, driven through the command line."""

import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
import time
import zipfile
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from unittest import mock

import pytest

from judge.cli.main import exit_status
from judge.formats.search import ProblemSearch, only_one
from judge.workspace import Workspace

REPOSITORY = Path(__file__).parent.parent
COMMAND = [str(Path(sys.executable).with_name("judge"))]
NOBODY = 65534
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
TESTLIB_CHECKER = """
import sys
got, wanted = (open(path).read().split() for path in sys.argv[2:4])
if got == ["half"]:
    print("points 0.5", file=sys.stderr)
    sys.exit(7)
assert got != ["crash"]
print("wrong answer", got, file=sys.stderr)
sys.exit(3 if got == ["fail"] else 2 if not got else int(got != wanted))
"""
SUM_TESTS = {"1": ("1 2\n", "3\n"), "2": ("5 -7\n", "-2\n"), "10": ("0 0\n", "0\n")}


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} is not installed")


def slow_except(rows, *quick):
    """Parameters, of which only `quick` run without `-m slow`."""
    assert set(quick) <= set(rows)
    return [pytest.param(row, marks=() if row in quick else pytest.mark.slow) for row in rows]


@cache
def _levels():
    command = [*COMMAND, "doctor", "--format", "json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {level["name"]: level["reason"] for level in found["levels"]}


def require_level(level):
    if reason := _levels()[level]:
        pytest.skip(f"the level {level} is not available: {reason}")


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def overflows(page, width):
    page.wait_for_load_state()
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


class Space:
    def __init__(self, root):
        self.root = root
        self.command = COMMAND
        self.in_process = True
        self.environment = {}
        self.user = {}
        (root / "problems").mkdir(parents=True)

    def write(self, files, below=""):
        for name, content in files.items():
            path = self.root / below / name
            path.parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
            path.write_bytes(data)
            if path.name in ("build", "run"):
                path.chmod(0o755)
        return self.root / below

    def zip(self, name, files):
        with zipfile.ZipFile(self.root / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in files.items():
                archive.writestr(member, content)
        return name

    def problem(self, settings="", tests=SUM_TESTS, files=None, solutions=None, id_="p"):
        contents = {"problem.yaml": "title: T\nstatement: S\n" + textwrap.dedent(settings)}
        for name, (given, answer) in tests.items():
            contents[f"tests/{name}.in"] = given
            if answer is not None:
                contents[f"tests/{name}.ans"] = answer
        contents |= {f"solutions/{name}": text for name, text in (solutions or {}).items()}
        return self.write(contents | (files or {}), f"problems/{id_}")

    def start(self, *arguments, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.root} | options
        return subprocess.Popen(
            [*self.command, *map(str, arguments)],
            env=os.environ | self.environment | (env or {}),
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            **self.user | options,
        )

    def _call(self, arguments, env=None, cwd=None):
        streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2)]
        with (
            mock.patch.dict(os.environ, self.environment | (env or {})),
            chdir(cwd or self.root),
            redirect_stdout(streams[0]),
            redirect_stderr(streams[1]),
        ):
            status = exit_status(list(map(str, arguments)))
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(arguments, status, *(each.read() for each in streams))

    def judge(self, *arguments, **options):
        """Calls the command in this process, unless it is to be started in a special way."""
        if self.in_process and self.command is COMMAND:
            return self._call(arguments, **options)
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=600)
            finally:
                process.kill()
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def output(self, *arguments, status=0, **options):
        """What a command prints, once its exit status has shown that it did its job."""
        done = self.judge(*arguments, **options)
        assert done.returncode == status and done.stdout, done.stdout[:3000] + done.stderr
        return done.stdout

    def data(self, command, *arguments, status=None, **options):
        done = self.judge(command, "--format", "json", *arguments, **options)
        assert status is None or done.returncode == status, done.stdout[:3000] + done.stderr
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def results(self, command, *arguments, **options):
        data = self.data(command, *arguments, **options)
        return {result["solution"]: result for result in data["results"]}

    def submit(self, files, *flags, problem="p", **options):
        """The results by file name. Explaining takes time, so it is left to its own tests."""
        self.write(files)
        return self.results("submit", problem, "--no-explain", *flags, "--", *files, **options)

    def verdicts(self, files, *flags, **options):
        return column(self.submit(files, *flags, **options))

    def hand_over_to_nobody(self, command):
        self.command = command
        self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        self.environment |= {"PATH": "/usr/bin:/bin"}
        self.environment["XDG_CACHE_HOME"] = str(self.root.parent / "cache")
        for path in (self.root.parent, *self.root.parent.rglob("*")):
            os.lchown(path, NOBODY, NOBODY)


def read_problem(path):
    """Its files are gone afterwards, if it had to be unpacked."""
    with Workspace(path).scratch() as scratch:
        return only_one(ProblemSearch(scratch, print).problems_in(path), str(path)).read()


def column(results, key="verdict"):
    return {name: result[key] for name, result in results.items()}


@contextmanager
def ordinary_user_command():
    """Root's own Python may lie in root's home, so use the system's with a copy of the packages."""
    python = shutil.which(f"python3.{sys.version_info.minor}", path="/usr/bin:/usr/local/bin")
    if python is None:
        pytest.skip(f"there is no system-wide Python 3.{sys.version_info.minor}")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        packages = Path(sysconfig.get_path("purelib"))
        shutil.copytree(REPOSITORY / "judge", f"{folder}/judge")
        for name in ("pyseccomp.py", "typing_extensions.py"):
            shutil.copy(packages / name, folder)
        for name in (
            "charset_normalizer",
            "click",
            "msgspec",
            "sqlalchemy",
            "tabulate",
            "wcwidth",
            "yaml",
        ):
            shutil.copytree(packages / name, f"{folder}/{name}")
        for compiled in packages.glob("*__mypyc*"):
            shutil.copy(compiled, folder)
        start = f"import sys; sys.path.insert(0, {folder!r}); import judge.__main__"
        yield [python, "-c", start]


def forbidding(*calls):
    """A judge for which some system calls fail, as they do in a container."""
    start = f"""
import pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in {calls!r}:
    rules.add_rule(pyseccomp.ERRNO(1), call)
rules.load()
import judge.__main__
"""
    return [sys.executable, "-c", start]
