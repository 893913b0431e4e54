import pytest

from exgen.course.students import Directory, Student, enrol, student, students


def test_an_id_is_the_number_else_the_login_and_never_changes(any_term):
    course = any_term.course
    enrol(course, [Student(number="007", login="jb"), Student(given="Zoë", family="Li", login="zli")])
    result = enrol(course, [Student(number="0042", login="ZLI", email="z@example.edu")])
    assert [(each.id, each.name, each.number) for each in result.updated] == [("zli", "Zoë Li", "0042")]
    assert [student(course, id).id for id in ("jb", "0042", "Z@example.edu")] == ["007", "zli", "zli"]


def test_namesakes_are_two_students(term):
    assert len(enrol(term.course, [Student(name="Ann", login="ann2"), Student(name="Ann", lms_id="9")]).joined) == 2


def test_a_student_number_is_not_taken_for_an_lms_id(term):
    enrol(term.course, [Student(number="12", login="a"), Student(number="13", lms_id="12", login="b")])
    assert len(students(term.course)) == 5
    assert Directory(students(term.course)).find("a", "b") is None


@pytest.mark.parametrize(
    ("people", "message"),
    [
        ([Student(number="1"), Student(number="1")], "more than once"),
        ([Student(number="1", login="x"), Student(number="2", login="x")], "another student number"),
        ([Student(login="x"), Student(number="ann", login="x")], "different students"),
        ([Student(login="x"), Student(name="Nobody")], "no student number"),
        ([Student(login="x"), Student(login="a\0b")], "control character"),
        ([Student(login="x"), Student(login="version:A")], "exam versions"),
    ],
)
def test_a_doubtful_entry_is_reported_and_the_rest_join(term, people, message):
    result = enrol(term.course, people)
    assert len(result.joined) == len(result.conflicts) == 1
    assert message in result.conflicts[0]


def test_a_student_who_leaves_and_returns_has_their_work(any_term):
    term = any_term
    term.send("2a", term.keys()["2a"])
    assert [each.id for each in enrol(term.course, [Student(number="bob")], drop_missing=True).left] == ["ann", "cy"]
    assert [each.id for each in students(term.course)] == ["bob"]
    assert [each.name for each in enrol(term.course, [Student(number="ann")]).joined] == ["Ann"]
    assert term.points() == 1
