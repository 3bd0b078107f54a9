"""Finding a Java program's entry class."""

import pytest

from judge.languages.java import as_javac_reads, outline_of
from judge.languages.parsing import parse

MAIN = "public static void main(String[] a) {}"


@pytest.mark.parametrize(
    ("source", "public", "mains"),
    [
        ("class A {} class B { static public void main(String... a) {} }", None, ["B"]),
        ('class A { String s = "class B { public static void main(String[] a) {"; }', None, []),
        (
            "public class A { static class B { public static void main(String a[]) {} } }",
            "A",
            ["A$B"],
        ),
        ("class A { char c = '{'; /* } */ public static void main(String[] a) {} }", None, ["A"]),
        (
            'class A { String s = """\n " } """; public static void main(String[] a) {} }',
            None,
            ["A"],
        ),
        (
            "@X({A.class}) public enum E { A; public static void main(final String[] a) {} }",
            "E",
            ["E"],
        ),
        (
            "public record R(int a) { public static void main(String[] a) throws A, B {} }",
            "R",
            ["R"],
        ),
        (
            "class A { public static void main(int a) {} } class B { public static void main(String[] a) {} }",
            None,
            ["B"],
        ),
        ("public class \\u0041 { public static void main(String[] a) {} }", "A", ["A"]),
        ("public interface I { static void main(String[] a) {} }", "I", ["I"]),
        (f"// a comment\rpublic class A {{ {MAIN} }}", "A", ["A"]),
        (f"public class A\u200b {{ {MAIN} }}", "A", ["A"]),
        (f"class A {{ void f() {{ class Local {{ {MAIN} }} }} }}", None, []),
        (f"enum E {{ X {{ {MAIN} }}; class B {{ {MAIN} }} }}", None, ["E$B"]),
        (f"@interface N {{ class B {{ {MAIN} }} }}", None, ["N$B"]),
        (
            f"class A {{ public static void main(String[][] a) {{}} }} class B {{ {MAIN} }}",
            None,
            ["B"],
        ),
        (
            "class A { void main() {} } interface I { static void main(@X({1, 2}) String[] a) {} }",
            None,
            ["I"],
        ),
        ("class A { void main(int a) {} } class B { void main() {} }", None, ["B"]),
        ("int n; void main() {}", "Main", ["Main"]),
        ("class Main {} void main() {}", "CompactMain", ["CompactMain"]),
    ],
)
def test_the_tree_and_the_tokens_give_the_same_entry_class(source, public, mains):
    text = as_javac_reads(source.encode())
    tree = parse(text.encode(), "java")
    assert not tree.has_error
    assert outline_of(text, tree) == outline_of(text, None) == ("", public, mains)


def test_a_package_is_named_without_its_comments():
    text = "@A package a. /* b. */ c; class A {}"
    assert outline_of(text, parse(text.encode(), "java")).package == "a.c"


def test_deep_nesting_does_not_make_ever_longer_names():
    text = "class A {" * 5000 + MAIN + "}" * 5000
    for tree in (parse(text.encode(), "java"), None):
        assert [len(name) for name in outline_of(text, tree).mains] == [255]
