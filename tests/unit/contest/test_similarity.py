"""What makes two programs alike, and which pairs of a class are listed."""

from itertools import combinations

import pytest

from judge.contest.similarity.fingerprints import Fingerprints
from judge.contest.similarity.pairs import MAX_PARTNERS, similar_pairs
from judge.contest.similarity.tokens import lexed, parsed, units_of
from judge.languages.parsing import parse
from tests.similar_programs import TEMPLATE, program


def prints(text, language="python"):
    if language in ("go", "shell", "unheard-of"):
        return Fingerprints(text, next(lexed([text], language)))
    return Fingerprints(text, units_of(parse(text.encode(), language), text))


def pairs(texts, template=""):
    return list(similar_pairs(dict(enumerate(map(prints, texts))), prints(template).hashes))


def listed(texts, template=""):
    return {each.results for each in pairs(texts, template)}


@pytest.mark.parametrize(
    ("language", "original", "copy"),
    [
        (
            "c",
            "#define TRUE 1\n#define SQ(x) x*x\nint *f(int a){if(a>-1)return TRUE;}\nint n;int main(){return f(n);}",
            "#include <math.h>\n#define OK 1\n#define M(y) (y) * (y) // y\nint k; int *g(int);\n"
            "int main() { /* go */ return g(k); }\nint *g(int z) {\n if (z > - 1) {\n return OK;\n }\n}",
        ),
        (
            "cpp",
            "struct P{int x;int f(){return x;}int g(){return -x;}};",
            "using namespace std;\nstruct Q { int v; int b() { return -v; } int a() { return v; } };",
        ),
        (
            "java",
            "class A{static int f(int a){return a+1;}void g(){f(2);}}",
            "import java.util.*;\npublic class B { void y() { x(2); } /** x */ int x(int n) { return n + 1; } }",
        ),
        (
            "python",
            "def f(a):\n  if a: return f'{a}!'\ndef g(): pass\nprint(f(1))",
            'import os\ndef y():\n    """Nothing."""\n    pass\ndef x(n):  # x\n    if (n):\n        return f"{n}!"\nprint(\n    x(1),\n)',
        ),
        ("go", "func f(a int)int{return a*-a}", "// g\nfunc g(n int) int {\n\treturn n * -n\n}"),
        ("shell", 'read a\necho "# $a"', '# in\nread x # x\n\necho "# $x"'),
        ("unheard-of", "let a=b+a;", "let  x = y + x; /* sum */"),
    ],
)
def test_names_comments_layout_and_order_hide_nothing(language, original, copy):
    assert prints(original, language).hashes == prints(copy, language).hashes != set()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a = a + b", "x = y + z"),
        ("t = [1, 2, 3]", "t = [4, 5, 6]"),
        ("if a:\n  b()\n  c()", "if a:\n  b()\nc()"),
    ],
)
def test_other_code_has_other_fingerprints(one, other):
    assert not prints(one).hashes & prints(other).hashes


def test_a_language_without_a_grammar_keeps_its_keywords_and_strings():
    tokens = prints('if a { b("//") } // c', "go").tokens
    assert [each.text for each in tokens] == ["if", "a", "b", "/", "/"]
    assert [each.text for each in tokens if each.is_name] == ["a", "b"]


def test_a_source_that_is_too_costly_to_parse_leaves_the_others(monkeypatch):
    def limited(files, grammar, seconds):
        return None if b"costly" in files else [parse(each, grammar) for each in files]

    monkeypatch.setattr("judge.contest.similarity.tokens.parse_limited", limited)
    found = parsed(["a", "costly", "b", "c"], "python")
    assert ["".join(each.text for unit in own for each in unit) for own in found] == [
        "a",
        "",
        "b",
        "c",
    ]


@pytest.mark.parametrize("others", [0, 1, 30])
def test_two_identical_programs_are_listed_in_a_class_of_any_size(others):
    (pair,) = pairs([program(0), program(0), *map(program, range(1, others + 1))])
    assert (pair.results, pair.score) == ((0, 1), 1)


def test_short_programs_are_not_listed():
    assert not pairs(["a, b = map(int, input().split())\nprint(a + b)\n" + "# sum\n" * 50] * 2)


@pytest.mark.parametrize(("ring", "others"), [(3, 0), (5, 1), (6, 4), (10, 20)])
@pytest.mark.parametrize("edit", ["", "mine = {}\n"])
def test_a_ring_does_not_hide_itself(ring, others, edit):
    copies = [program(0, 14) + edit.format(number) for number in range(ring)]
    found = listed([*copies, *map(program, range(1, others + 1))])
    assert found == set(combinations(range(ring), 2))


def test_a_large_ring_names_everyone_in_few_pairs():
    found = listed([program(0)] * 100)
    assert {each for pair in found for each in pair} == set(range(100))
    assert len(found) <= 100 * MAX_PARTNERS


@pytest.mark.parametrize(("size", "statements"), [(3, 8), (4, 3), (30, 1), (30, 8)])
def test_a_template_that_the_class_shares_does_not_count(size, statements):
    own = [program(n, statements).replace("c=0", f"c={n}") for n in range(size)]
    assert not listed([TEMPLATE * 2 + program(99, 30) + each for each in own])


def test_a_given_template_does_not_count_even_between_two():
    texts = [TEMPLATE + "print(1)", TEMPLATE + "print(2)"]
    assert listed(texts) == {(0, 1)} and not listed(texts, TEMPLATE)


def test_a_copy_is_marked_apart_from_its_template_and_from_what_was_added():
    copy = TEMPLATE + program(0, 14) + "# my own\nassert not None\n"
    (pair,) = pairs([copy, *(TEMPLATE + program(n, 14) for n in range(9))])
    assert pair.results == (0, 1) and 0.9 < pair.score < 1
    own, common = (
        "".join(copy[each.start : each.end] for each in pair.matches[0] if each.common is state)
        for state in (False, True)
    )
    assert "exponent" in common and "exponent" not in own and "c += 1" in own
    assert "my own" not in own + common and "assert" not in own + common
