"""Questions for SymPy, which runs in a process of its own so that it can be stopped."""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from graders import limits
from graders.errors import BadKey, Undecided
from graders.reading import read_formula
from graders.tree import Node, rational

if TYPE_CHECKING:
    from graders.domains import Domain

# Not multiprocessing, which would import the caller's main module again.
_START = "import sys; sys.path[:] = sys.argv[1:]; from graders.prover import serve; serve()"
_UNDECIDED = "This answer could not be checked automatically, so a person will mark it."
_TURNS = threading.BoundedSemaphore(2)
_IDLE: dict[int, list["subprocess.Popen[bytes]"]] = {}  # by process, since a forked child must not share its parent's


def _stop(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with suppress(OSError), worker:
        pass


@atexit.register
def _stop_all() -> None:
    for worker in _IDLE.pop(os.getpid(), ()):
        _stop(worker)


def _worker(idle: list["subprocess.Popen[bytes]"]) -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (worker := idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    command = [sys.executable, "-c", _START, *map(str, sys.path)]
    steady = os.environ | {"PYTHONHASHSEED": "0"}  # SymPy's route can depend on the order of a set
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=steady
    )


def _ask(task: str, tree: Node, domain: "Domain | None") -> Any:
    """The worker's reply, or None if it has none in time. It ends itself when the time is up."""
    variables = [(v.name, v.integer, v.low, v.high, v.open) for v in domain.variables] if domain else []
    points = [{name: str(value) for name, value in point.items()} for point in domain.sparse] if domain else [{}]
    request = {"task": task, "tree": tree, "variables": variables, "points": points, "seconds": limits.PROOF_SECONDS}
    idle = _IDLE.setdefault(os.getpid(), [])
    with _TURNS, suppress(OSError):
        worker, reply = _worker(idle), b""
        try:
            assert worker.stdin and worker.stdout
            worker.stdin.write(json.dumps(request).encode() + b"\n")
            worker.stdin.flush()
            reply = worker.stdout.readline()
        finally:
            if reply.endswith(b"\n"):
                idle.append(worker)
            else:
                _stop(worker)
        return json.loads(reply) if reply.endswith(b"\n") else None
    return None


def _truth(task: str, tree: Node, domain: "Domain | None" = None) -> bool:
    reply = _ask(task, tree, domain)
    if not isinstance(reply, bool):
        raise Undecided(_UNDECIDED)
    return reply


def is_identity(left: Node, right: Node, domain: "Domain | None" = None) -> bool:
    """Whether two trees are equal throughout a domain. Raises `Undecided` if SymPy shows neither."""
    return _truth("zero", Node("sub", (left, right)), domain)


def is_within(answer: Node, key: Node, relative: Fraction, absolute: Fraction) -> bool:
    if not relative and not absolute:
        return is_identity(answer, key)
    margin = Node("max", (Node("mul", (rational(relative), Node("abs", (key,)))), rational(absolute)))
    return _truth("nonnegative", Node("sub", (margin, Node("abs", (Node("sub", (answer, key)),)))))


def _renamed(tree: Node, names: dict[str, str]) -> Node:
    return Node(tree.op, tuple(_renamed(arg, names) for arg in tree.args), names.get(tree.label, tree.label))


def closed_form(tree: Node, domain: "Domain | None", failure: Undecided) -> Node:
    """The tree with its sums and roundings worked out, or else the failure that led here."""
    text = _ask("close", tree, domain)
    names = {f"v{place}": name for place, name in enumerate(domain.names if domain else ())}
    if isinstance(text, str):
        with suppress(BadKey):
            return _renamed(read_formula(text, tuple(names)), names)
    raise failure
