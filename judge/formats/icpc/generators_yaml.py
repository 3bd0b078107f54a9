"""The cases and folders that BAPCtools' generators.yaml declares, under the names that it gives."""

import itertools
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from judge.formats.yaml_file import Fields, Node, suggestion
from judge.model import N_, InputError, msg

MAX_CASES = 20_000  # with every include expanded
MAX_COUNT = 100
_MAX_UNKNOWN_KEYS = 500  # finding a hint for each is slow

# In the order in which they are numbered.
_TOP_FOLDERS = (
    *("sample", "secret", "invalid_output", "invalid_answer", "invalid_input", "valid_output"),
    *("testing_tool_test", "fuzz"),
    *("invalid_outputs", "invalid_answers", "invalid_inputs", "valid_outputs"),
)
_SHOWN_FILES = ("in.statement", "ans.statement", "in.download", "ans.download", "interaction")
_CASE_KEYS = ("generate", "copy", "count", "in", "ans", "out", "yaml", "match", *_SHOWN_FILES)
_INHERITED_KEYS = ("solution", "random_salt", "retries")
_SETTINGS_KEYS = ("test_group.yaml", "testdata.yaml")
_FOLDER_KEYS = ("data", "include", *_SETTINGS_KEYS)
_OLD_KEYS = ("visualizer", "parallel", "gitignore_generated", "hint", "desc", "type")
_UNUSED_KEYS = ("match", *_SHOWN_FILES, *_OLD_KEYS)
# Short enough for any file system, with an extension.
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,239}")
_INTEGER = r"[-+]?[0-9]{1,40}"


class DeclaredCase(Struct, frozen=True, eq=False):
    name: str  # below data/, without an extension
    node: Node
    fields: Fields  # with those that it inherits
    count: int | None  # its own among the values of `count`


class DeclaredFolder(Struct):
    settings: Node | None
    cases: dict[str, DeclaredCase] = field(default_factory=dict)  # an included one keeps its name
    folders: dict[str, "DeclaredFolder"] = field(default_factory=dict)

    def all_cases(self) -> Iterator[DeclaredCase]:
        yield from self.cases.values()
        for folder in self.folders.values():
            yield from folder.all_cases()


class Declarations:
    def __init__(self, root: Node):
        self.unknown_keys: list[tuple[Node, InputError]] = []
        self.unused_keys: Fields = {}  # the first use of each; they decide no verdict
        self._by_key: dict[str, list[DeclaredCase | DeclaredFolder]] = {}
        self._cases = 0
        own = ("generators", "version", *_FOLDER_KEYS)
        fields = self._fields(root, own, {})
        self.programs = fields["generators"].mapping() if "generators" in fields else {}
        listed = fields["data"].mapping() if "data" in fields else {}
        self._note_unknown(listed, _TOP_FOLDERS)
        self.tops = tops = {name: listed[name] for name in _TOP_FOLDERS if name in listed}
        # One counter numbers the cases of the whole file.
        self._numbers = _numbers(sum(map(_numbered_cases, tops.values())))
        self.root = DeclaredFolder(_settings(fields))
        for name, node in tops.items():
            if _is_case(node) and not node.is_null:
                raise node.error("{0} is a folder; list its cases under `data:`", name)
            self.root.folders[name] = self._folder(name, node, fields)

    def _note_unknown(self, fields: Fields, keys: tuple[str, ...]) -> None:
        unknown = (node for key, node in fields.items() if key not in keys)
        for node in unknown:
            if len(self.unknown_keys) >= _MAX_UNKNOWN_KEYS:
                raise self.unknown_keys[0][1]
            hint = suggestion(node.key, [key for key in keys if key not in _OLD_KEYS])
            self.unknown_keys.append((node, node.error("unknown key {0!r}; {1}", node.key, hint)))

    def _fields(self, node: Node, keys: tuple[str, ...], above: Fields) -> Fields:
        own = node.mapping(short=None if node.is_null or "generate" not in keys else "generate")
        self._note_unknown(own, (*keys, *_INHERITED_KEYS, *_OLD_KEYS))
        for key in filter(own.__contains__, _UNUSED_KEYS):
            self.unused_keys.setdefault(key, own[key])
        # An empty value switches these off. For any other key it says nothing.
        given = {
            k: e for k, e in own.items() if not e.is_null or k in ("solution", *_SETTINGS_KEYS)
        }
        return {key: above[key] for key in _INHERITED_KEYS if key in above} | given

    def _folder(self, name: str, node: Node, above: Fields) -> DeclaredFolder:
        # A case whose only key is misspelt looks like a folder, and needs its hint.
        fields = self._fields(node, (*_FOLDER_KEYS, "generate", "copy"), above)
        folder = DeclaredFolder(_settings(fields))
        self._by_key.setdefault(node.key, []).append(folder)
        included = list(self._included(fields.get("include")))  # so never its own cases
        children, numbered = _children(node)
        numbers = _numbers(sum(not _is_case(child) for child in children))
        for child in children:
            if _is_case(child):
                for case in self._copies(name, child, fields, numbered):
                    self._by_key.setdefault(child.key, []).append(case)
                    self._add(folder, case, child)
            else:
                own = _checked(_stem(child, numbers if numbered else None), child)
                folder.folders[own] = self._folder(f"{name}/{own}", child, fields)
        for case, origin in included:
            self._add(folder, case, origin)
        return folder

    def _copies(
        self, folder: str, node: Node, above: Fields, numbered: bool
    ) -> Iterator[DeclaredCase]:
        fields = self._fields(node, _CASE_KEYS, above)
        if isinstance(node.value, str) and node.value.endswith(".in"):  # the old way to copy
            del fields["generate"]
            fields["copy"] = Node(node.value.removesuffix(".in"), node.path, node.line, "copy")
        for count, ending in _counts(node):
            stem = _checked(_stem(node, self._numbers if numbered else None) + ending, node)
            yield DeclaredCase(f"{folder}/{stem}", node, fields, count)

    def _included(self, listed: Node | None) -> Iterator[tuple[DeclaredCase, Node]]:
        for key, node in {each.text(): each for each in listed.items()}.items() if listed else ():
            if key not in self._by_key:
                text = N_("{0!r} is not the key of an earlier case or folder; {1}")
                raise node.error(text, key, suggestion(key[:250], self._by_key))
            found, *others = self._by_key[key]
            if others:
                text = N_("the key {0!r} stands for several cases or folders; include one of them")
                raise node.error(text, key)
            cases = found.all_cases() if isinstance(found, DeclaredFolder) else [found]
            yield from ((case, node) for case in cases)

    def _add(self, folder: DeclaredFolder, case: DeclaredCase, origin: Node) -> None:
        stem = case.name.rpartition("/")[2]
        self._cases += stem not in folder.cases
        if (other := folder.cases.setdefault(stem, case)) is not case:
            text = N_("two cases in one folder would be named {0}, from lines {1} and {2}")
            raise origin.error(text, stem, other.node.line, case.node.line)
        if self._cases > MAX_CASES:
            raise origin.error("this makes more than {0} cases; declare fewer", MAX_CASES)


