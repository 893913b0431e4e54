"""Servers that are killed, marking that hangs or crashes, and a database that goes away."""

import asyncio
import multiprocessing
import os
import random
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, redirect_stdout
from itertools import count

import httpx
import pytest

from exgen.cli import main
from exgen.course.clock import now
from exgen.course.reviews import reviews
from exgen.course.work import work
from exgen.server import workers
from exgen.server.clerk import Clerk
from tests.server.hosting import Host

KILLS = 20
PARTS = [f"{number}{letter}" for number in (1, 2) for letter in "ab"]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def serve(root, output):
    with chdir(root), os.fdopen(output.fileno(), "w", encoding="utf-8") as pipe, redirect_stdout(pipe):
        main(["serve", "--port", "0"])


class Victim:
    """`exgen serve`, forked with its imports done, since they would take most of the time between kills."""

    def __init__(self, host):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "exgen.cli.serve", "exgen.server.app"])
        self.output, theirs = context.Pipe(duplex=False)
        self.process = context.Process(target=serve, args=(host.root, theirs))
        self.process.start()
        theirs.close()
        self.url = re.search(r"http://\S+", os.read(self.output.fileno(), 1000).decode())[0]

    def stop(self, *, kill):
        self.process.kill()
        self.process.join()
        self.output.close()


def test_b45_b46_killing_a_server_under_load_loses_nothing_and_keeps_the_limit(tmp_path, database_url):
    """Senders race to give each student's parts five answers, twice over, where three are allowed."""
    with Host(tmp_path, database_url) as host, ExitStack() as running:
        host.write("assignments/rush.yaml", "attempts: 3\nproblems: [chain, chain]")
        assignment = host.course.assignment("rush")
        start = Victim if "forkserver" in multiprocessing.get_all_start_methods() else Host.serve
        servers = [start(host) for _ in range(2 if database_url else 1)]
        running.callback(lambda: [server.stop(kill=True) for server in servers])
        acknowledged, answered, broken, over = defaultdict(dict), defaultdict(int), [], threading.Event()

        def submissions():
            for seed in count():
                id = host.newcomer()
                token, sheet = host.token(id), work(host.course, assignment, id).sheet.code
                for label in PARTS:
                    texts = [str(number) for number in range(2, 7)] * 2
                    yield from ((id, token, sheet, label, text) for text in random.Random(seed).sample(texts, 10))

        queue, taking, restarting = submissions(), threading.Lock(), threading.Lock()

        def send():
            with httpx.Client(timeout=60, trust_env=False, verify=False) as client:
                while not over.is_set():
                    with taking:
                        id, token, sheet, label, text = next(queue)
                    request = {"json": {"sheet": sheet, "answers": {label: text}}}
                    request["headers"] = {"Authorization": f"Bearer {token}"}
                    while not over.is_set():
                        with restarting:  # to leave it the processor
                            server = random.choice(servers)
                        try:
                            response = client.post(f"{server.url}/api/v1/assignments/rush/answers", **request)
                        except httpx.TransportError as error:
                            broken.append(type(error))
                            continue
                        receipt = response.raise_for_status().json()
                        if receipt["outcomes"][0]["result"] != "no-attempts":
                            assert acknowledged[id, label].setdefault(text, receipt["receipt"]) == receipt["receipt"]
                        answered[server] += 1
                        break

        with ThreadPoolExecutor(8) as pool:
            senders = [pool.submit(send) for _ in range(8)]
            try:
                for kill in range(KILLS):
                    victim = servers[at := kill % len(servers)]
                    enough = answered[victim] + 15 + kill
                    until(lambda: answered[victim] >= enough or any(each.done() for each in senders))  # noqa: B023
                    with restarting:
                        victim.stop(kill=True)
                        servers[at] = start(host)
            finally:
                over.set()
            for sender in senders:
                sender.result()

        assert sum(kind is not httpx.ConnectError for kind in broken) >= KILLS  # requests were cut off in mid-flight
        assert sum(len(receipts) == 3 for receipts in acknowledged.values()) >= KILLS
        for (id, label), receipts in acknowledged.items():
            stored = work(host.course, assignment, id).parts[label].answers
            assert receipts.items() <= {(each.text, each.receipt) for each in stored}
            assert len({each.text for each in stored}) == len(stored) <= 3


TRAP = """
    title: A trap
    parts:
      some: {prompt: Give 42., kind: construction, shape: numbers, count: 1, verifier: refusal, reference: "[42]"}
"""
VERIFIER = """
    import os
    from pathlib import Path

    def refusal(numbers):
        if numbers[0] == 666:
            Path("trapped").touch()
            while not Path("freed").exists():
                7 ** 200_000
        if numbers[0] == 13:
            os._exit(1)
        return None if numbers[0] == 42 else "It is not 42."
"""


def set_trap(host):
    host.write("problems/trap.yaml", TRAP)
    host.write("problems/trap.py", VERIFIER)
    host.write("assignments/trap.yaml", "problems: [trap]")


@pytest.fixture
def answer(server):
    set_trap(server.host)

    def verdict(text):
        with server.api(server.host.newcomer()) as api:
            body = {"sheet": api.get("/assignments/trap").raise_for_status().json()["sheet"], "answers": {"1a": text}}
            return api.post("/assignments/trap/answers", json=body).json()["outcomes"][0]["verdict"]["status"]

    return verdict


def test_an_answer_that_hangs_holds_up_nobody_else(server, answer):
    with ThreadPoolExecutor(1) as pool:
        hanging = pool.submit(answer, "666")
        until(lambda: (server.host.root / "trapped").exists() or hanging.done())
        assert [answer("42") for _ in range(12)] == ["correct"] * 12
        assert not hanging.done()
        (server.host.root / "freed").touch()
        assert hanging.result() == "incorrect"


def test_an_answer_that_crashes_its_worker_goes_to_review(answer):
    assert [answer(text) for text in ("13", "42", "13", "13")] == ["review", "correct", "review", "review"]
    assert answer("2") == "incorrect"


def test_health_follows_the_database_and_the_server_recovers(tmp_path, postgres):
    import psycopg

    url = postgres()
    cluster, _, name = url.rpartition("/")
    with Host(tmp_path, url) as host, host.serve() as server, server.api("ann") as api:
        body = {"sheet": api.get("/assignments/hw1").json()["sheet"], "answers": host.keys("ann")}
        assert api.get(f"{server.url}/health").json() == {"status": "ok"}
        api.post("/assignments/hw1/preview", json=body | {"answers": {"3a": "A"}}).raise_for_status()
        with psycopg.connect(f"{cluster}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
            assert api.get(f"{server.url}/health").status_code == 503
            assert api.post("/assignments/hw1/answers", json=body).json()["error"] == "unavailable"
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        until(lambda: api.post("/assignments/hw1/answers", json=body).is_success)
        assert api.get("/assignments/hw1").json()["standing"]["points"] == 4


def test_an_answer_that_never_ends_goes_to_review(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 0.5)
    monkeypatch.chdir(tmp_path)
    with Host(tmp_path) as host:
        set_trap(host)
        assignment = host.course.assignment("trap")
        sheet = work(host.course, assignment, "ann").sheet.code

        async def send():
            async with workers.Workers(host.course) as pool:
                return await Clerk(host.course, pool).submit(assignment, "ann", {"1a": "666"}, sheet, now())

        assert asyncio.run(send()).outcomes[0].verdict.code == "too-slow"
        assert [item.text for item in reviews(host.course)] == ["666"]
