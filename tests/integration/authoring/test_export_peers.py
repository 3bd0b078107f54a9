"""Exported packages in problemtools and BAPCtools."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.integration.authoring.exported import FINAL, VARIETIES, judged, stem, write_problem
from tests.space import SUM, needs

pytestmark = pytest.mark.slow


def run_peer(space, program, *arguments):
    # They start Python hundreds of times, and PyPy, their default, is slow to start.
    python = shutil.which("python3") or sys.executable
    commands = {"compile": f"{python} -S -m py_compile {{files}}"}
    commands["run"] = f'{python} -S "{{mainfile}}"'
    listing = yaml.safe_dump({"python3": commands})
    space.write({"problemtools/languages.yaml": listing, "languages.yaml": listing}, "peer")
    folder = str(space.root / "peer")
    done = subprocess.run(
        [shutil.which(program), *arguments],
        cwd=folder,
        env=os.environ | {"XDG_CONFIG_HOME": folder, "TMPDIR": folder},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, re.sub(r"\x1b\[[\d;]*\w", "", done.stdout)


@needs("verifyproblem")
@pytest.mark.parametrize("variety", VARIETIES)
def test_verifyproblem_gives_the_same_verdicts_and_scores(space, variety):
    write_problem(space, variety)
    space.output("export", "p", "--output", "peer/p")
    parts = ["config", "data", "validators", "graders", "submissions"]
    status, printed = run_peer(space, "verifyproblem", "p", "-p", *parts)
    assert status == 0, printed
    verdicts = dict(re.findall(r"/(\w+)(?:\.\w+)? \(.*?\) OK: (\w+)", printed))
    # The table of results has no column of points for a pass-fail problem.
    points = dict(re.findall(r"(?m)^ +(\w+)\S* .* (\d+) +[\d.]+s *$", printed))
    if " Pts " not in printed:
        points = {name: 100 * (verdict == "AC") for name, verdict in verdicts.items()}
    after = {stem(e): (verdicts[e].replace("RTE", "RE"), int(points[e])) for e in verdicts}
    assert after == {name: (v, round(score)) for name, (v, score) in judged(space, "p").items()}


@needs("bt")
def test_a_problem_that_states_no_points_opens_in_bapctools_as_it_is(space):
    space.problem(solutions={"a.py": SUM})
    assert "is pass-fail" in space.judge("export", "p", "--format", FINAL, "-o", "peer/p").stderr
    status, printed = run_peer(space, "bt", "run", "--problem", "p", "--no-bar")
    assert status == 0 and re.search(r"a\.py: +AC", printed), printed


@needs("bt")
@pytest.mark.parametrize("variety", VARIETIES)
def test_bapctools_gives_the_same_verdicts(space, variety):
    write_problem(space, variety)
    space.output("export", "p", "--format", FINAL, "--pass-fail", "--output", "peer/p")
    options = ["--problem", "p", "--no-bar", "--jobs", "1"]
    status, printed = run_peer(space, "bt", "run", *options)
    assert status == 0, printed
    found = re.findall(r"(?m)^(\w+/\S+): +(AC|WA|TLE|RTE) ", printed)
    after = {stem(name): verdict.replace("RTE", "RE") for name, verdict in found}
    assert after == {name: verdict for name, (verdict, _) in judged(space, "p").items()}
    if variety == "program":  # the one with a validator
        status, printed = run_peer(space, "bt", "validate", "--input", *options)
        assert status == 0, printed
