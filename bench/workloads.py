"""The work that every judge is given."""

import random
from collections.abc import Callable
from dataclasses import dataclass

C_SUM = '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
PYTHON_SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
CPP_SUM = (
    "#include <{}>\nint main() {{ long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }}\n"
)
JAVA_SUM = """import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
"""
C_LINES = """#include <stdio.h>
int main(void) {
    static char block[10000];
    int blocks;
    scanf("%d", &blocks);
    for (int i = 0; i < 1000; i++) sprintf(block + 10 * i, "%09d", i), block[10 * i + 9] = '\\n';
    while (blocks--) fwrite(block, 1, sizeof block, stdout);
}
"""
MIXED = {
    "accepted/sum.c": C_SUM,
    "accepted/sum_cpp.cpp": CPP_SUM.format("iostream"),
    "accepted/sum_py.py": PYTHON_SUM,
    "accepted/Main.java": JAVA_SUM,
    "wrong_answer/minus.c": C_SUM.replace("a + b", "a - b"),
    "wrong_answer/times.py": PYTHON_SUM.replace("a + b", "a * b"),
    "run_time_error/crash.py": PYTHON_SUM.replace("a + b", "a / 0"),
    "time_limit_exceeded/loop.c": "int main(void) { for (volatile int i = 0;; i++) {} }\n",
}

Cases = list[tuple[str, str]]


@dataclass(frozen=True)
class Workload:
    name: str
    description: str
    goal: float
    cases: Callable[[], Cases]
    solutions: dict[str, str]
    fresh: bool = True


def sums(count: int) -> Callable[[], Cases]:
    def cases() -> Cases:
        choices = random.Random(count)
        pairs = [(choices.randint(3, 10**9), choices.randint(3, 10**9)) for _ in range(count)]
        return [(f"{a} {b}\n", f"{a + b}\n") for a, b in pairs]

    return cases


def long_outputs() -> Cases:
    block = "".join(f"{line:09}\n" for line in range(1000))
    return [(f"{blocks}\n", block * blocks) for blocks in range(2000, 2005)]


WORKLOADS = [
    Workload("c", "500 tiny tests, C", 5, sums(500), {"accepted/sum.c": C_SUM}),
    Workload("python", "200 tiny tests, Python", 5, sums(200), {"accepted/sum.py": PYTHON_SUM}),
    Workload("java", "100 tiny tests, Java", 2, sums(100), {"accepted/Main.java": JAVA_SUM}),
    Workload(
        "cpp",
        "C++ with bits/stdc++.h, 10 tests",
        3,
        sums(10),
        {"accepted/sum.cpp": CPP_SUM.format("bits/stdc++.h")},
    ),
    Workload(
        "output", "5 tests of 20 MB of output", 4, long_outputs, {"accepted/lines.c": C_LINES}
    ),
    Workload("mixed", "40 tests, 8 solutions, one looping", 3, sums(40), MIXED),
    Workload("again", "the same, nothing changed", 40, sums(40), MIXED, fresh=False),
]
