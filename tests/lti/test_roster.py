import json
import time

import pytest

from exgen.course.students import Student, enrol, leave, student, students
from exgen.lms.lti.contexts import amend, contexts, visit
from exgen.lms.lti.members import members, student_for
from exgen.lms.lti.messages import Launch, role_in_course
from exgen.lms.lti.platforms import platforms
from exgen.server import tokens
from tests.lti.fake import LIS, Lms, Refuse
from tests.lti.helping import connect_without_server, run, set_points


def matched(host):
    return {each.account: each.student for each in members(host.course) if each.active}


def ids(host):
    return sorted(each.id for each in students(host.course))


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (["Learner"], "student"),
        (["Instructor", LIS + "person#Administrator"], "staff"),
        ([LIS + "membership#Learner", LIS + "membership#Instructor"], "staff"),
        ([LIS + "membership#Learner", LIS + "institution/person#Instructor"], "student"),
        ([LIS + "membership#Learner", LIS + "membership/Instructor#TeachingAssistant"], "student"),
        ([LIS + "membership/Instructor#TeachingAssistant"], "staff"),
        ([LIS + "membership/Learner#NonCreditLearner"], "student"),
        ([LIS + "system/person#Administrator", LIS + "membership#ContentDeveloper"], None),
        (["https://lms.example.edu/membership#Instructor"], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert role_in_course(roles) == role


def test_a_paged_roster_adds_to_the_imported_one(host, lms):
    ann = lms.join("ann", name="Annie", email="annie@example.edu")
    namesake = lms.join("0042", name="Bob Brown")
    for number in range(120):
        lms.join(f"n{number}")
    lms.join("tutor", role="Instructor")
    lms.join("suspended", status="Inactive")
    assert "122 learners" in connect_without_server(host, lms)
    assert lms.calls["members"] == (3 if lms.canvas else 2)
    assert (matched(host)[ann], matched(host)[namesake], len(ids(host))) == ("ann", "0042", 124)
    assert student(host.course, "ann") == Student("ann", "Ann Åberg", number="ann", email="ann@example.edu")


def test_a_roster_file_finds_those_who_came_by_lti(host, moodle):
    moodle.join("007", login="dee", email="dee@example.edu")
    connect_without_server(host, moodle)
    for header, row in [("id,name", "007,Dee"), ("login,name", "DEE,Dee"), ("email,name", "dee@example.edu,Dee")]:
        host.write("list.csv", f"{header}\n{row}\n")
        run(host, "roster", "import", "list.csv")
    assert ids(host) == ["007", "ann", "bob", "cy"]


def test_a_login_matches_and_an_email_only_suggests(host, moodle):
    enrol(host.course, [Student(login="dee", email="dee@example.edu")])
    dee, ann = moodle.join("007", login="Dee"), moodle.join(email="ann@example.edu", name="Ann Åberg")
    assert "only an email" in connect_without_server(host, moodle)
    assert matched(host) == {dee: "dee", ann: None}
    assert json.loads(run(host, "lti", "status", "--json", code=1))["in_doubt"][0]["suggested"] == "ann"
    run(host, "lti", "match", "--suggested")
    run(host, "lti", "sync")
    assert matched(host) == {dee: "dee", ann: "ann"}
    assert student(host.course, "007").id == "dee"


def test_a_name_matches_nobody_and_makes_no_double(host, canvas):
    ann, stranger = canvas.join(name="Ann Åberg"), canvas.join(name="Somebody")
    assert "no id to compare" in connect_without_server(host, canvas)
    assert matched(host) == {ann: None, stranger: None}
    run(host, "lti", "match", ann, "ann@example.edu")
    assert "already" in run(host, "lti", "match", stranger, "ann", code=1)
    assert "no account" in run(host, "lti", "match", "nobody", "bob", code=1)
    run(host, "lti", "match", "--new")
    assert (matched(host)[ann], student(host.course, matched(host)[stranger]).name) == ("ann", "Somebody")


def test_anonymous_learners_fill_an_empty_roster(host, canvas):
    leave(host.course, ids(host))
    canvas.anonymous, accounts = True, [canvas.join("1"), canvas.join("2")]
    connect_without_server(host, canvas)
    assert sorted(matched(host)[account] for account in accounts) == ids(host)
    assert len(ids(host)) == 2


def test_typing_a_classmate_s_number_into_the_lms_gains_nothing(host, moodle):
    ann, bob, rival = moodle.join("ann"), moodle.join("bob"), moodle.join("bob")
    connect_without_server(host, moodle)
    assert matched(host) == {ann: "ann", bob: None, rival: None}
    late, mixed = moodle.join("ann"), moodle.join("cy", email="bob@example.edu")
    moodle.people[ann]["number"] = "cy"
    run(host, "lti", "sync", code=1)
    assert matched(host) == {ann: "ann", bob: None, rival: None, late: None, mixed: None}
    enrol(host.course, [Student(number="007", login="dee")])
    early = moodle.join("007", login="mallory")
    assert "another login" in run(host, "lti", "sync", code=1)
    assert (matched(host)[early], ids(host)) == (None, ["007", "ann", "bob", "cy"])


def test_two_moodles_number_their_accounts_alike(host, moodle):
    with Lms("moodle") as other:
        assert moodle.join("ann") == other.join("bob")
        for each in (moodle, other):
            connect_without_server(host, each)
    assert sorted(each.student for each in members(host.course)) == ["ann", "bob"]
    assert "--lms" in run(host, "lti", "match", "3", "cy", code=1)


def test_registering_an_lms_anew_keeps_who_is_who(host, canvas):
    account = canvas.join()
    connect_without_server(host, canvas)
    run(host, "lti", "match", account, "ann")
    run(host, "lti", "remove", *json.loads(run(host, "lti", "status", "--json"))["platforms"][0]["name"].split())
    canvas.client_id = "second"
    connect_without_server(host, canvas)
    assert matched(host) == {account: "ann"}


def replace_registration(host, moodle):
    [name] = platforms(host.course)
    run(host, "lti", "remove", name)
    return connect_without_server(host, moodle)


def test_a_moodle_rebuilt_at_its_address_inherits_no_match_and_gets_the_grades(host, moodle):
    first, second, third = (moodle.join(id) for id in ("ann", "bob", "cy"))
    column = moodle.add_column("exgen:hw1", 8)
    connect_without_server(host, moodle)
    for id, points in (("ann", 1), ("bob", 2), ("cy", 1)):
        set_points(host, id, points)
    run(host, "lti", "send")
    grades = [moodle.grade(column, account) for account in (first, second, third)]
    moodle.rebuild()
    assert [moodle.join(id) for id in ("bob", "ann", "cy")] == [first, second, third]
    replace_registration(host, moodle)
    assert matched(host) == {first: "bob", second: "ann", third: "cy"}
    run(host, "lti", "send")
    assert [moodle.grade(column, account) for account in (second, first, third)] == grades


def test_anonymous_learners_of_a_rebuilt_moodle_are_not_taken_for_the_old_ones(host, moodle):
    leave(host.course, ids(host))
    moodle.anonymous, account = True, moodle.join()
    connect_without_server(host, moodle)
    former = matched(host)[account]
    moodle.rebuild()
    moodle.join()
    replace_registration(host, moodle)
    assert matched(host) == {account: None}
    run(host, "lti", "match", "--new")
    assert matched(host)[account] not in (None, former)


def open_as_teacher(host, moodle):
    claims = moodle._claims(moodle.join(role="Instructor"), None, False) | {"nonce": ""}
    visit(host.course, *platforms(host.course).values(), Launch.model_validate(claims))


@pytest.mark.parametrize("logins", [False, True])
def test_a_new_site_id_under_the_old_registration_holds_grades_until_accounts_are_matched_again(host, moodle, logins):
    first, second = (moodle.join(id, **({"login": f"{id}1"} if logins else {})) for id in ("ann", "bob"))
    column = moodle.add_column("exgen:hw1", 8)
    connect_without_server(host, moodle)
    for id, points in (("ann", 1), ("bob", 2)):
        set_points(host, id, points)
    run(host, "lti", "send")
    anns, bobs = (moodle.grade(column, account) for account in (first, second))
    moodle.people[first], moodle.people[second] = moodle.people[second], moodle.people[first]
    moodle.site, moodle.cells = "another", {}
    open_as_teacher(host, moodle)
    set_points(host, "ann", 2)
    run(host, "lti", "send", code=1)
    assert not moodle.cells and contexts(host.course)[moodle.code].due == 0
    set_points(host, "ann", 1)
    run(host, "lti", "sync")
    assert matched(host) == {first: "bob", second: "ann"}
    run(host, "lti", "send")
    assert [moodle.grade(column, account) for account in (first, second)] == [bobs, anns]


def test_what_staff_decided_outlasts_a_new_site_id_for_accounts_with_the_same_ids(host, moodle):
    corrected, dropped = moodle.join("ann"), moodle.join("cy")
    connect_without_server(host, moodle)
    run(host, "lti", "match", corrected, "bob")
    leave(host.course, ["cy"])
    for moodle.site in ("moodle.example.edu", "campus"):  # an administrator's settings
        open_as_teacher(host, moodle)
    run(host, "lti", "sync")
    assert matched(host) == {corrected: "bob", dropped: "cy"}
    assert not student(host.course, "cy").active


@pytest.mark.parametrize("registered_anew", [False, True])
def test_an_account_with_a_new_login_and_none_of_its_old_ids_waits_for_staff(host, moodle, registered_anew):
    first, second, renamed = (moodle.join(id, login=f"{id}1") for id in ("ann", "bob", "cy"))
    connect_without_server(host, moodle)
    moodle.people[first], moodle.people[second] = moodle.people[second], moodle.people[first]
    moodle.people[renamed]["login"] = "cy2"
    if registered_anew:  # and known by its host name, as Moodle can be
        moodle.client_id = "second"
        replace_registration(host, moodle)
    else:
        assert (
            student_for(host.course, contexts(host.course)[moodle.code], first, Student(number="bob", login="bob1"))
            is None
        )
    for _ in range(2):
        assert "none of the same ids" in run(host, "lti", "sync", code=1)
        assert matched(host) == {first: None, second: None, renamed: "cy"}
    run(host, "lti", "match", "--suggested")
    run(host, "lti", "sync")
    assert matched(host) == {first: "bob", second: "ann", renamed: "cy"}


def test_nobody_leaves_unless_staff_say_so_and_the_roster_is_whole(host, canvas):
    accounts = [canvas.join(f"n{number}") for number in range(60)]
    connect_without_server(host, canvas)

    def fail_on_the_second_page(route, _):
        if route == "members" and canvas.calls["members"] % 2 == 0:
            raise Refuse(503)

    canvas.before = fail_on_the_second_page
    assert "503" in run(host, "lti", "sync", "--drop-missing", code=1)
    canvas.before, everybody, canvas.people = lambda *_: None, canvas.people, {}
    run(host, "lti", "sync", "--drop-missing")
    canvas.people = {account: person for account, person in everybody.items() if account != accounts[0]}
    assert "kept" in run(host, "lti", "sync")
    assert len(ids(host)) == 63
    run(host, "lti", "sync", "--drop-missing")
    assert ("n0" in ids(host), len(ids(host))) == (False, 62)
    canvas.people = everybody
    run(host, "lti", "sync")
    assert len(ids(host)) == 63


def test_correcting_a_match_corrects_the_gradebook(host, canvas):
    account, column = canvas.join("ann"), canvas.add_column("exgen:hw1", 8)
    connect_without_server(host, canvas)
    set_points(host, "ann", 4)
    run(host, "lti", "send")
    assert canvas.grade(column, account)
    run(host, "lti", "match", account, "bob")
    assert "hw1 for ann. No learner" in run(host, "lti", "send", code=1)
    assert canvas.grade(column, account) is None


def test_a_corrected_match_leaves_the_account_nothing_of_the_first_student(host, moodle):
    enrol(host.course, [Student(number="007", name="Dee")])
    account = moodle.join("007", login="bob1", email="robert@example.edu")
    connect_without_server(host, moodle)
    assert student(host.course, "bob1").id == "007"
    taken = {kind: host.token("007", kind=kind) for kind in ("session", "own", "link", "token")}
    run(host, "lti", "sync")
    run(host, "lti", "match", account, "bob")
    assert student(host.course, "007") == Student("007", "Dee", number="007")
    assert student(host.course, "bob1").id == "bob"
    assert [kind for kind, secret in taken.items() if tokens.holder_of(host.course, secret, kind)] == ["token"]


def test_a_number_typed_into_a_second_lms_gains_nothing(host, canvas, moodle):
    ann, rival = canvas.join("ann"), moodle.join("ann")
    for lms in (canvas, moodle):
        connect_without_server(host, lms)
    assert matched(host) == {ann: "ann", rival: None}
    run(host, "lti", "match", rival, "ann")
    assert matched(host) == {ann: "ann", rival: "ann"}


def test_a_roster_that_is_offered_during_a_sync_is_read_next(host, moodle):
    connect_without_server(host, moodle)
    [platform] = platforms(host.course).values()
    amend(host.course, moodle.code, members_url="")
    claims = moodle._claims(moodle.join(role="Instructor"), None, False) | {"nonce": ""}
    moodle.before = lambda *_: visit(host.course, platform, Launch.model_validate(claims))
    run(host, "lti", "sync")
    assert contexts(host.course)[moodle.code].due <= time.time()
