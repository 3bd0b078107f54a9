"""Whether a text is plainly in another language than the one that was chosen for it.

Every pattern takes linear time, as the text is anybody's.
"""

import re

from judge.languages.registry import Language

# What is not code, by the rules of the chosen language. An open comment or string runs on.
_QUOTED = r"""\"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_NOT_C = re.compile(rf'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|(?:R"\(.*?(?:\)"|\Z))|{_QUOTED}')
_NOT_PYTHON = re.compile(rf"""(?s)#[^\n]*|\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)|{_QUOTED}""")

_JAVA = re.compile(
    r"(?m)^[ \t]*+import[ \t]++javax?\.|\bstatic\s++(?:(?:public|final)\s++)?void\s++main\s*+\(\s*+"
    r"(?:final\s++)?String"
)
_C = re.compile(
    r"(?m)^[ \t]*+#[ \t]*+include[ \t]*+<|\busing\s++namespace\s++\w++\s*+;"
    r"|(?:^|[;}])[ \t]*+(?:int|signed|void|int32_t)\s++main\s*+\((?!\s*+(?:final\s++)?String)"
)
_CPP = re.compile(
    r"(?m)^[ \t]*+#[ \t]*+include[ \t]*+<(?:\w++>|bits/stdc\+\+)|\busing\s++namespace\s"
    r"|\bstd::|\btemplate\s*+<\s*+(?:class|typename)\b"
)
_PYTHON = re.compile(
    r"(?m)^[ \t]*+(?:from[ \t]++[\w.]++[ \t]++import\b|import[ \t]++[\w., ]++$|print[ \t]*+\("
    r"|def[ \t]++\w++[ \t]*+\(|for[ \t]++[\w, ]{1,80}[ \t]in\b)|\binput\(\)"
)
_MAIN_OR_CLASS = re.compile(r"\bmain\b|\bclass\s++\w++\s*+\{")


def apparent_language(text: str, chosen: Language | None) -> str | None:
    """The id of C, C++, Java or Python, if the text is in it and cannot work as `chosen`.

    None for `chosen` stands for a typed answer.
    """
    text = text.removeprefix("\ufeff")
    if chosen is None:
        return _java_or_c(text, text) or _python(text)
    if chosen.family == "python":
        return _java_or_c(_NOT_PYTHON.sub(" ", text), text)
    if chosen.family not in ("c", "java"):
        return None
    code = _NOT_C.sub(" ", text)
    found = _java_or_c(code, code)
    if found is None:
        is_own = _MAIN_OR_CLASS.search(code) and "{" in code and ";" in code
        return None if is_own else _python(text)
    if (found == "java") != (chosen.family == "java"):
        return found
    # Nearly all of C is also C++, and a program may be written for both.
    return found if (chosen.id, found) == ("c", "cpp") and "__cplusplus" not in code else None


def _java_or_c(code: str, with_includes: str) -> str | None:
    if _JAVA.search(code):
        return "java"
    if _C.search(code):
        return "cpp" if _CPP.search(with_includes) else "c"
    return None


def _python(text: str) -> str | None:
    return "python" if _PYTHON.search(text) else None


def is_plain_answer(text: str) -> bool:
    """Whether it is too plain to print anything in C, C++, Java or Python."""
    return not re.search(r"[({]|\b(?:print|import)\b", text)
