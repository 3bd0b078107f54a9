"""Who owns each collected file: by the class list, or else by the layout."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.contest.handins.phrases import normalised, without
from judge.contest.handins.problem_names import ProblemNames
from judge.contest.handins.student_names import Claim, StudentNames, merged, student_in
from judge.contest.handins.tree import Entry
from judge.model import InputError, Text, msg
from judge.model.student import Student

_CLASS = re.compile(r"(?i)班$|^class\b")
_NOBODYS = msg(
    "this is not a contestant's folder, and its name does not tell whose it is; "
    "name it like 2024001_张三_B.cpp, or move it into a folder named for its contestant"
)


class Leaf(NamedTuple):
    """A file or an empty folder."""

    way: tuple[Entry, ...]  # from the top
    parts: list[str]  # their names, without endings

    @property
    def name(self) -> str:
        return "/".join(each.name for each in self.way)


Owner = Claim | Text  # or why there is none


def listed_owners(leaves: Sequence[Leaf], names: StudentNames) -> list[Owner]:
    def owner(leaf: Leaf) -> Owner:
        try:
            return names.claim(leaf.parts)
        except InputError as error:
            return error.reason

    return list(map(owner, leaves))


def unlisted_owners(leaves: Sequence[Leaf], problems: ProblemNames) -> list[Owner]:
    """A folder's name is its contestant's. A file's or an archive's is taken apart."""
    tops = dict.fromkeys(leaf.way[0] for leaf in leaves)
    shared = {e for e in tops if _is_problems_folder(e, problems) or _is_class(e, problems)}
    places = [int(leaf.way[0] in shared) for leaf in leaves]
    claims = [_claim(leaf, at, problems) for leaf, at in zip(leaves, places, strict=True)]
    # Two folders are two contestants, however alike their names are.
    meant = merged(each.student for each in claims if each)
    owners: list[Owner] = []
    for leaf, at, claim in zip(leaves, places, claims, strict=True):
        if claim is None or _is_plain_folder(leaf.way[at]):
            owners.append(claim or _NOBODYS)
        elif len(students := meant[claim.student]) == 1:
            owners.append(claim._replace(student=students[0]))
        else:
            labels = ", ".join(each.label for each in students)
            owners.append(msg("it may be the work of {0}; give a class list with --roster", labels))
    return owners


def _is_plain_folder(entry: Entry) -> bool:
    return os.path.isdir(entry.path)


def _claim(leaf: Leaf, at: int, problems: ProblemNames) -> Claim | None:
    entry, parts = leaf.way[at], leaf.parts.copy()
    if _is_plain_folder(entry):
        class_name = leaf.way[0].title if at and _CLASS.search(leaf.way[0].title) else ""
        student, parts[at] = Student(entry.name, None, class_name), ""
    else:
        mention = problems.mention_in(parts[at], among_words=True)
        # A name that gives no problem and no number may be anything, such as notes.txt.
        found = student_in(mention.rest)
        if found is None or not (mention.ids or at or entry.is_archive or found.id):
            return None
        student = found
        parts[at] = without(
            parts[at], ((n, n + 1) for n, e in enumerate(mention.rest) if e.isalnum())
        )
    names = StudentNames([student], problems)
    return Claim(student, parts[: at + 1] + names.without_names(["", *parts[at + 1 :]])[1:])


def _is_only_a_problem(entry: Entry, problems: ProblemNames) -> bool:
    """A folder with a lone letter for a name may as well be a contestant's."""
    name = entry.title if entry.is_folder else entry.name.partition(".")[0]
    mention = problems.mention_in(normalised(name))
    if entry.is_folder and mention.is_bare:
        inner = (normalised(each.name.partition(".")[0]) for each in entry.children or ())
        return not any(problems.mention_in(each).ids for each in inner)
    return bool(problems.exactly(name) or (mention.ids and mention.is_whole))


def _is_problems_folder(entry: Entry, problems: ProblemNames) -> bool:
    mention, inner = problems.mention_in(normalised(entry.title)), entry.children or ()
    is_named = mention.ids and mention.is_whole and not mention.is_bare
    return bool(is_named and inner and not any(_is_only_a_problem(e, problems) for e in inner))


def _is_class(entry: Entry, problems: ProblemNames) -> bool:
    return bool(_CLASS.search(entry.title)) and is_wrapper(entry, problems)


def is_wrapper(folder: Entry, problems: ProblemNames) -> bool:
    """Whether the only folder of a collection holds the class, and not one contestant's work."""
    inner = folder.children or []
    if any(_is_only_a_problem(each, problems) for each in inner):
        holds_class = (each for each in inner if _is_problems_folder(each, problems))
        return any(len(_students_among(each.children or [], problems)) > 1 for each in holds_class)
    students = _students_among(inner, problems)
    return any(e.is_folder for e in inner) or len(students) > 1 or any(e.id for e in students)


def _students_among(entries: list[Entry], problems: ProblemNames) -> set[Student]:
    stems = (normalised(each.name.partition(".")[0]) for each in entries if not each.is_folder)
    found = (student_in(problems.mention_in(each, among_words=True).rest) for each in stems)
    return set(filter(None, found))
