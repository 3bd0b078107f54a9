"""Which account each student of a class list has. A match is made only when it is the only one."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from msgspec import structs

from judge.contest.records import Account
from judge.contest.students import SEVERAL, are_alike, spelling, spellings
from judge.model import N_, InputError, Text, joined, msg
from judge.model.student import Student, without_padding

_UNCLEAR = N_(
    "cannot tell whether {0} has the account “{1}”; first read a list of its owner alone, "
    "with the student number, no class, and exactly that name"
)
_NEEDS_NUMBER = N_("cannot tell whether {0} has the account “{1}”; add the student number")
_NUMBER_TAKEN = N_(
    "{0} has the number of {1}, who seems to be another student; a number stays with its "
    "student, so if it is the same one, first read a list that corrects only this name"
)
# A Chinese name is one word, so another Chinese word is another cell.
_NO_PART_OF_A_NAME = re.compile(r"[\d@\u3400-\u9fff]|^(m|f|male|female|\W+)$")


class _Rule(NamedTuple):
    """A student and an account are candidates if they share a key and `allows` them."""

    student_keys: Callable[[Student], Iterable[Hashable]]
    account_keys: Callable[[Account], Iterable[Hashable]]
    allows: Callable[[Student, Account], bool] = lambda *_: True
    doubts: Callable[[Student, Account], bool] = lambda *_: False
    least: int = 1  # fewer matches than this may be chance


def _key(text: str) -> str:
    """Without case, and without the blanks that pad a Chinese name."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return without_padding(text)


def _digest(name: str) -> str:
    """A former name is kept only in this form, as it may have held a phone number."""
    return hashlib.sha256(_key(name).encode()).hexdigest()


def _cells(name: str) -> set[str]:
    """Each run of words, as earlier releases joined all the cells of a row into a name."""
    words = name.split()
    return {_key(" ".join(words[a:b])) for b in range(len(words) + 1) for a in range(b)}


def _number_key(number: str) -> str:
    """A spreadsheet may have dropped the leading zeros."""
    return _key(number).lstrip("0")


def _numbers_and_names(name: str) -> set[tuple[str, str]]:
    return {(_number_key(word), cell) for word in name.split() for cell in _cells(name)}


def _one_has_no_number(student: Student, account: Account) -> bool:
    return not (student.id and account.number)


def _classes_differ(student: Student, account: Account) -> bool:
    classes = {_key(student.class_name), _key(account.class_name)}
    return len(classes - {""}) == 2


def _is_old_row(account: Account) -> bool:
    return not account.is_listed and " " in account.name


def _other_words(student: Student, account: Account) -> set[str]:
    return set(map(_key, account.name.split())) - _cells(student.name)


def _old_cells(account: Account) -> set[str]:
    return _cells(account.name) if _is_old_row(account) else set()


def _has_other_cells(student: Student, account: Account) -> bool:
    """So that Ann does not get the account of Ann Lee."""
    return any(map(_NO_PART_OF_A_NAME.search, _other_words(student, account)))


def _is_name_among_other_cells(student: Student, account: Account) -> bool:
    """So that Ann does not get "Ann Lee 555-0101" either."""
    return all(map(_NO_PART_OF_A_NAME.search, _other_words(student, account)))


def _holds_another_number(student: Student, account: Account) -> bool:
    """A word of about the length of the student's number may be a namesake's number."""
    lengths = (len(word) for word in _other_words(student, account) if re.search(r"\d\b", word))
    return student.id is not None and any(abs(each - len(student.id)) <= 1 for each in lengths)


def _numbers_in(account: Account) -> list[str]:
    """A short number is more likely a class or an age, unless the row starts with it."""
    words = map(_key, account.name.split()) if _is_old_row(account) else ()
    return [word for place, word in enumerate(words) if place == 0 or len(word) > 4]


def _name(student: Student) -> list[str]:
    return [_key(student.name)]


def _number(student: Student) -> list[str]:
    return [_key(student.id)] if student.id else []


