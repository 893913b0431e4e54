"""Processes that do whatever a student's text could make slow.

A thread would share the interpreter, and its locks, with everybody else's requests, and could not be stopped. Jobs
queue in a worker's pipe, which keeps it busy in a rush. Those behind a slow one are sent to another worker as well, so
a job must be safe to run twice.
"""

import asyncio
import gc
import logging
import os
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exgen.course.folder import Course
from exgen.course.store import Store
from exgen.errors import ExgenError

T = TypeVar("T")

KEPT = 2  # workers, beyond those that are stuck
MOST = 10
# Time on a job is counted in the server's looks at it, so a busy server does not take its own delay for a worker's.
LOOK = 0.025  # seconds between them
SLOW = 3  # looks, after which nobody waits behind the job
STUCK = 40  # after which another worker is started
SECONDS = 30.0  # after which it is given up; longer than SymPy's own limit, which gives a better message
COSTLY = 0.02  # seconds of processor time, which is some forty ordinary answers
SHARE = 0.05  # of a processor, that one student's costly answers get once they have used their credit
CREDIT = 0.2  # seconds

# Not multiprocessing, whose pools fail as a whole when one worker is stopped, and outlive a parent that is killed.
_START = "import sys; sys.path[:] = sys.argv[1:]; from exgen.server.workers import serve; serve()"


class Stopped(Exception):
    """A job ran out of time, or brought its process down."""


@dataclass(slots=True, eq=False)
class _Job:
    lane: int
    message: bytes
    reply: asyncio.Future[Any]
    worker: "_Worker | None" = None  # the one that it counts on


@dataclass(slots=True, eq=False)
class _Worker:
    process: asyncio.subprocess.Process | None = None  # once it is ready
    jobs: deque[_Job] = field(default_factory=deque)
    looks: int = 0  # since the first of them began


