import itertools
import json
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest

from exgen.course.folder import open_course
from exgen.course.students import Student, enrol
from exgen.lms.lti import keys, passback
from exgen.lms.lti.contexts import add_columns, contexts
from exgen.lms.lti.passback import due_cells, send_due
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.status import status
from tests.lti.fake import Refuse
from tests.lti.helping import Browser, connect, connect_without_server, form_of, run, serve, set_points, wait_for
from tests.sample import submit
from tests.server.hosting import Host

HW1 = "problems: [{id: chain, points: 10}]\n"


def set_up(host, lms, rules=""):
    """hw1 is out of 10 and its column out of 100. Gives a function for the grades of ann, bob and cy there."""
    host.write("assignments/hw1.yaml", HW1 + rules)
    accounts, column = [lms.join(id) for id in ("ann", "bob", "cy")], lms.add_column("exgen:hw1")
    lms.add_column("another tool's")
    connect_without_server(host, lms)
    return lambda column=column: [lms.grade(column, account) for account in accounts]


def platform(host):
    [only] = platforms(host.course).values()
    return only


def settle(host):
    """Send until all has arrived. Moodle refuses a second score within a second."""
    wait_for(lambda: not send_due(host.course, platform(host)) and sent(host))


def sent(host):
    return not status(host.course).unsent


def refusing(lms, *replies, route="scores"):
    """The LMS gives these replies to the next requests."""
    left = list(replies)

    def before(asked, _):
        if asked == route and left:
            raise left.pop(0)

    lms.before = before


def answer(host, student, text=None, at=None):
    submit(host.course, host.course.assignment("hw1"), student, {"1a": text or host.keys(student)["1a"]}, at=at)


def test_answers_zeros_overrides_and_regrades_all_arrive(host, lms, monkeypatch):
    monkeypatch.setattr(passback, "FIRST_WAIT", 0.1)
    grades = set_up(host, lms)
    answer(host, "ann", at=(then := datetime.now(UTC) - timedelta(days=2)))
    answer(host, "bob", "1")
    host.keys("cy")  # only looking is no zero
    assert "hw1 for ann, bob. It is waiting" in run(host, "lti", "status", code=1)
    run(host, "lti", "send")
    assert grades() == [50, 0, None]
    [handed_in] = [post["submission"]["submittedAt"] for post in lms.posts if post["scoreGiven"]]
    assert abs(datetime.fromisoformat(handed_in) - then) < timedelta(seconds=1)

    text = (host.root / "problems/chain.yaml").read_text(encoding="utf-8")
    host.write("problems/chain.yaml", text.replace("reference: 2 * n", "reference: n - n + 1"))
    run(host, "regrade", "hw1", "--apply", "--lower")
    run(host, "override", "hw1", "cy", "10", "--note", "Handed in on paper.")
    settle(host)
    assert grades() == [0, 50, 100]

    run(host, "extend", "hw1", "ann", "--excuse")
    run(host, "override", "hw1", "cy", "--clear", "--note", "Not cy's.")
    host.write("assignments/hw1.yaml", "problems: [{id: chain, points: 10}, {id: colour, points: 10}]")
    settle(host)
    assert grades() == [None, 25, None]
    assert lms.calls["token"] <= 4  # one for each scope


def test_a_score_that_has_not_changed_is_not_sent_again(host, canvas):
    set_up(host, canvas)
    for wrong in ("1", "2"):
        answer(host, "ann", wrong)
        run(host, "lti", "send")
    assert len(canvas.posts) == 1


def test_scores_wait_for_as_long_as_feedback_does(host, canvas):
    grades = set_up(host, canvas, "feedback: on_release")
    answer(host, "ann")
    assert "may not see their marks yet" in run(host, "lti", "send", code=1)
    assert canvas.posts == []
    run(host, "release", "hw1")
    run(host, "lti", "send")
    assert grades() == [50, None, None]


