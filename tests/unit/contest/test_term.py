import msgspec
import pytest

from judge.contest.students import position_of
from judge.contest.term import term_of, trend_of
from judge.contest.term_history import in_order
from judge.contest.visibility import sheet_for
from judge.model import InputError
from judge.model.explanation import Explanation, Finding, FindingKind
from judge.model.report import ClassReport, Notice, Standing
from judge.model.result import Diagnosis
from judge.model.student import Student
from tests.unit.values import english, result, summary


def week(name, scores, full=100, **fields):
    """Of one problem. A key is "NAME" or "NUMBER NAME", and a score of None is an absence."""
    results, standings = [], []
    for label, score in scores.items():
        number, _, who = label.rpartition(" ")
        own = () if score is None else (len(results),)
        results += [result("AC" if score == full else "WA", score=score) for _ in own]
        standings.append(
            Standing(who, score or 0, results=own, id=number or None, absent=not own, **fields)
        )
    return ClassReport("none", [summary(points=full)], results, standings=standings, contest=name)


def totals(term):
    return {each.student.label: each.total for each in term.standings}


def test_a_number_follows_a_student_whose_name_is_corrected_or_shared():
    weeks = [
        week("a", {"01 王伟": 10, "02 王伟": 20, "03 李思": 5}),
        week("b", {"02 王伟": 1, "03 李四": 7}),
    ]
    assert totals(term_of(weeks)) == {"02 王伟": 21, "03 李四": 12, "01 王伟": 10}
    listed = [Student("李泗", "03", "一班")]
    assert term_of(weeks, listed).standings[1].student == listed[0]


@pytest.mark.parametrize("written", ["李思", "李四", "03", "03_李四", "李四-03", "０３李四"])
def test_a_week_without_numbers_goes_by_any_spelling(written):
    weeks = [week("a", {written: 1}), week("b", {"03 李思": 2}), week("c", {"03 李四": 4})]
    assert totals(term_of(weeks)) == {"03 李四": 7}


def test_a_name_that_fits_two_is_given_to_neither():
    term = term_of([week("a", {"王伟": 1}), week("b", {"01 王伟": 2, "02 王伟": 4})])
    assert totals(term) == {"02 王伟": 4, "01 王伟": 2, "王伟": 1}
    assert "王伟 may be 01 王伟 or 02 王伟" in english(each.message for each in term.notices)


def test_a_number_that_two_lists_use_gets_a_notice():
    term = term_of([week("a", {"1 王伟": 1, "2 李思": 1}), week("b", {"1 赵敏": 2, "2 李四": 1})])
    (notice,) = term.notices
    assert notice.file == "a" and "1 王伟 is counted as 1 赵敏" in english([notice.message])


def test_two_rows_of_one_week_are_never_one_student():
    term = term_of([week("a", {"01_ann": 1, "ann": 2}), week("b", {"01 ann": 4})])
    assert totals(term) == {"01 ann": 4, "ann": 2, "01_ann": 1} and len(term.notices) == 2


def test_an_absence_a_zero_and_joining_late_differ():
    first = week("a", {"1 absent": None, "2 zero": 0})
    term = term_of([first, week("b", {"1 absent": 80, "2 zero": 80, "3 late": 80})])
    assert [(e.rank, e.mean_percent, e.percents, bool(e.trend)) for e in term.standings] == [
        (1, 40, [None, 80], False),
        (1, 40, [0, 80], True),
        (1, 80, [None, 80], False),
    ]
    assert [(each.present, each.mean_percent) for each in term.contests] == [(1, 0), (3, 80)]


def test_without_a_list_a_missing_row_is_an_absence():
    _, bob = term_of([week("a", {"ann": 90, "bob": 50}), week("b", {"ann": 90})]).standings
    assert bob.entries[1].standing.absent and bob.mean_percent == 25


def test_trends_compare_shares_of_each_contests_points():
    weeks = [
        week("a", {"ann": 150}, 300),
        week("b", {"ann": 75}),
        week("c", {"ann": 1}, 1, penalty=9),
    ]
    term = term_of(weeks)
    assert [each.is_icpc for each in term.contests] == [False, False, True]
    (ann,) = term.standings
    assert (ann.total, ann.mean_percent, ann.trend.direction, ann.trend.change) == (
        226,
        75,
        "rising",
        50,
    )


