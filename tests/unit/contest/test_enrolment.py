"""Which account each student of a list gets. A student is written as "number|name|class"."""

import re
from contextlib import nullcontext

import pytest
from msgspec import structs

from judge.contest.enrolment import (
    accounts_of,
    check_distinct,
    check_not_misspelt,
    owners_of,
    plan_for,
    renamed,
    updated,
)
from judge.contest.records import Account
from judge.model import InputError
from judge.model.student import Student


def student(text):
    number, name, class_name = [*text.split("|"), ""][:3] if "|" in text else ("", text, "")
    return Student(name, number or None, class_name)


def accounts(texts, revision=0):
    """One without a number or a class is as a release made it, unless `revision` says not."""
    return [
        Account(id_, each.name, False, each.id, each.class_name, (), revision or int("|" in text))
        for id_, (text, each) in enumerate(zip(texts, map(student, texts), strict=True))
    ]


def matched(known, listed):
    students = list(map(student, listed))
    found = accounts_of(students, known)
    return [found[each].id if each in found else None for each in students]


@pytest.mark.parametrize(
    ("known", "listed", "expected"),
    [
        (["ann", "Ann Lee"], ["ann lee", "ANN", "bob"], [1, 0, None]),
        (["Ann Lee", "Li An"], ["Ann", "Lee", "Lian"], [None, None, None]),
        (["1|张三", "2|张三"], ["2|张三", "3|张三", "1|张三"], [1, None, 0]),
        (["0101|张山|一班"], ["0101|张三|一班"], [0]),
        (["0101|张三|一班"], ["0101|张三|二班"], [0]),
        (["0101|张三"], ["101|张三"], [0]),
        (["0101|张三"], ["101|张叁"], [0]),
        (["0101|张三"], ["101|李四"], [None]),
        (["1|张三", "2|张三"], ["1|张三", "2|张山"], [0, 1]),
        # The list gains numbers, or an older one has none.
        (["张三", "李 四"], ["2|李四", "1|张三|一班"], [1, 0]),
        (["1|张三", "张三"], ["1|张三", "2|张三"], [0, 1]),
        (["1|张三"], ["张三"], [0]),
        (["1|张三"], ["1 张三 男"], [0]),
        (["1|张三|一班", "2|张三|二班"], ["|张三|二班"], [1]),
        # A release joined the cells of each row.
        (["01 张三 男 13800000000", "02 张三 女"], ["02|张三", "01|张三"], [1, 0]),
        (["01 张 三 男 13800000000"], ["张三"], [0]),
        (["1 2024001 张三", "Lee Ann 2024002"], ["2024001|张三", "2024002|Ann Lee"], [0, 1]),
        (["01 张三 男 13800000000"], ["2024001|张三"], [0]),
        (["2024001 张山"], ["2024001|张三"], [0]),
        (["2024001 张三"], ["2024009|张三", "2024001|张三"], [None, 0]),
        (["张三 一班", "张三 二班"], ["7|张三|二班", "8|张三|一班"], [1, 0]),
        (["Ann Lee F", "Bob bob@example.org"], ["Ann Lee", "Bob"], [0, 1]),
        (["Ann 555-0100", "Ann Lee 555-0101"], ["Ann", "Ann Lee"], [0, 1]),
        (["Ann Lee Maths 555-0100", "Bob Art 555-0101"], ["Bob", "Ann Lee"], [1, 0]),
        (["李四 3"], ["3|王五"], [None]),
        (["01 张三丰"], ["张三"], [None]),
    ],
)
def test_who_has_which_account(known, listed, expected):
    assert matched(accounts(known), listed) == expected


