import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from bench import classes, classroom, copies, crowd, refuting, serving, stalling, start_up, workers
from bench.commands import commands_for, help_commands
from bench.timing import Timing, time_all
from bench.workloads import WORKLOADS

PEERS = ("verifyproblem", "bt", "oj")
HELP_GOAL = 3
WITHOUT_PEERS = {
    "class": classroom,
    "classes": classes,
    "copies": copies,
    "crowd": crowd,
    "refute": refuting,
    "serve": serving,
    "stall": stalling,
    "start": start_up,
    "workers": workers,
}


def row(
    description: str, goal: float, timings: dict[str, Timing], peers: Sequence[str] = PEERS
) -> dict[str, str]:
    cells = {"work": description}
    for name in ("judge", *peers):
        cells[name] = f"{timings[name].seconds:.2f} s" if name in timings else "failed"
    rivals = [timings[name].seconds for name in PEERS if name in timings]
    if rivals and "judge" in timings:
        ratio = min(rivals) / timings["judge"].seconds
        cells["faster by"] = f"{ratio:.1f}×"
        cells["goal"] = f"{goal:g}×" + ("" if ratio >= goal else " MISSED")
        cells["peak memory"] = f"{timings['judge'].peak_megabytes:.0f} MB"
    print(*cells.values(), sep="; ", file=sys.stderr)
    return cells


def main() -> None:
    names = [*(workload.name for workload in WORKLOADS), "help", *WITHOUT_PEERS]
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("--peers", type=Path, required=True, help="the folder with their programs")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--against", nargs="+", choices=PEERS, default=PEERS)
    arguments = parser.parse_args()
    peers = arguments.peers.absolute()
    rows = []
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_CACHE_HOME"] = f"{name}/cache"
        os.environ.pop("PYTHONUNBUFFERED", None)
        for workload in WORKLOADS:
            if workload.name in arguments.only:
                folder = Path(name, workload.name)
                judges = commands_for(workload, folder, peers)
                judges = [each for each in judges if each.name in ("judge", *arguments.against)]
                timings = time_all(judges, folder, arguments.rounds, workload.fresh)
                rows.append(row(workload.description, workload.goal, timings, arguments.against))
        if "help" in arguments.only:
            judges = help_commands(Path(name), peers)
            rows.append(row("--help", HELP_GOAL, time_all(judges, Path(name), 9, fresh=False)))
        print(tabulate(rows, "keys", "github"), end="\n\n", flush=True)
        for part, module in WITHOUT_PEERS.items():
            if part in arguments.only:
                table = tabulate(module.rows(Path(name, part)), "keys", "github")
                print(table, end="\n\n", flush=True)


main()
