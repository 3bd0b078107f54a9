"""Which account each student of a list gets. A student is written as "number|name|class"."""

import pytest
from msgspec import structs

from judge.contest.enrolment import accounts_of, plan_for, updated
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