def test_canvas_s_limit_on_attempts_loses_no_score(host, canvas):
    grades, canvas.most_attempts = set_up(host, canvas), 1
    canvas.attempts[1, next(iter(canvas.people))] = 1
    for points in (3, 4):
        set_points(host, "ann", points)
        set_points(host, "bob", points)
        run(host, "lti", "send")
    assert (grades(), set(canvas.attempts.values())) == ([40, 40, None], {1})


def test_a_refused_score_is_listed_and_holds_up_no_other(host, lms):
    grades, ann = set_up(host, lms), next(iter(lms.people))
    lms.people[ann]["role"] = "Mentor"
    set_points(host, "ann", 1)
    set_points(host, "bob", 2)
    assert "not a student" in run(host, "lti", "send", code=1)
    assert (grades(), due_cells(host.course, platform(host))) == ([None, 20, None], [])
    [unsent] = json.loads(run(host, "lti", "status", "--json", code=1))["unsent"]
    assert (unsent["assignment"], unsent["students"]) == ("hw1", ["ann"])
    lms.people[ann]["role"] = "Learner"
    run(host, "lti", "send")
    assert grades() == [10, 20, None]


@pytest.mark.parametrize(
    ("reply", "least"),
    [(Refuse(503), 1), (Refuse(429, "", {"Retry-After": "120"}), 120), (Refuse(403, "Rate Limit Exceeded"), 1)],
)
def test_an_lms_that_is_busy_is_left_alone_for_longer_each_time(host, canvas, reply, least):
    grades = set_up(host, canvas)
    set_points(host, "ann", 1)
    set_points(host, "bob", 2)
    refusing(canvas, reply, reply)
    for tries in (1, 2):
        before = time.time()
        assert str(reply.reply[0]) in run(host, "lti", "send", code=1)
        assert canvas.calls["scores"] == tries
        assert platform(host).due >= before + max(least, tries)
    run(host, "lti", "send")
    assert (grades(), platform(host).failures) == ([10, 20, None], 0)


def test_a_score_that_breaks_the_lms_goes_to_the_back(host, canvas):
    grades, ann = set_up(host, canvas), next(iter(canvas.people))

    def choke(route, body):
        if route == "scores" and ann in body:
            raise Refuse(500)

    canvas.before = choke
    for student in ("ann", "bob", "cy"):
        set_points(host, student, 1)
    for _ in range(2):
        run(host, "lti", "send", code=1)
    assert grades() == [None, 10, 10]


def test_trouble_with_tokens(host, canvas):
    grades = set_up(host, canvas)
    set_points(host, "ann", 1)
    canvas.allowed.remove("score")
    assert "no access to `score`" in run(host, "lti", "send", code=1)
    canvas.allowed.add("score")
    run(host, "lti", "send")
    canvas.tokens.clear()  # withdrawn before they expire
    run(host, "lti", "rotate", "--now")
    set_points(host, "ann", 2)
    run(host, "lti", "send")
    assert grades() == [20, None, None]


def test_an_lms_may_name_an_audience_of_its_own(host, moodle):
    grades, moodle.audience = set_up(host, moodle), "https://api.brightspace.com/auth/token"
    set_points(host, "ann", 1)
    run(host, "lti", "send", code=1)
    run(host, "lti", "add", platform(host).name, *moodle.registration, "--audience", moodle.audience)
    run(host, "lti", "send")
    assert grades() == [10, None, None]


def test_a_refused_stamp_counts_only_if_the_lms_has_that_score(host, moodle):
    grades, ann = set_up(host, moodle), next(iter(moodle.people))
    moodle.cells[1, ann] = {"grade": 30, "stamp": time.time() + 3600}
    set_points(host, "ann", 2)
    assert "409" in run(host, "lti", "send", code=1)
    set_points(host, "ann", 3)
    run(host, "lti", "send")
    assert (grades(), moodle.posts) == ([30, None, None], [])


