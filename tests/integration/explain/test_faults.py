"""The table of faulty programs in programs/faults/."""

import os
import re
from collections import defaultdict

import pytest
import yaml

from tests.space import REPOSITORY, needs, require_level, slow_except

FRAMES = {
    "c": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{top}\nint main(void) {{\n{body}\n}}\n",
    "cpp": "#include <iostream>\nusing namespace std;\n{top}\nsigned main() {{\n{body}\n}}\n",
    "java": "import java.util.*;\npublic class Main {{\nstatic Scanner in = new Scanner(System.in);\n{top}\n"
    "public static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n",
}
LIMITS = {"c": "0.3s", "cpp": "0.3s", "java": "0.8s", "py": "0.6s"}
TABLES = {
    extension: yaml.safe_load(
        (REPOSITORY / f"tests/programs/faults/{extension}.yaml").read_text("utf-8")
    )
    for extension in LIMITS
}
PARTS = 3


def source_of(extension, row):
    return row.get("source") or FRAMES[extension].format_map({"top": ""} | row)


def expected_findings(extension, row):
    lines = source_of(extension, row).split("\n")
    marked = (n for n, line in enumerate(lines, 1) if re.search("(//|#) @$", line))
    return [(row["kind"], next(marked, None))] if "kind" in row else []


def check(space, extension, rows, *flags):
    by_problem = defaultdict(dict)
    for name, row in rows.items():
        problem = row.get("settings", ""), row.get("input", "3\n1 2 3\n"), row.get("answer", "6\n")
        by_problem[problem][f"{name}.{extension}"] = source_of(extension, row)
    results = {}
    for number, ((settings, *test), files) in enumerate(by_problem.items()):
        limits = f"time_limit: {LIMITS[extension]}\nmemory_limit: 64MB\noutput_limit: 4MB\n"
        space.problem(limits + settings, {"1": test}, id_=f"p{number}")
        results |= space.submit(files, "--explain", "--time", 20, *flags, problem=f"p{number}")
    found = {name: results[f"{name}.{extension}"]["findings"] for name in rows}
    places = {name: [(e["kind"], e["line"]) for e in findings] for name, findings in found.items()}
    assert places == {name: expected_findings(extension, row) for name, row in rows.items()}
    for name, row in rows.items():
        assert (results[f"{name}.{extension}"]["verdict"] == "AC") == (name == "right")
        for finding in found[name]:
            assert finding["file"] == f"{name}.{extension}"
            assert row.get("says", "") in finding["message"], name


@pytest.mark.parametrize("part", slow_except(range(PARTS), 0))
@pytest.mark.parametrize(
    "extension",
    [
        pytest.param("c", marks=needs("gcc", "addr2line")),
        pytest.param("cpp", marks=needs("g++", "addr2line", "javac")),
        pytest.param("java", marks=needs("javac")),
        "py",
    ],
)
def test_each_program_draws_its_finding_and_no_other(space, request, extension, part):
    folders = [*request.config.getoption("--toolchains"), os.environ["PATH"]]
    space.environment["PATH"] = os.pathsep.join(folders)
    check(space, extension, dict(list(TABLES[extension].items())[part::PARTS]))


@pytest.mark.slow
@needs("gcc", "addr2line")
@pytest.mark.parametrize("level", ["landlock", "none"])
def test_the_probes_work_at_the_weaker_levels_too(space, level):
    require_level(level)
    names = "index_past_a_block", "sum_not_set", "endless_recursion", "output_redirected"
    check(space, "c", {name: TABLES["c"][name] for name in names}, "--sandbox", level)
    names = "list_index", "huge_list"
    check(space, "py", {name: TABLES["py"][name] for name in names}, "--sandbox", level)
