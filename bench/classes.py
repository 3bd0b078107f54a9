"""Classes in each compiled language, against plain compile-and-run, two at a time.

python -m bench.classes NAME… runs some of them.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from bench.commands import JudgeCommand, judge_program, write
from bench.timing import time_once
from bench.workloads import sums

TESTS = 5
_ROUNDS, _ENOUGH_SECONDS = 3, 100

C = """#include <stdio.h>
int main(void) {
    long a, b, extra = NUMBER;
    scanf("%ld %ld", &a, &b);
    printf("%ld\\n", a < 0 ? extra : a + b);
    return 0;
}
"""
CPP = """using namespace std;
int main() {
    vector<long> terms(2);
    long extra = NUMBER;
    cin >> terms[0] >> terms[1];
    cout << (min(terms[0], terms[1]) < 0 ? extra : terms[0] + terms[1]) << endl;
}
"""
JAVA = """import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long a = in.nextLong(), b = in.nextLong(), extra = NUMBER;
        System.out.println(a < 0 ? extra : a + b);
    }
}
"""


class Class(NamedTuple):
    description: str
    goal: float
    size: int
    file: str
    source: str
    compile: str
    run: str = "./main"


_CPP = "g++ -O2 -std=gnu++20 -o main main.cpp"
_USUAL = "#include <iostream>\n#include <vector>\n#include <algorithm>\n"
CLASSES = {
    "java": Class("Java with Scanner", 4, 100, "Main.java", JAVA, "javac Main.java", "java Main"),
    "bits": Class(
        "C++ with bits/stdc++.h", 5, 40, "main.cpp", f"#include <bits/stdc++.h>\n{CPP}", _CPP
    ),
    "iostream": Class(
        "C++ with iostream, vector, algorithm", 2.5, 60, "main.cpp", _USUAL + CPP, _CPP
    ),
    "c": Class("C", 1, 300, "main.c", C, "gcc -O2 -o main main.c -lm"),
}


def workspace(folder: Path, kind: Class, size: int) -> Path:
    files = {"problems/sum/problem.yaml": "title: Sum\nstatement: Add.\n"}
    for number, (given, answer) in enumerate(sums(TESTS)()):
        files |= {
            f"problems/sum/tests/{number}.in": given,
            f"problems/sum/tests/{number}.ans": answer,
        }
    for number in range(size):
        source = kind.source.replace("NUMBER", str(number))
        files[f"solutions/c{number}/sum{Path(kind.file).suffix}"] = source
        files[f"plain/{number}/{kind.file}"] = source
    return write(folder, files)


def _judge_seconds(folder: Path, size: int) -> float:
    shutil.rmtree(folder / ".judge", ignore_errors=True)
    command = [judge_program(), "grade", "--fresh", "--jobs", "2", "--output", "report.txt"]
    timing = time_once(JudgeCommand("judge", command, folder), folder, fresh=True)
    if timing is None or f": {size} AC" not in (folder / "report.txt").read_text():
        raise SystemExit("the grading failed")
    return timing.seconds


def _plain_seconds(folder: Path, kind: Class) -> float:
    cases = sums(TESTS)()

    def grade(own: Path) -> None:
        subprocess.run(kind.compile.split(), cwd=own, check=True, capture_output=True)
        for given, answer in cases:
            output = subprocess.check_output(kind.run.split(), cwd=own, input=given, text=True)
            if output != answer:
                raise SystemExit("a plain run failed")

    began = time.perf_counter()
    with ThreadPoolExecutor(2) as workers:
        list(workers.map(grade, folder.glob("plain/*")))
    return time.perf_counter() - began


def _row(folder: Path, kind: Class) -> dict[str, str]:
    """The judge's first run has an empty cache, and so pays for all that is made once."""
    workspace(folder, kind, kind.size)
    os.environ["XDG_CACHE_HOME"], before = f"{folder}/cache", os.environ.get("XDG_CACHE_HOME", "")
    first = _judge_seconds(folder, kind.size)
    rounds: list[tuple[float, float]] = []
    while len(rounds) < _ROUNDS and sum(map(sum, rounds)) < _ENOUGH_SECONDS:
        rounds.append((_plain_seconds(folder, kind), _judge_seconds(folder, kind.size)))
    plain, later = map(statistics.median, zip(*rounds, strict=True))
    os.environ["XDG_CACHE_HOME"] = before
    return {
        "class": kind.description,
        "programs": str(kind.size),
        "plain": f"{plain:.1f} s",
        "judge": f"{later:.1f} s",
        "faster by": f"{plain / later:.2f}×",
        "goal": f"{kind.goal:g}×" + " MISSED" * (plain / later < kind.goal),
        "on a new machine": f"{plain / first:.2f}×",
    }


def rows(folder: Path) -> list[dict[str, str]]:
    return [_row(folder / name, kind) for name, kind in CLASSES.items()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table = [_row(Path(scratch, name), CLASSES[name]) for name in sys.argv[1:] or CLASSES]
    print(tabulate(table, "keys", "github"))
