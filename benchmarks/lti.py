"""LTI for a class of 2,000 with 12 assignments, against the tests' local LMS. Times are exgen's own CPU time.

Run it as `python -m benchmarks.lti [STUDENTS]`.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from exgen.course.adjusting import override
from exgen.course.schema import changed_scores, lti_scores
from exgen.course.students import Student, enrol
from exgen.lms.lti.contexts import contexts
from exgen.lms.lti.members import student_for
from exgen.lms.lti.passback import due_cells, send_due
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.status import status
from exgen.lms.lti.syncing import sync

ASSIGNMENTS = 12


@contextmanager
def timed(what: str, count: int, target: str) -> Iterator[None]:
    start = time.thread_time()  # the LMS runs in other threads
    yield
    print(f"  {what:46}{1000 * (time.thread_time() - start) / count:8.1f} ms   (target {target})")


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 2000
    fake, helping, hosting = (import_module(f"tests.{name}") for name in ("lti.fake", "lti.helping", "server.hosting"))
    with TemporaryDirectory() as scratch, fake.Lms("canvas") as lms:
        os.environ["EXGEN_HOME"] = scratch
        with hosting.Host(Path(scratch, "course")) as host:
            course, ids, names = host.course, [f"{n:06}" for n in range(size)], [f"hw{n}" for n in range(ASSIGNMENTS)]
            enrol(course, [Student(number=id) for id in ids])
            columns = [lms.add_column(f"exgen:{name}") for name in names]
            helping.connect_without_server(host, lms)
            [platform], [context] = platforms(course).values(), contexts(course).values()
            accounts = [lms.join(id) for id in ids]
            for what in ("the first roster", "the same roster again"):
                with timed(f"Reading {what}", 1, "under 2,000"):
                    assert not sync(course, platform, context)
            with timed("Finding a launch's student", size, "under 1"):
                for account, id in zip(accounts, ids, strict=True):
                    assert student_for(course, context, account, Student()) == id
            with timed("Taking in a student who is new", 5, "under 100"):
                for n in range(5):
                    assert student_for(course, context, f"new{n}", Student(number=f"new{n}"))

            for name in names:
                host.write(f"assignments/{name}.yaml", "problems: [chain]")
            for id in ids:
                override(course, course.assignment("hw0"), id, None, Fraction(1), note="-", by="-")
            with timed("Listing a class's unsent scores", 1, "under 1,000"):
                assert len(status(course).unsent[0].students) == size
            with timed("Sending a score", size, "under 10"):
                while send_due(course, platform):
                    pass
            assert all(lms.grade(columns[0], account) for account in accounts)

            with course.store.writing() as connection:  # the rest of the term, as if it had been sent
                cells = [row._asdict() for row in connection.execute(lti_scores.select())]
                for name, column in zip(names[1:], columns[1:], strict=True):
                    rows = [{"assignment": name, "student": id, "revision": 1} for id in ids]
                    connection.execute(changed_scores.insert(), rows)
                    connection.execute(lti_scores.insert(), [cell | {"url": lms.column_url(column)} for cell in cells])
            with timed("Finding nothing to send, at the end of term", 10, "under 200, to be 2% of a rest of 10 s"):
                for _ in range(10):
                    assert not due_cells(course, platform, 1)
            with timed("Telling staff so", 1, "under 300"):
                assert not status(course).unsent


if __name__ == "__main__":
    main()