@pytest.mark.parametrize(
    ("known", "listed", "complaint"),
    [
        (["张三"], ["1|张三", "2|张三"], "cannot tell whether 1 张三 has the account “张三”"),
        (["1|张三", "2|张三"], ["张三"], "add the student number"),
        (["|张三|一班"], ["|张三|二班"], "cannot tell"),
        (["01 张三 男", "02 张三 女"], ["张三"], "cannot tell"),
        (["2024001 张三"], ["2024009|张三"], "cannot tell"),
        (["Ann Lee 555-0101"], ["Ann"], "cannot tell"),
        (["1|张三|一班"], ["1|李四|二班"], "1 李四 has the number of 张三"),
        (["1|张三", "2|李四"], ["1|王五", "2|张三", "3|李四"], "1 王五 has the number of 张三"),
    ],
)
def test_what_is_unclear_is_refused(known, listed, complaint):
    with pytest.raises(InputError, match=complaint):
        matched(accounts(known), listed)


def test_a_new_student_is_shown_beside_an_unlisted_namesake():
    known = accounts(["1|张三", "2|李四", "Ann Lee Maths"])
    listed = list(map(student, ["9|张三", "2|李四", "3|李四", "Ann Lee"]))
    pairs = plan_for(listed, known).namesakes
    assert [(new.label, old.id) for new, old in pairs] == [("9 张三", 0), ("Ann Lee", 2)]


def test_a_name_from_a_plain_list_is_never_taken_for_a_row():
    assert matched(accounts(["Team 1", "张三 2班"], revision=1), ["Team", "张三"]) == [None, None]


@pytest.mark.parametrize(
    ("before", "listed", "after"),
    [
        ("01 张三 男 13800000000", "01|张三|一班", "01|张三|一班"),
        ("01 张三 男 13800000000", "张三", "张三"),
        ("1|张山|一班", "1|张三", "1|张三|一班"),
        ("1|张三|一班", "张三", "1|张三|一班"),
        ("1|张三", "1 张三 男", "1|张三"),
    ],
)
def test_an_account_follows_the_list_and_its_old_name_still_finds_it(before, listed, after):
    (old,) = accounts([before])
    new = structs.replace(updated(old, student(listed)), revision=2)
    assert new.student == student(after) and "13800000000" not in repr(new)
    assert matched([new], [old.name]) == [0]
    assert updated(new, Student(old.name)).student == new.student


CLASS = ["01|张三|一班", "02|张三|二班", "03|李四", "Ann Lee"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["李四", "ann  lee"], [2, 3]),
        (["02", "02 张三", "02|张三"], [1]),
        (["张三"], "01 张三, 02 张三"),
        (["李思"], "李思 has no account; did you mean 03 李四?"),
        (["Ann"], "did you mean Ann Lee?"),
        (["01|李四"], "did you mean 01 张三 / 03 李四?"),
        (["李四", "Zoe"], "Zoe has no account"),
    ],
)
def test_a_code_is_replaced_only_by_an_exact_name_or_number(given, expected):
    students, known = list(map(student, given)), accounts(CLASS)
    if isinstance(expected, list):
        assert [each.id for each in owners_of(students, known)] == expected
    else:
        with pytest.raises(InputError, match=re.escape(expected)):
            owners_of(students, known)


def test_only_a_name_like_one_that_is_not_listed_may_be_misspelt():
    known = accounts(["student1", "student2"])
    check_not_misspelt(plan_for([*map(student, ["student1", "student2", "student3"])], known))
    check_not_misspelt(plan_for([student("王五")], known))
    with pytest.raises(InputError, match=r"did you mean student2\?"):
        check_not_misspelt(plan_for([*map(student, ["student1", "studnet2"])], known))


@pytest.mark.parametrize(
    ("new", "complaint"),
    [("01|李四", "01 张三 has that number"), ("ann lee", "another Ann Lee"), ("03|张三", None)],
)
def test_a_renamed_student_can_be_told_from_the_others(new, complaint):
    known = accounts(CLASS)
    with pytest.raises(InputError, match=complaint) if complaint else nullcontext():
        check_distinct(renamed(known[2], student(new)), known)
