"""The changes that are made to a correct program."""

import pytest

from judge.languages import fragments
from judge.languages.parsing import parse
from judge.languages.registry import LanguageRegistry
from judge.model import InputError
from judge.model.submission import Source
from judge.proving.mutants import mutants_of


@pytest.fixture(autouse=True)
def parsing_without_a_trial(monkeypatch):
    def parsed(files, grammar, _):
        return [parse(each, grammar) for each in files]

    monkeypatch.setattr(fragments, "parse_limited", parsed)


def mutants(language, source):
    return list(mutants_of(Source({"a": source.encode()}), LanguageRegistry().named(language)))


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("python", "x = min(a, b)  # a < 1\ns = 'a < 1'", ["x = max(a, b)  # a < 1"]),
        ("python", "for i in range(n): f(-i)", ["for i in range(n - 1): f(-i)"]),
        (
            "python",
            "if f(a, b) and c[i]: go()",
            ["if f(a, b): go()", "if c[i]: go()", "if False: go()", "if True: go()"],
        ),
        (
            "cpp",
            "#include <map>\nmap<int, set<int>> m; cout << (a < b->c);",
            ["map<int, set<int>> m; cout << (a <= b->c);"],
        ),
        (
            "c",
            "return a || (b && c); /* 1 + 1 */",
            [
                "return a; /* 1 + 1 */",
                "return (b && c); /* 1 + 1 */",
                "return a || (b); /* 1 + 1 */",
                "return a || (c); /* 1 + 1 */",
            ],
        ),
        (
            "c",
            "x = 1e-9 + y2 * 7;",
            ["x = 1e-9 - y2 * 7;", "x = 1e-9 + y2 * 6;", "x = 1e-9 + y2 * 8;"],
        ),
        ("java", "long n = in.nextLong();", ["int n = in.nextInt();"]),
        *(
            (language, "x = f(a<b, c>d);", ["x = f(a<=b, c>d);", "x = f(a<b, c>=d);"])
            for language in ("c", "cpp", "java", "python")
        ),
        ("cpp", "void g(int a) {\nf(a<b, c>d);\n}", ["f(a<=b, c>d);", "f(a<b, c>=d);"]),
        ("java", "void g() {\nf(a<b, c>d);\n}", ["f(a<=b, c>d);", "f(a<b, c>=d);"]),
        (
            "cpp",
            "struct P { int x; };\ny = p.x<n || m>-k;",
            ["y = p.x<=n || m>-k;", "y = p.x<n || m>=-k;", "y = p.x<n;", "y = m>-k;"],
        ),
        ("cpp", "function<int(int)> f; bool operator<(P a); auto&& x = g<T>(y);", []),
        ("cpp", "auto s = R\"(a < 1)\"; char c = '1'; cin.tie(0);\n#if A > 1\n#endif", []),
        ("cpp", "#define less(a, b) a < b // a + 1", ["#define less(a, b) a <= b // a + 1"]),
        ("cpp", "int pair; vector<pair<int, int>> all;", []),
        ("cpp", "#define N 1'000", ["#define N 999", "#define N 1001"]),
        (
            "cpp",
            "#define each(x, v) for (auto x : v)\nvoid f() { each(x, v) s += x; }",
            ["void f() { each(x, v) s -= x; }"],
        ),
        (
            "cpp",
            "void f() { if (int x = g(); x) h(); }",
            ["void f() { if (int x = g(); 0) h(); }", "void f() { if (int x = g(); 1) h(); }"],
        ),
        ("java", 'List<List<T>> a = f("" + b); int max = c;', []),
        ("python", "x = a if(b)else c", ["x = a if False else c", "x = a if True else c"]),
        ("python", "x = a or b or c", ["x = a or b", "x = a or c", "x = b or c"]),
        ("python", "s = '长' + f'{a + b}'", ["s = '长' + f'{a - b}'"]),
    ],
)
def test_the_changes_that_are_made(language, source, expected):
    assert [mutant.change.after for mutant in mutants(language, source)] == expected


def test_narrowing_everything_narrows_macros_and_formats_too():
    source = '#define ll long long\n// 长 long\nunsigned long a; long double b; f("%lld long");'
    narrowed = '#define ll int\n// 长 long\nunsigned int a; long double b; f("%d long");'
    assert mutants("cpp", source)[0].source.files == {"a": narrowed.encode()}


def test_a_source_that_is_too_costly_to_parse_is_named(monkeypatch):
    monkeypatch.setattr(fragments, "parse_limited", lambda *_: None)
    with pytest.raises(InputError, match="a: parsing it"):
        mutants("cpp", "int x;")