# The strongest evidence first. Each rule gets what the ones before it have left.
_RULES = (
    _Rule(_number, lambda account: _number(account.student)),
    _Rule(
        lambda student: list(map(_number_key, _number(student))),
        lambda account: list(map(_number_key, _number(account.student))),
        lambda student, account: are_alike(student.name, account.name),
    ),
    # The number and the name, as when the account is called "2024001 张三 男".
    _Rule(
        lambda student: [(_number_key(student.id), _key(student.name))] if student.id else [],
        lambda account: (
            [(_number_key(account.number), _key(account.name))]
            if account.number
            else _numbers_and_names(account.name)
        ),
    ),
    # The name and the class.
    _Rule(
        lambda student: [(_key(student.name), _key(student.class_name))] * bool(student.class_name),
        lambda account: [(_key(account.name), _key(account.class_name))],
        _one_has_no_number,
    ),
    _Rule(_name, lambda account: _name(account.student), _one_has_no_number, _classes_differ),
    # An old list: it has a name that has since been corrected, or the number within the name.
    _Rule(
        lambda student: (
            [] if student.id else [_digest(student.name), *_numbers_and_names(student.name)]
        ),
        lambda account: [
            *account.former_names,
            *([(_number_key(account.number), _key(account.name))] if account.number else []),
        ],
        doubts=_classes_differ,
    ),
    # An earlier release's row: by the name and the class, by the name, and by the number.
    _Rule(
        _name,
        _old_cells,
        lambda student, account: _key(student.class_name) in _cells(account.name),
        _holds_another_number,
    ),
    _Rule(_name, _old_cells, _is_name_among_other_cells, _holds_another_number),
    _Rule(_name, _old_cells, _has_other_cells, _holds_another_number, least=2),
    _Rule(_number, _numbers_in),
)


def accounts_of(students: Sequence[Student], accounts: Sequence[Account]) -> dict[Student, Account]:
    """Leaves out the students who are new. Raises InputError where it is unclear."""
    found: dict[Student, Account] = {}
    for rule in _RULES:
        pairs = _candidates(rule, students, accounts, found)
        uses = Counter(side for student, account in pairs for side in (student, account.id))
        for student, account in pairs:
            is_only = uses[student] == uses[account.id] == 1
            if not is_only or len(pairs) < rule.least or rule.doubts(student, account):
                template = _NEEDS_NUMBER if account.number else _UNCLEAR
                raise InputError(msg(template, student.label, account.student.label))
            found[student] = account
    _check_corrections(students, found)
    return found


def _check_corrections(students: Sequence[Student], found: dict[Student, Account]) -> None:
    """Another class's list, or a renumbered one, must not pass for a correction of names."""
    differing = {e: own for e, own in found.items() if _name(e) != _name(own.student)}
    unsettled = {_key(each.name) for each in students if each in differing or each not in found}
    for student, account in differing.items():
        has_moved = _key(account.name) in unsettled
        if student.id and account.number and (has_moved or _classes_differ(student, account)):
            raise InputError(msg(_NUMBER_TAKEN, student.label, account.name))


def _candidates(
    rule: _Rule,
    students: Sequence[Student],
    accounts: Sequence[Account],
    found: dict[Student, Account],
) -> list[tuple[Student, Account]]:
    """Among the students and the accounts that are not in `found`."""
    taken = {account.id for account in found.values()}
    students = [each for each in students if each not in found]
    by_key: dict[Hashable, list[Account]] = defaultdict(list)
    for account in (each for each in accounts if students and each.id not in taken):
        for key in rule.account_keys(account):
            by_key[key].append(account)
    pairs = {
        (student, account.id): (student, account)
        for student in students
        for key in rule.student_keys(student)
        for account in by_key.get(key, ())
        if rule.allows(student, account)
    }
    return list(pairs.values())


class Plan(NamedTuple):
    """What reading a class list would do."""

    new: list[Student]
    known: dict[Student, tuple[Account, Account]]  # each one's account, before and after
    unlisted: list[Account]
    namesakes: list[tuple[Student, Account]]  # a new student, and an unlisted one of that name

    @property
    def changes(self) -> list[tuple[Account, Account]]:
        return [(old, new) for old, new in self.known.values() if old.student != new.student]

    @property
    def unchanged(self) -> list[Account]:
        return [new for old, new in self.known.values() if old.student == new.student]

    @property
    def withdrawn(self) -> list[Account]:
        return [new for _, new in self.known.values() if new.withdrawn]

    def warnings(self) -> list[Text]:
        beside = N_("{0} has a new account, apart from that of {1}")
        return [
            *(msg(beside, new.label, old.student.label) for new, old in self.namesakes),
            *(msg("{0} stays withdrawn", each.student.label) for each in self.withdrawn),
        ]


