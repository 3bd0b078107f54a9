"""The table of small programs in programs/, at every level of the sandbox."""

import os
import re
import subprocess

import pytest
import yaml

from tests.space import REPOSITORY, column, needs, require_level, slow_except

HEADERS = "fcntl pthread signal stdio stdlib string sys/mman sys/resource sys/wait time unistd"
FRAMES = {
    "c": "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    + """
void *keep(void *p) { static void *volatile kept; kept = p; return kept; }
int dive(long n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
void burn(double seconds) {
    struct timespec t;
    do {
        for (volatile int i = 0; i < 9999; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    } while (t.tv_sec + t.tv_nsec / 1e9 < seconds);
}
%(top)s
int main(void) { %(body)s return 0; }
""",
    "java": """
class Program {
    static Object kept;
    static int dive(long n) { return n == 0 ? 0 : dive(n - 1) * 2; }
    public static void main(String[] args) { %(body)s }
}
""",
}
LANGUAGES = [
    pytest.param("c", "0.45s", marks=needs("gcc")),
    pytest.param("cpp", "1s", marks=needs("g++")),
    pytest.param("py", "0.6s"),
    pytest.param("java", "1.5s", marks=needs("javac")),
]


def version_of(extension, path):
    command = {"java": ["javac", "-version"], "py": ["python3", "-V"]}[extension]
    said = subprocess.check_output(command, env=os.environ | {"PATH": path}, text=True)
    return list(map(int, re.findall(r"\d+", said)))


@pytest.mark.parametrize("level", slow_except(["namespaces", "landlock", "none"], "namespaces"))
@pytest.mark.parametrize(("extension", "time_limit"), LANGUAGES)
def test_programs_get_their_verdicts(space, request, shortcuts, extension, time_limit, level):
    require_level(level)
    shortcuts(on=not request.config.getoption("--no-shortcuts"))
    path = os.pathsep.join([*request.config.getoption("--toolchains"), os.environ["PATH"]])
    space.environment["PATH"] = path
    table = yaml.safe_load((REPOSITORY / f"tests/programs/{extension}.yaml").read_text())
    rows = {
        f"{name}.{extension}": row
        for name, row in table.items()
        if level != "none" or not row.get("confined_only")
        if "since" not in row or row["since"] <= version_of(extension, path)
    }
    space.problem(
        f"time_limit: {time_limit}\nmemory_limit: 64MB\noutput_limit: 4MB", {"1": ("1 2\n", "3\n")}
    )
    sources = {
        name: row.get("source") or FRAMES[extension] % ({"top": ""} | row)
        for name, row in rows.items()
    }
    results = space.submit(sources, "--sandbox", level, "--jobs", "3")
    assert column(results) == column(rows)
    for name, row in rows.items():
        assert row.get("says", "") in results[name]["message"], name
