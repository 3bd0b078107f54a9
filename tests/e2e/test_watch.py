"""`--watch`, with files saved as editors save them."""

import json
import os
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.space import SUM, column, wait_until

WRONG = "print(0)\n"


class Watcher:
    """Its output goes to files inside the problem, where writing must not count as a save."""

    def __init__(self, space, arguments, **options):
        self.out, self.err = (space.root / "problems/p" / name for name in ("out", "err"))
        if "cwd" in options:
            self.out, self.err = (space.root / name for name in ("out", "err"))
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = space.start(
                *arguments, "--watch", "--format", "json", stdout=out, stderr=err, **options
            )

    def reports(self):
        *whole, _ = self.out.read_text().split("\n}\n")
        return [json.loads(each + "}") for each in whole]

    def results(self):
        reports = self.reports()
        return {each["solution"]: each for each in reports[-1]["results"]} if reports else {}

    def wait_for(self, verdicts):
        self._wait(lambda: column(self.results()) == verdicts)

    def wait_for_text(self, text):
        self._wait(lambda: text in self.err.read_text())

    def _wait(self, condition):
        wait_until(lambda: condition() and self.err.read_text().endswith("Ctrl-C stops.\n"))

    def changes(self):
        lines = self.err.read_text().splitlines()
        return [line.partition("Changed: ")[2] for line in lines if "Changed: " in line]

    def children(self):
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return {child for each in lists for child in each.read_text().split()}

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


@pytest.fixture
def watch(space):
    with ExitStack() as stack:

        def start(*arguments, **options):
            watcher = Watcher(space, arguments, **options)
            stack.enter_context(watcher.process)
            stack.callback(watcher.process.kill)
            return watcher

        yield start


def save(path, text):
    """By renaming, so that it is one change."""
    (draft := path.with_name(".draft")).write_text(text)
    draft.replace(path)


def test_run_judges_each_save_with_the_same_jails_and_the_cache(space, watch):
    folder = space.problem(solutions={"a.py": SUM, "b.py": SUM + "#"})
    watcher = watch("run", "-j1")
    watcher.wait_for({"a.py": "AC", "b.py": "AC"})
    jails = watcher.children() if sys.platform == "linux" else None

    save(folder / "solutions/b.py", WRONG)
    watcher.wait_for({"a.py": "AC", "b.py": "WA"})
    assert column(watcher.results(), "cached") == {"a.py": True, "b.py": False}
    assert jails is None or (jails and jails == watcher.children())

    save(folder / "tests/1.ans", "4\n")
    watcher.wait_for({"a.py": "WA", "b.py": "WA"})
    assert watcher.changes() == ["problems/p/solutions/b.py", "problems/p/tests/1.ans"]
    assert watcher.stop() == 130
    assert watcher.err.read_text().endswith("Ctrl-C stops.\n")
    assert not any(os.path.exists(f"/proc/{each}") for each in jails or ())


def test_an_edited_checker_and_a_new_problem_are_used(space, watch):
    checker = "checker: {program: check.py, convention: testlib}"
    folder = space.problem(checker, files={"check.py": "pass"}, solutions={"a.py": SUM})
    watcher = watch("run")
    watcher.wait_for({"a.py": "AC"})
    save(folder / "check.py", "raise SystemExit(1)")
    watcher.wait_for({"a.py": "WA"})

    outside = space.problem(solutions={"b.py": SUM}, id_="../outside")
    (space.root / "problems/q").symlink_to(outside)
    watcher.wait_for({"a.py": "WA", "b.py": "AC"})
    save(outside / "solutions/b.py", WRONG)
    watcher.wait_for({"a.py": "WA", "b.py": "WA"})


def test_submit_outlives_broken_and_missing_files(space, watch):
    settings, mine = space.problem() / "problem.yaml", space.root / "mine.py"
    whole = settings.read_text()
    settings.write_text("title: [")
    mine.write_text(SUM)
    watcher = watch("submit", "p", "mine.py", "--no-explain")
    watcher.wait_for_text("error: problems/p/problem.yaml")
    settings.write_text(whole)
    watcher.wait_for({"mine.py": "AC"})

    mine.rename(space.root / "mine.py~")
    watcher.wait_for_text("error: mine.py")
    mine.write_text("print(")
    watcher.wait_for({"mine.py": "CE"})
    mine.write_text(WRONG)
    watcher.wait_for({"mine.py": "WA"})
    assert "the judge failed" not in watcher.err.read_text()


def test_the_current_folder_may_be_replaced(space, watch):
    folder = space.problem(solutions={"a.py": SUM})
    watcher = watch("run", ".", cwd=folder)
    watcher.wait_for({"a.py": "AC"})
    shutil.rmtree(folder)
    watcher.wait_for_text("error: ")
    space.problem(solutions={"a.py": WRONG})
    watcher.wait_for({"a.py": "WA"})


def test_a_save_during_judging_is_judged_next_and_ctrl_c_stops_a_run(space, watch):
    slow = "import time\ntime.sleep({})\n" + SUM
    folder = space.problem(
        "time_limit: 100", {"1": ("1 2\n", "3\n")}, solutions={"a.py": slow.format(1)}
    )
    # This warning comes after the solutions were read, and before they run.
    watcher = watch("run", "--sandbox", "none")
    wait_until(lambda: "not confined" in watcher.err.read_text())
    save(folder / "solutions/a.py", WRONG)
    watcher.wait_for({"a.py": "WA"})
    assert [each["results"][0]["verdict"] for each in watcher.reports()] == ["AC", "WA"]

    save(folder / "solutions/a.py", slow.format(100))
    wait_until(lambda: len(watcher.changes()) == 2)
    assert watcher.stop() == 130
    assert len(watcher.reports()) == 2


def test_it_ends_when_its_output_has_no_reader(space):
    space.problem(solutions={"a.py": SUM})
    with space.start("run", "--watch") as process:
        try:
            process.stdout.close()
            assert process.wait(30) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["run", "typo"], "there is no problem 'typo'"),
        (["submit", "p"], "give a FILE"),
        (["run", "--format", "html"], "needs --output FILE"),
    ],
)
def test_a_mistake_that_no_save_can_mend_ends_it(space, arguments, error):
    space.problem()
    done = space.judge(*arguments, "--watch")
    assert done.returncode == 2 and error in done.stderr