def test_a_score_that_arrives_late_does_not_overwrite_a_newer_one(host, lms):
    grades, stalled, go = set_up(host, lms), threading.Event(), threading.Event()

    def stall_once(route, _):
        if route == "scores" and not stalled.is_set():
            stalled.set()
            go.wait(60)

    lms.before = stall_once
    set_points(host, "ann", 9)
    set_points(host, "bob", 9)
    slow = threading.Thread(target=send_due, args=[host.course, platform(host)])
    slow.start()
    assert stalled.wait(60)
    set_points(host, "ann", 1)
    set_points(host, "bob", 1)
    run(host, "lti", "send")
    go.set()
    slow.join()
    assert (grades(), sent(host)) == ([10, 10, None], True)


@pytest.mark.parametrize("change", ["account", "column", "binding"])
def test_what_staff_correct_while_a_batch_is_being_sent_holds(host, canvas, change):
    grades = set_up(host, canvas)
    host.write("assignments/hw2.yaml", HW1)
    enrol(host.course, [Student(number="dee")])
    for student in ("ann", "bob"):
        set_points(host, student, 9)
    second = due_cells(host.course, platform(host))[1]
    turns = itertools.count()

    def correct_after_the_first():
        if next(turns) != 1:
            return
        if change == "account":
            run(host, "lti", "match", second.account, "dee")
        elif change == "column":
            add_columns(host.course, contexts(host.course)[canvas.code], {second.url: "hw2"}, certain=True)
        else:
            run(host, "lti", "unbind", canvas.code)

    send_due(host.course, platform(host), correct_after_the_first)
    send_due(host.course, platform(host))
    assert grades().count(90) == (change != "column")


@pytest.mark.parametrize(
    "who_looks", [lambda host: status(host.course).unsent, lambda h: due_cells(h.course, platform(h))]
)
def test_an_edit_of_an_assignment_is_noticed_though_nobody_opens_it(host, canvas, who_looks):
    set_up(host, canvas)
    answer(host, "ann")
    run(host, "lti", "send")
    host.write("assignments/hw1.yaml", "problems: [{id: chain, points: 10}, {id: colour, points: 10}]")
    assert who_looks(host)


def test_a_score_whose_reply_was_lost_is_not_taken_for_unsent(host, canvas):
    grades = set_up(host, canvas)
    set_points(host, "ann", 1)
    run(host, "lti", "send")

    def keep_and_fail(route, body):
        canvas.on_scores(body, 1, {"content-type": "application/vnd.ims.lis.v1.score+json"})
        raise Refuse(504)

    canvas.before = keep_and_fail
    set_points(host, "ann", 9)
    run(host, "lti", "send", code=1)
    canvas.before = lambda *_: None
    set_points(host, "ann", 1)
    run(host, "lti", "send")
    assert grades() == [10, None, None]


def test_scores_wait_for_a_column_and_a_learner_and_follow_a_new_column(host, moodle):
    grades = set_up(host, moodle)
    enrol(host.course, [Student(number="dee")])
    set_points(host, "ann", 1, "past")
    set_points(host, "dee", 2)
    listed = run(host, "lti", "send", code=1)
    assert "past for ann. The LMS has no grade column" in listed and "hw1 for dee. No learner" in listed
    dee, past = moodle.join("dee"), moodle.add_column("exgen:past", 2)
    run(host, "lti", "sync")
    run(host, "lti", "send")
    assert (grades(past)[0] > 0, moodle.grade(1, dee)) == (True, 20)

    moodle.columns[1] = None
    set_points(host, "ann", 3)
    assert "404" in run(host, "lti", "send", code=1)
    again = moodle.add_column("exgen:hw1")
    run(host, "lti", "sync")
    run(host, "lti", "send")
    assert (grades(again), moodle.grade(again, dee)) == ([30, None, None], 20)


def test_nothing_goes_to_an_unbound_course(host, canvas):
    grades = set_up(host, canvas)
    set_points(host, "ann", 1)
    run(host, "lti", "unbind", canvas.code)
    assert not send_due(host.course, platform(host))
    run(host, "lti", "bind", canvas.code)
    run(host, "lti", "send")
    assert grades() == [10, None, None]


