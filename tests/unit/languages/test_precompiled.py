import pytest

from judge.languages.layout import Layout
from judge.languages.precompiled import headers_for, leading_includes

ALL = "#include <bits/stdc++.h>\n"
STREAM = "#include <iostream>\n"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            '/* 题\n#include <map> */ # include<iostream> // a\n#include "stdio.h"\n',
            "iostream stdio.h",
        ),
        (f"#define _CRT_SECURE_NO_WARNINGS 1\n{STREAM}", "iostream"),
        (f"{STREAM}using namespace std;\n#include <vector>\n", "iostream"),
        (f"{STREAM}#include <windows.h>\n#include <vector>\n", "iostream"),
        (f"#define _GLIBCXX_DEBUG\n{STREAM}", ""),
        (f"#if 0\n{STREAM}#endif\n", ""),
        (f"// C:\\\n{STREAM}", ""),
        (f"/* *\\\n/ #if 0 /* */\n{STREAM}", ""),
        (f"// a\r#if 0\n{STREAM}", ""),
        (f"#include <map> {STREAM}", ""),
        (f"\xa0{STREAM}", ""),
        (f"#include <cstdio> // \\\n{STREAM}", "cstdio"),
    ],
)
def test_only_what_is_certainly_included_first_counts(text, found):
    assert leading_includes(text) == set(found.split())


def offered(*sources, others=()):
    files = {f"{n}.cpp": text.encode() for n, text in enumerate(sources)}
    layout = Layout(files | dict.fromkeys(others, b""), [*files], "0.cpp", {})
    return [(" ".join(each.members), each.is_forced) for each in headers_for(layout)]


def test_a_header_holds_nothing_that_one_of_the_sources_lacks():
    both = f"#include <vector>\n#include <cstdio>\n{STREAM}"
    assert offered(both) == [("iostream vector", True), ("iostream", True)]
    assert offered(both, STREAM) == [("iostream", True)]
    assert offered(both, "int f();") == offered("#include <cstdio>\n") == []


def test_the_whole_library_is_forced_only_on_a_source_that_starts_with_it():
    assert offered(STREAM + ALL) == [("bits/stdc++.h", True)]
    for sources in ([ALL], [f"#define N 5\n{ALL}"], [ALL, "int f();"]):
        assert offered(*sources) == [("bits/stdc++.h", False)]
    assert offered(f'#pragma GCC target("avx2")\n{ALL}') == []


@pytest.mark.parametrize("name", ["vector", "bits/stdc++.h"])
def test_a_program_with_a_header_of_the_same_name_gets_none(name):
    assert offered(ALL, others=[name]) == [] != offered(ALL, others=["grader-of-ours.h"])
