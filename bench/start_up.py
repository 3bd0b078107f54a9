"""A command that judges next to nothing, against importing the libraries that any judge needs."""

import shutil
import sys
from pathlib import Path

from bench.commands import JudgeCommand, judge_program
from bench.timing import figure, time_all

GOAL, ROUNDS = 1.2, 21


def rows(folder: Path) -> list[dict[str, str]]:
    shutil.copytree(Path(__file__).parent.parent / "problems", folder / "problems")
    commands = {
        "judge": [judge_program(), "submit", "stamp-cutting", "--answer", "116"],
        "imports": [sys.executable, "-c", "import click, yaml, msgspec, tabulate"],
    }
    timed = [JudgeCommand(name, words, folder) for name, words in commands.items()]
    own, imports = (each.seconds for each in time_all(timed, folder, ROUNDS, False).values())
    name = f"a typed answer against the imports ({own:.2f} s, {imports:.2f} s)"
    ratio = own / imports
    return [figure("start-up", name, f"{ratio:.2f}× as long", f"at most {GOAL}×", ratio <= GOAL)]