def test_a_restore_corrects_the_lms_and_revives_no_key(tmp_path, database_url, canvas):
    with Host(tmp_path / "course", database_url) as host:
        grades = set_up(host, canvas)
        set_points(host, "ann", 1)
        run(host, "lti", "send")
        run(host, "backup", tmp_path / "then.zip")
        run(host, "lti", "rotate", "--now")
        published, dee = keys.key_set(host.course), canvas.join("dee")
        run(host, "lti", "sync")
        for student in ("ann", "bob", "dee"):
            set_points(host, student, 5)
        run(host, "lti", "send")
        run(host, "restore", tmp_path / "then.zip")
        run(host, "lti", "sync")
        run(host, "lti", "send")
        assert (grades(), canvas.grade(1, dee), keys.key_set(host.course)) == ([10, None, None], None, published)


def test_a_restored_copy_sends_only_when_told_and_a_new_term_has_no_lms(host, canvas, tmp_path, exgen):
    grades = set_up(host, canvas)
    set_points(host, "ann", 1)
    run(host, "lti", "send")
    run(host, "backup", tmp_path / "then.zip")
    set_points(host, "ann", 5)
    run(host, "lti", "send")

    (copy := tmp_path / "copy").mkdir()
    exgen("restore", tmp_path / "then.zip", cwd=copy)
    assert "restored course" in exgen("lti", "status", cwd=copy, code=1).output
    with open_course(copy) as course:
        [paused] = platforms(course).values()
    assert paused.due > time.time() + 365 * 24 * 3600
    exgen("lti", "send", cwd=copy)
    assert grades() == [10, None, None]

    exgen("init", "next", "--from", host.root)
    assert "No LMS is registered" in exgen("lti", "status", cwd=tmp_path / "next").output
    with open_course(tmp_path / "next") as course:
        assert keys.key_set(course) != keys.key_set(host.course)


def test_staff_see_what_is_unsent_and_why(lti_server, canvas):
    account, browser = canvas.join(student := lti_server.host.newcomer()), Browser()
    canvas.unpublished.add(column := canvas.add_column("exgen:hw1"))
    page = browser.launch(canvas, connect(lti_server, canvas))
    set_points(lti_server.host, student, 0)
    wait_for(lambda: "This assignment is still unpublished" in browser.open(page.url).text)
    canvas.unpublished.clear()
    assert browser.open(page.url.join("/staff/lti/retry"), form_of(page)[1]).is_success
    wait_for(lambda: canvas.grade(column, account) == 0)


def test_b41_every_final_score_arrives_though_the_lms_refuses_and_the_sender_is_killed(tmp_path, database_url, moodle):
    with Host(tmp_path, database_url) as host, serve(host) as doomed:
        host.write("assignments/hw1.yaml", HW1)
        accounts, column = (
            {id: moodle.join(id) for id in ("ann", "bob", "cy", "dee", "eve")},
            moodle.add_column("exgen:hw1"),
        )
        moodle.key_set = lambda: keys.key_set(host.course)
        stalled, go = threading.Event(), threading.Event()
        script = [Refuse(503), None, "stall", Refuse(429, "", {"Retry-After": "1"}), Refuse(409), None, Refuse(503)]

        def before(route, _):
            step = script.pop(0) if route == "scores" and script else None
            if step == "stall":
                stalled.set()
                go.wait(120)
            elif step:
                raise step

        moodle.before = before
        connect(doomed, moodle)
        for id in accounts:
            set_points(host, id, 9)
        assert stalled.wait(90), doomed.log
        with serve(host) as second:
            final = dict(zip(accounts, (0, 1, 2, 3, 9), strict=True))
            for id, points in final.items():
                run(host, "override", "hw1", id, points, "--note", "Final.")
            assert moodle.calls["scores"] == 3  # one sender at a time
            doomed.process.kill()
            wait_for(lambda: sent(host))
            go.set()  # the dead sender's score is delivered last of all
            wait_for(lambda: not moodle.handling)
            assert {id: moodle.grade(column, account) / 10 for id, account in accounts.items()} == final
            assert (script, second.log) == ([], "")
