"""The review page, for papers that `exgen grade` could not mark."""

import re

import pytest

from exgen.course.reviews import reviews
from exgen.course.settling import REMEDIES
from exgen.course.work import work
from exgen.server.reviewing import in_words


@pytest.mark.parametrize("reason", REMEDIES)
def test_no_advice_names_an_option_of_the_terminal(reason):
    assert "--" not in in_words(REMEDIES[reason])


def text_of(response):
    return " ".join(re.sub("<[^>]*>", "", response.text).split())


def test_a_paper_out_of_order_is_explained_accepted_and_withdrawn(server, exgen, tmp_path):
    host, id = server.host, server.host.newcomer()
    host.write("assignments/late.yaml", "due: 2020-01-10 23:59\nlate: {per_day: 10%, days: 3}\nproblems: [chain]")
    sheet = work(host.course, host.course.assignment("late"), id).sheet.code
    for name, answer, time in (("second.txt", "5", ["--at", "2020-01-11 12:00"]), ("first.txt", "6", [])):
        (tmp_path / name).write_text(f"student: {id}\nsheet: {sheet}\n1a: {answer}", encoding="utf-8")
        exgen("grade", "late", tmp_path / name, "--format", "none", *time, cwd=host.root)
    [item] = reviews(host.course, "late")
    history = f"/staff/history?assignment=late&student={id}"

    with server.session("Dr Lee", "staff") as staff:

        def settle(**fields):
            return staff.post(f"/staff/review?item={item.id}", data={"csrf": staff.csrf, **fields})

        assert "1 to review" in text_of(staff.get(history))
        refused = text_of(settle())
        assert "Out of order It is on time, having no hand-in time" in refused and "--" not in refused
        assert "Nothing was changed. Settle it with a tick in “Accept”" in refused
        assert f"Marked for {id}" in text_of(settle(accept="on"))
        assert "is settled already" in text_of(settle(accept="on"))
        exgen("withdraw", "late", id, "--note", "Wrong times.", cwd=host.root)
        assert re.search(r"Nothing marked.*Withdrawn: \S*second.txt.*Wrong times", text_of(staff.get(history)))
