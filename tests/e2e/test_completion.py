"""Completion in a real bash, set up as the manual says."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.space import COMMAND, REPOSITORY, needs

pytestmark = needs("bash")

# Bash has no way to press Tab in a script, so this calls the function as readline does.
PRESS_TAB = """
COMP_WORDS=(judge "$@") COMP_CWORD=$#
compopt() { echo "<$2>"; }
_judge_completion judge
printf '%s\\n' "${COMPREPLY[@]}"
"""
PATHS = "<default>"


def offered(folder, *words):
    manual = (REPOSITORY / "docs/workflow.md").read_text()
    setup = re.search(r"`(eval [^`]*bash_source[^`]*)`", manual)[1]
    path = f"{Path(COMMAND[0]).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", setup + PRESS_TAB, "bash", *words],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert not done.stderr
    return [line for line in done.stdout.splitlines() if line]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["run", "two-sum", "tw"], ["two-paths", "two-sum"]),
        (["audit", "求"], ["求和"]),
        (["submit", "a"], [r"a\ \$\(b\)"]),
        (["submit", "two-sum", "tw"], [PATHS]),
        (["run", "../"], [PATHS]),
        (["run", "--wa"], ["--watch"]),
    ],
)
def test_ids_options_and_paths(space, words, expected):
    for id_ in ("two-sum", "two-paths", "求和", "a $(b)"):
        folder = space.problem("broken: [", id_=id_)
    space.write({"problems/contest.yaml": "["})
    assert offered(folder, *words) == expected


def test_outside_a_workspace_paths_are_offered(tmp_path):
    assert offered(tmp_path, "run", "") == [PATHS]
