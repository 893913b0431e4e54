"""The background job that keeps each LMS up to date, run by DBOS in every server of a course.

DBOS lets one job for each LMS run among all the servers. It does not notice a server dying, so a job has a pulse, and
a server that sees one stop has DBOS hand the job to the living. What is unsent is in the course's own database, so
nothing is lost with DBOS's.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from exgen.course.folder import Course
from exgen.lms.lti.contexts import contexts
from exgen.lms.lti.passback import due_cells, send_due
from exgen.lms.lti.platforms import platforms
from exgen.lms.lti.syncing import sync

TICK = 1.0  # seconds
SILENCE = 6  # ticks without a pulse, after which a job is taken over; two at once would waste work, but do no harm
SHARE = 0.02  # of its time that a server spends looking for work, which in a large course takes a while
LONGEST_REST = 10
QUEUE = "lti"

log = logging.getLogger("exgen.server")


@contextmanager
def sending(course: Course) -> Iterator[None]:
    over = threading.Event()
    thread = threading.Thread(target=_watch, args=[course, over], name="lti", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join(15)


def _watch(course: Course, over: threading.Event) -> None:
    jobs, told = None, ""
    while not over.wait(TICK):
        try:
            if jobs is None and contexts(course):  # a course with no LMS never pays for DBOS
                jobs = _Jobs(course, over)
            if jobs:
                jobs.tend()
            told = ""
        except Exception as error:  # whatever it is, scores must be tried again
            if str(error) != told:
                log.warning("Scores cannot be sent to the LMS just now: %s", told := str(error))
    if jobs:
        jobs.close()


class _Jobs:
    def __init__(self, course: Course, over: threading.Event) -> None:
        from dbos import DBOS

        @DBOS.step(name="batch")
        def batch(name: str) -> bool:
            platform = platforms(course).get(name)
            if platform is None or over.is_set():
                return False
            more = send_due(course, platform, over.is_set)  # first, so that no trouble with a roster holds scores up
            for context in contexts(course).values():
                if context.platform == name and context.due <= time.time():
                    sync(course, platform, context)
            return more

        @DBOS.workflow(name="update_lms")
        def update_lms(name: str) -> None:
            while batch(name):
                pass

        self.course, self.workflow, self.me = course, update_lms, uuid4().hex
        self.pulses: dict[str, tuple[object, int]] = {}  # each job's last, and for how many ticks
        self.next_look = 0.0
        store = course.store
        # Beside a SQLite course and not in it, where its polling would hold up students' answers.
        url = store.url.set(database=str(store.file.with_name("jobs.db"))) if store.file else store.url
        try:
            DBOS(
                config={
                    "name": "exgen",
                    "application_version": "1",  # or an upgrade would strand the jobs of the last version
                    "executor_id": self.me,
                    "system_database_url": url.render_as_string(hide_password=False),
                    "sys_db_pool_size": 4,
                    "use_listen_notify": False,
                    "log_level": "WARNING",
                }
            )
            DBOS.launch()
            DBOS.register_queue(QUEUE)
        except BaseException:
            DBOS.destroy(destroy_registry=True)
            raise

    def tend(self) -> None:
        from dbos import DBOS, SetEnqueueOptions, error

        jobs = DBOS.list_workflows(load_input=False, load_output=False)
        live = [job for job in jobs if job.status in ("ENQUEUED", "PENDING")]
        if ended := [job.workflow_id for job in jobs if job not in live]:
            DBOS.delete_workflows(ended)
        before, self.pulses = self.pulses, {}
        for job in live:
            if job.status == "PENDING" and job.executor_id == self.me:
                with suppress(error.DBOSNonExistentWorkflowError):
                    DBOS.update_workflow_attributes(job.workflow_id, {"pulse": time.time()})
            elif job.status == "PENDING" and job.executor_id:
                pulse, (last, ticks) = (job.executor_id, job.attributes), before.get(job.workflow_id, (None, 0))
                self.pulses[job.workflow_id] = pulse, ticks + 1 if pulse == last else 0
                if self.pulses[job.workflow_id][1] >= SILENCE:
                    DBOS.recover_workflows([job.executor_id])

        if (start := time.monotonic()) >= self.next_look:
            wanted = self._wanted({job.deduplication_id for job in live})
            self.next_look = start + min((time.monotonic() - start) / SHARE, LONGEST_REST)
            for name in wanted:
                with suppress(error.DBOSQueueDeduplicatedError), SetEnqueueOptions(deduplication_id=name):
                    DBOS.enqueue_workflow(QUEUE, self.workflow, name)
                DBOS.wake_queue(QUEUE)

    def _wanted(self, busy: set[str | None]) -> list[str]:
        """The LMSs that need a job."""
        course, now = self.course, time.time()
        stale = {context.platform for context in contexts(course).values() if context.due <= now}
        free = [platform for name, platform in platforms(course).items() if name not in busy and platform.due <= now]
        return [platform.name for platform in free if platform.name in stale or due_cells(course, platform, 1)]

    def close(self) -> None:
        """A job ends after the score in hand. One that is stuck is left for the next server."""
        from dbos import DBOS

        with suppress(Exception):
            for _ in range(100):
                if not DBOS.list_workflows(status="PENDING", executor_id=self.me, load_input=False):
                    break
                time.sleep(0.1)
        DBOS.destroy(destroy_registry=True)