def test_the_best_score_stands_in_for_no_bound():
    term = term_of([week("a", {"ann": 400, "bob": 100}, None)])
    assert [each.mean_percent for each in term.standings] == [100, 25]


@pytest.mark.parametrize(
    "percents, direction",
    [
        ([50, 59], "steady"),
        ([50, 60], "rising"),
        ([90, 10, 90], "steady"),
        ([90, 70, 75], "falling"),
    ],
)
def test_a_trend(percents, direction):
    assert trend_of(percents).direction == direction


def test_contests_go_by_their_start_and_else_keep_their_places():
    assert in_order({"a": 9, "b": None, "c": 1, "d": None}) == ["c", "b", "a", "d"]


def test_a_verdict_is_the_mistake_only_where_nothing_better_is_known():
    overflow = Explanation((Finding(FindingKind.OVERFLOW, "a.c", 1, "", "", ""),) * 2)
    results = [
        result("WA", problem="a", diagnosis=Diagnosis("wrong.py", {"": "greedy"})),
        result("WA", problem="b", diagnosis=Diagnosis("other.py", {"": "greedy"})),
        result("WA", problem="c", diagnosis=Diagnosis("wrong.py", {"": "slow"})),
        result("WA", problem="d", explanation=overflow),
        result("RE", problem="e", explanation=overflow),
        result("CE", problem="f"),
        result("JE", problem="g"),
        result("AC", problem="h"),
    ]
    own = Standing("ann", 0, results=tuple(range(8)))
    report = ClassReport("none", list(map(summary, "abcdefgh")), results, standings=[own])
    made = term_of([report]).standings[0].mistakes
    assert [(e.mistake.name, "".join(place.problem for place in e.places)) for e in made] == [
        ("wrong.py", "ab"),
        ("overflow", "de"),
        ("wrong.py", "c"),
        ("CE", "f"),
    ]


def test_the_hardest_problem_has_the_least_share_among_those_present():
    weeks = [week("a", {"1 x": 6, "2 y": None}, 10), week("b", {"1 x": 100, "2 y": 0})]
    hardest = [
        (e.place.contest, e.mean_percent, e.solved, e.present) for e in term_of(weeks).hardest
    ]
    assert hardest == [("b", 50, 1, 2), ("a", 60, 0, 1)]


def test_a_term_sheet_holds_nothing_of_the_others():
    report = week("a", {"1 ann": 40, "2 bob": 77})
    report.notices.append(Notice("bob", "bob/x", "odd"))
    term = term_of([report])
    assert "scores may be too low (1 notice)" in english(each.message for each in term.notices)
    sheet = sheet_for(term, "ann")
    assert (sheet.hardest, sheet.notices, sheet.contests[0].mean_percent) == ([], [], None)
    assert totals(sheet) == {"1 ann": 40} and b"bob" not in msgspec.json.encode(sheet)


STUDENTS = [Student("王伟", "0101"), Student("王伟", "0102"), Student("Ann"), Student("ann", "7")]


@pytest.mark.parametrize(
    "given, position", [("0102", 1), ("0101 王伟", 0), ("王伟_0102", 1), ("Ann", 2), ("ann", 3)]
)
def test_a_student_is_named_by_number_name_or_both(given, position):
    assert position_of(given, STUDENTS) == position


@pytest.mark.parametrize(
    "given, error",
    [("王伟", "0101 王伟, 0102 王伟"), ("101", "no contestant"), ("", "no contestant")],
)
def test_a_name_that_fits_two_or_none_is_refused(given, error):
    with pytest.raises(InputError, match=error):
        position_of(given, STUDENTS)


def test_a_notice_reaches_the_right_namesake():
    report = week("a", {"1 ann": 1, "2 ann": 2, "3 bob": 3})
    report.notices.extend(
        [Notice("ann", "first", "", id="1"), Notice("ann", "either", ""), Notice("bob", "own", "")]
    )
    files = [[each.file for each in sheet_for(report, number).notices] for number in "123"]
    assert files == [["first"], [], ["own"]]
