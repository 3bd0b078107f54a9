"""Matching each collected file to one contestant and one problem."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct, field

from judge.contest.handins.owners import Leaf, is_wrapper, listed_owners, unlisted_owners
from judge.contest.handins.phrases import GAP, normalised
from judge.contest.handins.problem_names import ProblemNames
from judge.contest.handins.student_names import Claim, StudentNames
from judge.contest.handins.tree import Entry, TreeReader
from judge.grading.compilation import check_fit
from judge.languages.registry import LanguageRegistry
from judge.model import N_, InputError, Text, Translations, clauses, msg
from judge.model.problem import Problem
from judge.model.report import Notice
from judge.model.student import Student
from judge.model.submission import Source, Submission
from judge.model.text import folded
from judge.storage.reading import check_inside
from judge.storage.sources import is_compiled, read_source

_NOTES = (".md", ".csv", ".xls", ".xlsx", ".html", ".pdf")


class HandIns(Struct):
    students: list[Student] = field(default_factory=list)
    absent: set[Student] = field(default_factory=set)
    # By problem, in the students' order.
    submissions: dict[str, dict[Student, Submission]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def note(self, student: Student | None, file: str, text: Text, ungraded: bool = True) -> None:
        name, id_ = (student.name, student.id) if student else (None, None)
        self.notices.append(Notice(name, file, text, ungraded, id_))


class HandInFinder:
    def __init__(
        self,
        problems: list[Problem],
        languages: LanguageRegistry,
        ids: list[str],
        places: Mapping[str, str],
    ):
        """`ids` are all of the contest's problems in order, with those that could not be read.

        `places` holds, by id, the one path that the contest allows, without its ending.
        """
        self._languages, self._places = languages, places
        self._by_id = {problem.id: problem for problem in problems}
        self._unread = [id_ for id_ in ids if id_ not in self._by_id]
        titles: dict[str, Translations] = {id_: {} for id_ in ids}
        self._names = ProblemNames(titles | {problem.id: problem.title for problem in problems})

    def find(self, reader: TreeReader, top: Path, roster: Sequence[Student] | None) -> HandIns:
        found, entries = HandIns(), reader.entries(top, lambda e: bool(self._names.exactly(e)))
        wrapper = None
        if roster is None:
            entries, wrapper = self._without_wrappers(entries)
        leaves = [self._leaf(way) for entry in entries for way in entry.leaves()]
        if roster is None:
            owners = unlisted_owners(leaves, self._names)
        else:
            owners = listed_owners(leaves, StudentNames(roster, self._names))
        claimed: dict[Student, list[tuple[Leaf, Claim]]] = {each: [] for each in roster or ()}
        for leaf, owner in zip(leaves, owners, strict=True):
            last = leaf.way[-1]
            if isinstance(owner, Claim) and not (len(leaf.way) == 1 and _is_note(last)):
                claimed.setdefault(owner.student, []).append((leaf, owner))
            else:
                why = msg("ignored, as it is not a program") if isinstance(owner, Claim) else owner
                is_work = last.children is None and not _is_note(last)
                found.note(None, leaf.name, last.fault or why, ungraded=is_work)
        found.students, found.submissions = list(claimed), {id_: {} for id_ in self._by_id}
        for student, own in claimed.items():
            self._collect(student, own, found)
            if roster is not None and all(leaf.way[-1].children == [] for leaf, _ in own):
                found.absent.add(student)
        if wrapper and len(found.students) == 1:
            text = N_("taken for a wrapper, so the only contestant is {0}")
            found.note(None, f"{wrapper.name}/", msg(text, found.students[0].label), False)
        return found

    def _without_wrappers(self, entries: list[Entry]) -> tuple[list[Entry], Entry | None]:
        """The loose files beside a wrapper stay. Also returns the innermost wrapper."""
        wrapper = None
        while len(folders := [each for each in entries if each.is_folder]) == 1:
            if not is_wrapper(folders[0], self._names):
                break
            wrapper = folders[0]
            entries = [*(wrapper.children or ()), *(e for e in entries if e is not wrapper)]
        return entries, wrapper

    def _leaf(self, way: tuple[Entry, ...]) -> Leaf:
        last = way[-1].title if way[-1].is_folder else self._split(way[-1].name)[0]
        return Leaf(way, [*(normalised(each.title) for each in way[:-1]), normalised(last)])

    def _split(self, name: str) -> tuple[str, str]:
        """The stem and the ending. Windows hides endings, so people add a second."""
        path = PurePosixPath(name)
        inner = PurePosixPath(path.stem)
        is_ending = inner.suffix.lower() == ".txt" or self._languages.of_file(path.stem)
        if is_ending and path.suffix.lower() in (".txt", inner.suffix.lower()):
            return inner.stem, inner.suffix
        return path.stem, path.suffix

    def _collect(self, student: Student, own: list[tuple[Leaf, Claim]], found: HandIns) -> None:
        files = [(leaf, claim) for leaf, claim in own if leaf.way[-1].children is None]
        if own and not files:
            found.note(student, f"{own[0][0].name}/", msg("nothing was handed in"), False)
        candidates: dict[str, dict[bool, list[Submission]]] = defaultdict(lambda: defaultdict(list))
        for leaf, claim in files:
            if is_compiled(leaf.way[-1].path):
                found.note(student, leaf.name, msg("ignored, as it is a compiled file"), False)
                continue
            try:
                _check_usable(leaf, claim)
                problem, is_unnamed = self._problem_of(leaf, claim)
                submission = Submission(leaf.name, self._source(leaf.way[-1]))
                check_fit(problem, submission, self._languages)
                candidates[problem.id][is_unnamed].append(submission)
            except InputError as error:
                found.note(student, leaf.name, error.reason)
        for id_, kinds in candidates.items():
            chosen = kinds[False] or kinds[True]
            if len(chosen) > 1:
                text = N_("{0} files are for {1}, so none is graded; keep just one")
                found.note(student, ", ".join(e.name for e in chosen), msg(text, len(chosen), id_))
                continue
            found.submissions[id_][student] = chosen[0]
            for each in kinds[True] if kinds[False] else ():
                text = N_("{0} is graded instead; if this is the solution, keep only it")
                found.note(student, each.name, msg(text, chosen[0].name))

    def _source(self, file: Entry) -> Source:
        (data,) = read_source(file.path).files.values()
        return Source({"".join(self._split(file.name)): data})

    def _problem_of(self, leaf: Leaf, claim: Claim) -> tuple[Problem, bool]:
        """Also whether only its folder says so."""
        stem, ending = self._split(leaf.way[-1].name)
        if self._places:
            return self._problem_at(leaf, claim, ending), False
        id_, is_unnamed = self._names.problem_of(claim.parts, among_words=GAP in claim.parts[-1])
        if id_ in self._by_id:
            return self._by_id[id_], is_unnamed
        if id_:
            raise InputError(msg("the problem {0} has a mistake; mend it, then grade again", id_))
        raise self._no_problem(claim.parts[-1].strip(f"{GAP}_- ") or stem, ending)

    def _problem_at(self, leaf: Leaf, claim: Claim, ending: str) -> Problem:
        inside = folded("/".join(leaf.parts[_owners_folder(leaf, claim) + 1 :]))
        for id_, place in self._places.items():
            if folded(place) == inside and id_ in self._by_id:
                return self._by_id[id_]
        if (id_ := self._names.problem_of(claim.parts, False)[0]) in self._places.keys() - {
            *self._unread
        }:
            raise InputError(msg("this contest takes it only as {0}", self._places[id_] + ending))
        raise self._no_problem(leaf.parts[-1], ending)

    def _no_problem(self, stem: str, ending: str) -> InputError:
        import difflib

        if self._unread:
            others = ", ".join(self._unread)
            return InputError(msg("it names no problem that could be read; mend {0} first", others))
        names = {folded(n): e.id for e in self._by_id.values() for n in (*e.title.values(), e.id)}
        close = difflib.get_close_matches(folded(stem), names, n=1)
        guess = msg("did you mean {0}?", names[close[0]] + ending) if close else ""
        message = msg("no problem of the contest has this name; rename it to an id or a title")
        return InputError(clauses(message, guess))


def _is_note(entry: Entry) -> bool:
    return PurePosixPath(entry.name).suffix.lower() in _NOTES and not entry.is_folder


def _owners_folder(leaf: Leaf, claim: Claim) -> int:
    """The position of the first name that is the student's: in a flat folder, the file's."""
    pairs = enumerate(zip(leaf.parts, claim.parts, strict=True))
    return next((at for at, (whole, left) in pairs if whole != left), 0)


def _check_usable(leaf: Leaf, claim: Claim) -> None:
    file, folder = leaf.way[-1], leaf.way[_owners_folder(leaf, claim)]
    if os.path.islink(file.path):
        if folder is file:
            raise InputError(msg("this is a link; hand in the file itself"))
        check_inside(file.path, folder.path)
    if file.fault:
        raise InputError(file.fault)
    if file.name.startswith("."):
        raise InputError(msg("this is a hidden file; rename it {0}", file.name[1:]))
