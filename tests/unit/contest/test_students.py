"""Following a student from one contest to the next."""

from judge.contest.students import follow_students
from judge.model.report import ClassReport, Standing


def test_a_number_that_lost_its_zeros_is_the_same_students():
    weeks = [[Standing("张三", 10, id=number)] for number in ("101", "0101")]
    rows, _ = follow_students([ClassReport("none", [], standings=each) for each in weeks], [])
    assert [(student.id, [each.score for each in own]) for student, own in rows] == [
        ("0101", [10, 10])
    ]
