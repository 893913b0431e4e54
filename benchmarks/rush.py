"""A deadline rush: graded, durable submissions against a bare FastAPI endpoint that does one durable insert.

Each student has opened their sheet of a ready assignment, and sends one part a request: a listed mistake where the
problem has one, then the key. Every answer is new, so every request is marked and stored.
"""

import asyncio
import json
import os
import random
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from fastapi import FastAPI

from exgen.course.folder import open_course
from exgen.course.issuing import issue_all
from exgen.course.students import Student, enrol
from exgen.server import shapes, tokens
from exgen.server.app import run

CONNECTIONS = 200
ROUNDS = 3
ASSIGNMENTS = ("probability-review", "pac")
# As much work as an answer can ask for before the graders' own limits refuse it.
PATHOLOGICAL = "sum(i=1..900, sum(j=1..900, binomial(i*j, j) / (i + j + {})))"

Script = list[bytes]  # one connection's requests


def serve_bare() -> None:
    app, lock = FastAPI(), threading.Lock()
    database = sqlite3.connect("bare.db", check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; CREATE TABLE IF NOT EXISTS t (body)"
    )

    @app.post("/api/v1/assignments/{name}/answers")
    def insert(name: str, body: shapes.Answers) -> dict[str, str]:
        with lock, database:
            database.execute("INSERT INTO t VALUES (?)", [body.model_dump_json()])
        return {"result": "marked"}

    listener = socket.create_server(("127.0.0.1", 0))
    run(app, listener, lambda: print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True))


@contextmanager
def started(root: Path, *args: str) -> Iterator[int]:
    """A server's port, while it runs."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    with subprocess.Popen([sys.executable, *args], cwd=root, env=environment, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline().rpartition(b":")[2])
        finally:
            process.terminate()


def request(token: str, path: str, body: object = None) -> bytes:
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{'POST' if content else 'GET'} /api/v1/assignments/{path} HTTP/1.1\r\nHost: localhost\r\n"
    head += f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
    return head.encode() + content


def prepare(root: Path, name: str) -> tuple[list[Script], list[Script], Script]:
    """A course, and what is sent to it: to open the sheets, to answer them, and by one more student to do harm."""
    (root / "assignments").mkdir(parents=True)
    (root / "course.yaml").write_text("title: Rush\ntimezone: UTC\n", encoding="utf-8")
    shutil.copy(str(files("exgen.problem_banks") / "assignments" / f"{name}.yaml"), root / "assignments")
    ids, rng = [f"s{number:03}" for number in range(CONNECTIONS + 1)], random.Random(1)
    opening, answering, harm = [], [], []
    with open_course(root) as course:
        enrol(course, [Student(number=id) for id in ids])
        secrets = tokens.grant(course, [tokens.Who("student", id) for id in ids], "token")
        for token, issued in zip(secrets, issue_all(course, course.assignment(name), ids), strict=True):
            sheet, answers = issued.sheet, []
            problems = list(zip(sheet.problems, issued.solutions, strict=True))
            for problem, solution in rng.sample(problems, len(problems)):
                for label, prompt, key in zip(problem.labels, problem.question.parts, solution.keys, strict=True):
                    wrong = [each.typed for each in key.mistakes[:1] if not prompt.options]
                    answers += [{label: text} for text in (*wrong, key.typed)]
            opening.append([request(token, name)])
            answering.append([request(token, f"{name}/answers", {"sheet": sheet.code, "answers": a}) for a in answers])
        labels = [label for problem in sheet.problems for label in problem.labels]
        for number in range(150):
            body = {"sheet": sheet.code, "answers": dict.fromkeys(labels, PATHOLOGICAL.format(number))}
            harm.append(request(token, f"{name}/answers", body))
    return opening, answering[:-1], harm


async def play(port: int, script: Script, waits: list[float], results: Counter[bytes]) -> None:
    """A client that costs little, since it shares the machine."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        for each in script:
            began = time.perf_counter()
            writer.write(each)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
            assert head.startswith(b"HTTP/1.1 200"), body
            waits.append(time.perf_counter() - began)
            results[body.partition(b'"result":"')[2].partition(b'"')[0]] += 1
    finally:
        writer.close()


async def rush(port: int, scripts: Sequence[Script], harm: Script) -> tuple[float, float]:
    """Answers marked and stored a second, and the 99th percentile of the wait."""
    waits: list[float] = []
    results = Counter[bytes]()
    vandal = asyncio.create_task(play(port, harm, [], Counter()))
    began = time.perf_counter()
    await asyncio.gather(*(play(port, script, waits, results) for script in scripts))
    seconds = time.perf_counter() - began
    vandal.cancel()
    return results[b"marked"] / seconds, sorted(waits)[int(0.99 * len(waits))]


def timed(
    folder: Path, args: list[str], opening: list[Script], scripts: list[Script], harm: Script
) -> tuple[float, float]:
    """One rush, on a fresh copy of the course."""
    with TemporaryDirectory(dir=folder) as scratch:
        root = shutil.copytree(folder / "course", Path(scratch, "course"))
        with started(root, *args) as port:
            if opening:
                asyncio.run(rush(port, opening, []))
            return asyncio.run(rush(port, scripts, harm))


def measure(folder: Path, name: str) -> None:
    opening, answering, harm = prepare(folder / "course", name)
    print(f"{name}: {sum(map(len, answering)):,} submissions on {CONNECTIONS} connections; medians of {ROUNDS} rounds")
    exgen = ["-m", "exgen", "serve", "--port", "0"]
    bare = ["-c", "from benchmarks.rush import serve_bare; serve_bare()"]
    trials = {
        "bare FastAPI": partial(timed, folder, bare, [], answering, []),
        "exgen": partial(timed, folder, exgen, opening, answering, []),
        "with one pathological student": partial(timed, folder, exgen, opening, answering, harm),
    }
    rounds = [[trial() for trial in trials.values()] for _ in range(ROUNDS)]
    for at, title in enumerate(trials):
        rate, p99 = (median(each[at][figure] for each in rounds) for figure in (0, 1))
        ratio = median(each[at][0] / each[0][0] for each in rounds)
        target = "  (target: 0.75×, p99 under 0.5 s)" * bool(at)
        print(f"  {title:<30}{rate:6.0f} a second  {ratio:.2f}×  p99 {p99:.2f} s{target}")


def main() -> None:
    for name in sys.argv[1:] or ASSIGNMENTS:
        with TemporaryDirectory() as folder:
            os.environ["EXGEN_HOME"] = str(Path(folder, "home"))
            measure(Path(folder), name)


if __name__ == "__main__":
    main()