class Workers:
    """It is used from the event loop alone."""

    def __init__(self, course: Course) -> None:
        where = course.store.file or course.store.url.render_as_string(hide_password=False)
        self._setup = pickle.dumps((course.root, course.settings, where))
        self._workers: list[_Worker] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._unsent: deque[_Job] = deque()
        self._paid_at: dict[str, float] = {}  # when each student's credit is whole again
        self._watch: asyncio.TimerHandle | None = None

    async def __aenter__(self) -> "Workers":
        self._start_enough()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._watch:
            self._watch.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def run(self, student: str | None, job: Callable[..., T], *args: Any) -> T:
        """`job(course, *args)` in a worker, or `Stopped`. A student's go to the worker that has their instances."""
        if student and (debt := self._paid_at.get(student, 0) - time.monotonic() - CREDIT / SHARE) > 0:
            await asyncio.sleep(debt)
        reply: asyncio.Future[tuple[Exception | None, T, float]] = asyncio.get_running_loop().create_future()
        message = pickle.dumps((job, args))
        self._unsent.append(_Job(hash(student or message), message, reply))
        self._send()
        error, result, seconds = await reply
        if student and seconds > COSTLY:
            cost = min(seconds, CREDIT / 2) / SHARE  # capped, since nobody waited for the rest of it
            self._paid_at[student] = max(self._paid_at.get(student, 0), time.monotonic()) + cost
        if error:
            raise error
        return result

    def _send(self) -> None:
        free = [worker for worker in self._workers if worker.process and worker.looks < SLOW]
        while free and self._unsent:
            if (job := self._unsent.popleft()).reply.done():
                continue
            usual = self._workers[job.lane % len(self._workers)]
            job.worker = worker = usual if usual in free else free[job.lane % len(free)]
            worker.jobs.append(job)
            assert worker.process and worker.process.stdin
            worker.process.stdin.write(job.message)
        if self._watch is None and (self._unsent or any(worker.jobs for worker in self._workers)):
            self._watch = asyncio.get_running_loop().call_later(LOOK, self._look)

    def _look(self) -> None:
        self._watch = None
        for worker in self._workers:
            worker.looks += bool(worker.jobs)
            if worker.looks == SLOW:
                self._take_back(worker)
            if worker.process and worker.looks * LOOK > SECONDS:
                _kill(worker.process)
        self._start_enough()
        self._send()

    def _take_back(self, worker: _Worker) -> None:
        """All but the job in hand."""
        for job in list(worker.jobs)[1:]:
            if job.worker is worker:
                job.worker = None
                self._unsent.append(job)

    def _surplus(self) -> int:
        return sum(worker.looks < STUCK for worker in self._workers) - KEPT

    def _start_enough(self) -> None:
        while self._surplus() < 0 and len(self._workers) < MOST:
            self._workers.append(worker := _Worker())
            self._tasks.add(task := asyncio.create_task(self._employ(worker)))
            task.add_done_callback(self._tasks.discard)

    async def _employ(self, worker: _Worker) -> None:
        process, pipe = None, asyncio.subprocess.PIPE
        try:
            with suppress(OSError, EOFError):
                # In a session of its own, so that Ctrl-C lets the answers in hand be finished.
                process = await asyncio.create_subprocess_exec(
                    sys.executable, "-c", _START, *sys.path, stdin=pipe, stdout=pipe, start_new_session=True
                )
                assert process.stdin and process.stdout
                process.stdin.write(self._setup)
                await _receive(process.stdout)
                worker.process = process
                while True:
                    self._send()
                    self._deliver(worker, await _receive(process.stdout))
                    if not worker.jobs and self._surplus() > 1:  # one is spare, for whoever was stuck may be again
                        break
        finally:
            self._dismiss(worker)
            if process:
                _kill(process)
                await process.wait()

    def _deliver(self, worker: _Worker, outcome: object) -> None:
        reply, worker.looks = worker.jobs.popleft().reply, 0
        if not reply.done():
            reply.set_result(outcome)

    def _dismiss(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        self._take_back(worker)
        if worker.jobs and worker.jobs[0].worker is worker:
            self._deliver(worker, (Stopped(), None, SECONDS))
        if not worker.process and not self._workers:
            while self._unsent:
                if not (reply := self._unsent.popleft().reply).done():
                    reply.set_exception(ExgenError("No process for marking can be started."))
        self._send()


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


async def _receive(pipe: asyncio.StreamReader) -> Any:
    return pickle.loads(await pipe.readexactly(int.from_bytes(await pipe.readexactly(4))))


def serve() -> None:
    """A worker's life, which ends when the server's does and so closes the pipe."""
    jobs, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # an author's `print` must not land among the replies
    began: float | None = None

    def end_an_endless_job() -> None:  # which a server that was killed can no longer do
        while time.monotonic() - (began or float("inf")) < 4 * SECONDS:
            time.sleep(SECONDS)
        os._exit(1)

    threading.Thread(target=end_an_endless_job, daemon=True).start()
    with suppress(EOFError, BrokenPipeError), replies:
        root, settings, where = pickle.load(jobs)
        course = Course(root, settings, Store(where))
        import exgen.course.submitting  # now, and not on some student's time
        import exgen.server.jobs  # noqa: F401

        gc.freeze()
        gc.set_threshold(50_000)  # most of what it makes is instances, which it keeps
        reply: tuple[Exception | None, object] = None, None
        spent = time.process_time()
        while True:
            message = pickle.dumps((*reply, time.process_time() - spent))
            replies.write(len(message).to_bytes(4) + message)
            replies.flush()
            began = None
            job, args = pickle.load(jobs)
            began, spent = time.monotonic(), time.process_time()
            try:
                reply = None, job(course, *args)
            except ExgenError as error:
                reply = error, None
            except Exception:
                logging.getLogger(__name__).exception("%s failed.", job.__name__)
                reply = Stopped(), None