def _is_case(node: Node) -> bool:
    if isinstance(node.value, list):
        raise node.error("a list cannot stand here; put it under `data:`")
    return isinstance(node.value, str) or not node.value.keys().isdisjoint(_CASE_KEYS)


def _settings(fields: Fields) -> Node | None:
    return next((fields[key] for key in _SETTINGS_KEYS if key in fields), None)


def _children(folder: Node) -> tuple[list[Node], bool]:
    """In the order in which they are numbered, and whether they are."""
    data = folder.mapping().get("data")
    if data is None or not isinstance(data.value, list):
        return [node for _, node in sorted(data.mapping().items())] if data else [], False
    for entry in data.value:
        if not isinstance(entry.value, dict) or len(entry.value) != 1:
            raise entry.error("write one `name: …` after each dash, and indent its keys further")
    return [node for entry in data.value for node in entry.mapping().values()], True


def _numbered_cases(node: Node) -> int:
    if _is_case(node):
        return 0
    children, numbered = _children(node)
    own = sum(len(_counts(child)) for child in children if numbered and _is_case(child))
    return own + sum(map(_numbered_cases, children))


def _numbers(total: int) -> Iterator[str]:
    return (f"{number:0{len(str(total))}}" for number in itertools.count(1))


def _stem(node: Node, numbers: Iterator[str] | None) -> str:
    key = "" if node.key == "~" else node.key
    if numbers is None and not key:
        raise node.error("only an entry of a list may have an empty name")
    return "-".join(filter(None, (next(numbers) if numbers else "", key)))


def _checked(name: str, node: Node) -> str:
    if not _NAME.fullmatch(name) or name.endswith((".in", ".files")) or name == "test_group":
        text = N_("{0!r} cannot name a case or folder; use letters, digits, - and _")
        raise node.error(text, name[:250])
    return name


def _counts(case: Node) -> list[tuple[int | None, str]]:
    """For each copy of a case, its value and the ending of its name."""
    node = case.value.get("count") if isinstance(case.value, dict) else None
    if node is None or node.is_null:
        return [(None, "")]
    values = list(itertools.islice(_count_values(node), MAX_COUNT + 1))
    if not 1 <= len(values) <= MAX_COUNT or len(set(values)) < len(values):
        raise node.error("count must give from 1 to {0} different values", MAX_COUNT)
    consecutive = max(values) - min(values) + 1 == len(values)
    width = max(len(str(value)) for value in values) if consecutive else 1
    return [(value, f"-{value:0{width}}") for value in values]


def _count_values(node: Node) -> Iterable[int]:
    if isinstance(node.value, list):
        return map(_integer, node.value)
    if ends := re.fullmatch(rf"({_INTEGER})\.\.=({_INTEGER})", node.text()):
        return range(int(ends[1]), int(ends[2]) + 1)
    return range(1, _integer(node) + 1)


def _integer(node: Node) -> int:
    if not re.fullmatch(_INTEGER, digits := node.text().replace("_", "")):
        raise node.invalid(msg("write a whole number, a list of them, or a range such as 3..=7"))
    return int(digits)
