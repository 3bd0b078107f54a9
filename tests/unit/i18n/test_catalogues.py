"""Everything that the judge says has a Chinese translation."""

import ast
import gettext
import io
import re
import string
from pathlib import Path

import jinja2
import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import judge
from judge.languages.registry import LanguageRegistry
from judge.model import external, say

PACKAGE = Path(judge.__file__).parent
CATALOGUES = PACKAGE / "i18n/zh/LC_MESSAGES"
SOURCES = [
    path for path in PACKAGE.rglob("*.py") if not {"scaffolds", "probes", "scripts"} & {*path.parts}
]
# The position of the template among a call's arguments.
MARKERS = {"msg": 0, "N_": 0, "error": 0, "warn_at": 1, "doubt": 0, "counted": 1}
# SQL, markup, patterns and commands.
CODE = re.compile(
    r"\b(FROM|INTO|WHERE|SET|TABLE|INDEX|PRAGMA|IS NULL|NOT IN)\b|[|<;$]|^import |judge (run|refute)"
)
# What other programs say, words for programs, and the OpenAPI schema.
NOT_MESSAGES = {
    *("caused error: ", "full name", "simple key", "Picked up", "long long", "first_error sum"),
    *("Error occurred during initialization of VM", "File size limit exceeded"),
    *("module 'judge' has no attribute ", "to the right of", "long double", "apt install binutils"),
    *("explain explain/probes proving", "public static void main ( String"),
}
NO_MESSAGES_IN = {"sandbox/syscalls.py", "version.py", "web/api.py"}
NO_MESSAGES_IN |= {"languages/precompiled.py", "languages/prelinked.py"}


def po(domain):
    with (CATALOGUES / f"{domain}.po").open("rb") as file:
        return read_po(file)


def marked(tree):
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in MARKERS:
            for argument in call.args[MARKERS[name] :][: 1 + (name == "counted")]:
                if isinstance(argument, ast.Constant):
                    yield argument


def templates():
    for path in SOURCES:
        yield from (node.value for node in marked(ast.parse(path.read_text("utf-8"))))
    for path in PACKAGE.glob("*/templates/*.html"):
        for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", "") == "_" and hasattr(call.args[0], "value"):
                yield call.args[0].value


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


def test_every_message_has_a_translation():
    translated = {}
    for message in po("judge"):
        ids = message.id if message.pluralizable else [message.id]
        translated |= dict.fromkeys(ids, not message.fuzzy and "".join(message.string))
    found = set(templates())
    assert len(found) > 500
    assert not {each for each in found if not translated.get(each)}, "run `make messages`"


def test_a_translation_keeps_the_arguments_and_is_in_chinese():
    for message in (each for each in po("judge") if each.id):
        english = message.id[-1] if message.pluralizable else message.id
        chinese = "".join(message.string)
        # A character's Unicode name exists only in English.
        dropped = {"2"} if english.startswith("{0} has {1} ({2})") else set()
        assert placeholders(chinese) == placeholders(english) - dropped, english
        if re.search("[a-z]{3} [a-z]{3}", english):
            assert re.search("[\u4e00-\u9fff]", chinese), english


@pytest.mark.parametrize("domain", ["judge", "external"])
def test_the_compiled_catalogue_is_up_to_date(domain):
    write_mo(compiled := io.BytesIO(), po(domain))
    compiled.seek(0)
    with (CATALOGUES / f"{domain}.mo").open("rb") as file:
        stored, fresh = (gettext.GNUTranslations(each)._catalog for each in (file, compiled))
    assert stored | {"": ""} == fresh | {"": ""}, "run `make messages`"


def unmarked_sentences(path):
    tree = ast.parse(source := path.read_text("utf-8"))
    lines = source.encode().split(b"\n")
    known = {*(node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)), *marked(tree)}
    keywords = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
    if "BaseModel" in source:  # the OpenAPI schema is in English
        known |= {each.value for each in keywords if each.arg == "description"}
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) and node not in known else None
        if isinstance(text, str) and re.search(r"[A-Za-z]+ [a-z]{2,}\b", text):
            is_pattern = lines[node.lineno - 1][node.col_offset :].startswith(
                (b'r"', b"r'", b'rf"')
            )
            yield from [] if is_pattern else [text]


def test_no_sentence_is_left_unmarked():
    paths = [each for each in SOURCES if f"{each.relative_to(PACKAGE)}" not in NO_MESSAGES_IN]
    found = {text for path in paths for text in unmarked_sentences(path)}
    unmarked = {text for text in found - NOT_MESSAGES if not CODE.search(text)}
    # The code inside a jail cannot import the catalogue, so its words count as the system's.
    assert {text for text in unmarked if say(external(text), "zh") == text} == set()


def test_every_hint_on_installing_a_language_is_translated():
    hints = {each.install for each in LanguageRegistry()} - {"apt install bash"}
    assert {hint for hint in hints if say(external(hint), "zh") == hint} == set()


def test_no_page_holds_unmarked_words():
    for path in PACKAGE.glob("*/templates/*.html"):
        text = re.sub(r"\{[{%#].*?[#%}]\}", "", path.read_text("utf-8"), flags=re.DOTALL)
        attributes = re.findall(r'(?:title|placeholder|alt|aria-label)="([^"]*)"', text)
        shown = " ".join([re.sub(r"<[^>]*>|&\w+;", " ", text), *attributes])
        assert set(re.findall("[A-Za-z]{3,}", shown)) <= {"XXXX"}, path.name
