"""Processes that do whatever a student's text could make slow.

A thread would share the interpreter, and its locks, with everybody else's requests, and could not be stopped.
"""

import faulthandler
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, LifoQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from exgen.course.folder import Course
from exgen.course.store import Store
from exgen.errors import ExgenError

P = ParamSpec("P")
T = TypeVar("T")

SECONDS = 30.0  # for one job; longer than SymPy's own limit, which gives a better message
READY = 2  # workers kept beyond those that are stuck
MOST = 10
STUCK = 0.25  # seconds on one job

# Not multiprocessing, whose pools fail as a whole when one worker is stopped, and outlive a parent that is killed.
_START = "import sys; sys.path[:] = sys.argv[1:]; from exgen.server.workers import serve; serve()"
_Worker = subprocess.Popen[bytes]


class Stopped(Exception):
    """A job ran out of time, or brought its process down."""


class Workers:
    def __init__(self, course: Course, seconds: float = SECONDS) -> None:
        where = course.store.file or course.store.url.render_as_string(hide_password=False)
        self._setup = course.root, course.settings, where, seconds
        self._idle: LifoQueue[_Worker] = LifoQueue()  # the last used has the warmest caches
        self._since: dict[_Worker, float | None] = {}  # when each began its job
        self._lock = threading.Lock()

    def run(self, job: Callable[Concatenate[Course, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`job(course, ...)` in a worker. It raises what the job does, or `Stopped`."""
        worker = self._take()
        try:
            result: T
            error, result = _exchange(worker, (job, args, kwargs))
        except BaseException:
            self._stop(worker)
            raise
        with self._lock:
            self._since[worker] = None
            spare = self._surplus() > 1
        if spare:
            self._stop(worker)
        else:
            self._idle.put(worker)
        if error:
            raise error
        return result

    def warm(self) -> None:
        """Start workers until enough are free, without waiting for them."""
        with self._lock:
            while self._surplus() < 0 and len(self._since) < MOST:
                worker = subprocess.Popen(
                    [sys.executable, "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,  # so that Ctrl-C lets the answers in hand be finished
                )
                self._since[worker] = None
                threading.Thread(target=self._greet, args=[worker], daemon=True).start()

    def close(self) -> None:
        for worker in list(self._since):
            self._stop(worker)

    def _surplus(self) -> int:
        recently = time.monotonic() - STUCK
        return sum(since is None or since > recently for since in self._since.values()) - READY

    def _greet(self, worker: _Worker) -> None:
        with suppress(Stopped):  # whoever takes it next finds that out
            _exchange(worker, self._setup)
        self._idle.put(worker)

    def _take(self) -> _Worker:
        for _ in range(MOST + 1):
            worker = None
            while worker is None:
                self.warm()
                with suppress(Empty):
                    worker = self._idle.get(timeout=STUCK)
            if worker.poll() is None:
                with self._lock:
                    self._since[worker] = time.monotonic()
                return worker
            self._stop(worker)
        raise ExgenError("No process for marking can be started.")

    def _stop(self, worker: _Worker) -> None:
        with self._lock:
            self._since.pop(worker, None)
        worker.kill()
        with suppress(OSError), worker:
            pass


def _exchange(worker: _Worker, message: object) -> Any:
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(pickle.dumps(message))
        worker.stdin.flush()
        return pickle.load(worker.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        worker.kill()
        worker.wait()
        raise Stopped from None


def serve() -> None:
    """A worker's life, which ends when the server's does and so closes the pipe."""
    jobs, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # an author's `print` must not land among the replies
    with suppress(EOFError, BrokenPipeError):
        root, settings, where, seconds = pickle.load(jobs)
        course = Course(root, settings, Store(where))
        import exgen.server.marking  # noqa: F401 (now, and not on some student's time)

        reply: tuple[Exception | None, object] = None, None
        while True:
            replies.write(pickle.dumps(reply))
            replies.flush()
            job, args, kwargs = pickle.load(jobs)
            # This watchdog is a C thread, so it ends the process even inside one long multiplication.
            faulthandler.dump_traceback_later(seconds, exit=True)
            try:
                reply = None, job(course, *args, **kwargs)
            except ExgenError as error:
                reply = error, None
            except Exception:
                logging.getLogger(__name__).exception("%s failed.", job.__name__)
                reply = Stopped(), None
            faulthandler.cancel_dump_traceback_later()
