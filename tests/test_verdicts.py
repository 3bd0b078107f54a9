"""The table of small programs in programs/, at every level of the sandbox."""

from pathlib import Path

import pytest
import yaml

from judge.grading.rulings import Ruling, Symptoms, ruling_on_dialogue, ruling_on_run
from judge.problem.model import Limits
from judge.sandbox.facts import Excess, Facts
from judge.verdict import Verdict
from tests.space import column, needs, require_level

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


@pytest.mark.parametrize("level", ["namespaces", "landlock", "none"])
@pytest.mark.parametrize(("extension", "time_limit"), LANGUAGES)
def test_programs_get_their_verdicts(space, extension, time_limit, level):
    require_level(level)
    table = yaml.safe_load((Path(__file__).parent / "programs" / f"{extension}.yaml").read_text())
    rows = {
        f"{name}.{extension}": row
        for name, row in table.items()
        if level != "none" or not row.get("confined_only")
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


@pytest.mark.parametrize(
    ("facts", "symptoms", "verdict"),
    [
        (Facts(cpu_seconds=2, exit_code=0), Symptoms(), None),
        (Facts(cpu_seconds=2.001, exit_code=0), Symptoms(), "TLE"),
        (Facts(cpu_seconds=2.5, signal=11), Symptoms(), "TLE"),
        (Facts(excess=Excess.WALL), Symptoms(), "TLE"),
        (Facts(signal=11, excess=Excess.MEMORY), Symptoms(), "MLE"),
        (Facts(exit_code=1), Symptoms("MemoryError", True), "MLE"),
        (Facts(exit_code=0), Symptoms("MemoryError", True), None),
        (Facts(exit_code=1, memory_bytes=2**29), Symptoms("StackOverflowError"), "MLE"),
        (Facts(exit_code=1, memory_bytes=2**25), Symptoms("StackOverflowError"), "RE"),
        (Facts(signal=25, excess=Excess.OUTPUT), Symptoms(), "OLE"),
        (Facts(excess=Excess.TASKS), Symptoms(), "RE"),
        (Facts(signal=40), Symptoms(), "RE"),
    ],
)
def test_facts_decide_the_verdict(facts, symptoms, verdict):
    ruling = ruling_on_run(facts, Limits(), symptoms)
    assert (ruling and ruling.verdict) == verdict


@pytest.mark.parametrize(
    ("solution", "interactor", "interactor_first", "verdict"),
    [
        ("RE", "JE", False, "JE"),
        ("TLE", "WA", True, "WA"),
        ("TLE", "WA", False, "TLE"),
        ("RE", "AC", True, "RE"),
        (None, "WA", False, "WA"),
        (None, "AC", True, "AC"),
    ],
)
def test_order_of_exit_decides_a_dialogue(solution, interactor, interactor_first, verdict):
    own = solution and Ruling(Verdict(solution))
    assert ruling_on_dialogue(own, Ruling(Verdict(interactor)), interactor_first).verdict == verdict