def plan_for(students: Sequence[Student], accounts: Sequence[Account]) -> Plan:
    found = accounts_of(students, accounts)
    taken = {account.id for account in found.values()}
    same_name = _Rule(_name, lambda account: {*_name(account.student), *_old_cells(account)})
    return Plan(
        [each for each in students if each not in found],
        {each: (found[each], updated(found[each], each)) for each in students if each in found},
        [each for each in accounts if each.id not in taken],
        _candidates(same_name, students, accounts, found),
    )


def owners_of(students: Sequence[Student], accounts: Sequence[Account]) -> list[Account]:
    """By exactly the name, the number or both. Raises InputError for any other."""
    by_text: dict[str, list[Account]] = defaultdict(list)
    for account in accounts:
        for text in {account.name, account.number or account.name, account.student.label}:
            by_text[_key(text)].append(account)
    owners = {}
    for student in students:
        namesakes = (each for each in by_text[_key(student.name)] if not each.number)
        found = by_text[_key(student.label)] or list(namesakes)
        if len(found) > 1:
            labels = ", ".join(each.student.label for each in found)
            raise InputError(msg(SEVERAL, student.label, labels))
        if not found:
            raise InputError(_no_account(student, _near(student, accounts)))
        if found[0].withdrawn:
            raise InputError(msg("{0} is withdrawn; take them back first", student.label))
        owners[found[0].id] = found[0]
    return list(owners.values())


def check_not_misspelt(plan: Plan) -> None:
    """Raises InputError if a new name may have been meant for an account that is there."""
    for student in plan.new:
        if near := _near(student, plan.unlisted):
            remedy = msg("a new student gets a code without --reset")
            raise InputError(joined(" ", [_no_account(student, near), remedy]))


def _near(student: Student, accounts: Sequence[Account]) -> list[str]:
    """The labels of up to five accounts, the most alike first."""
    by_spelling: dict[str, list[str]] = defaultdict(list)
    for each in (account.student for account in accounts):
        for text in spellings(each) - {""} if not student.id else [spelling(each.name)]:
            by_spelling[text].append(each.label)
    close = get_close_matches(spelling(student.name), by_spelling, 5, 0.5)
    numbered = (each.student.label for each in accounts if student.id and each.number == student.id)
    return [*dict.fromkeys([*numbered, *(e for text in close for e in by_spelling[text])])][:5]


def _no_account(student: Student, near: Sequence[str]) -> Text:
    if near:
        return msg("{0} has no account; did you mean {1}?", student.label, joined(" / ", near))
    return msg("{0} has no account", student.label)


def check_distinct(account: Account, accounts: Sequence[Account]) -> None:
    """Raises InputError unless a class list could tell it from each of the others."""
    own = account.student
    for other in (each.student for each in accounts if each.id != account.id):
        if own.id and _number(own) == _number(other):
            raise InputError(msg("{0} has that number already", other.label))
        if not own.id and not other.id and _name(own) == _name(other):
            raise InputError(msg("there is another {0}; give one a student number", other.label))


def renamed(account: Account, student: Student) -> Account:
    former = list(account.former_names)
    if student.name != account.name and _digest(account.name) not in former:
        former.append(_digest(account.name))
    changes = {"number": student.id, "class_name": student.class_name, "former_names": former}
    return structs.replace(account, name=student.name, **changes)


def updated(account: Account, student: Student) -> Account:
    """The account as the list would have it. A list without numbers or classes removes none."""
    takes_name = student.id or _is_old_row(account) or _name(student) == _name(account.student)
    # Of two spellings of a number, the longer has the zeros.
    number = max(student.id, account.number, key=lambda each: len(each or ""))
    name = student.name if takes_name else account.name
    return renamed(account, Student(name, number, student.class_name or account.class_name))
