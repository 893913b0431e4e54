"""Mistakes that students make on any problem, found by making them in the key."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from graders.tree import Node, rational, walk
from graders.verdict import Verdict

FEEDBACK = {
    "complement": "This is the complement: one minus what was asked for.",
    "percent": "This looks like a percentage. Add the % sign, or divide by 100.",
    "percent-sign": "This is 100 times too small. A percentage needs the number multiplied by 100.",
    "sign": "The sign is wrong.",
    "rounding": "Check whether to round, and which way: a bound must still hold afterwards.",
    "digits": "This is close, but has too few digits. Keep more figures, or give the exact value.",
    "log-base": "Check the base of your logarithms.",
    "rounded-constant": "This is right but for a rounded constant. Write it exactly, as ln(2) or 1/3.",
    "range": "A probability lies between 0 and 1. If you mean a percentage, add the % sign.",
}


def diagnosed(verdict: Verdict, code: str) -> Verdict:
    """The verdict with a general mistake named. Each but another base leads straight to the key."""
    revealing = code != "log-base"
    discreet = verdict.feedback if revealing else ""
    return Verdict(
        verdict.status, verdict.score, code, FEEDBACK[code], verdict.reading, verdict.evidence, revealing, discreet
    )


def _rewritten(tree: Node, ops: tuple[str, ...], change: Callable[[Node], Node]) -> Node:
    node = Node(tree.op, tuple([_rewritten(arg, ops, change) for arg in tree.args]), tree.label)
    return change(node) if node.op in ops else node


def _variants(tree: Node, ops: tuple[str, ...], *changes: Callable[[Node], Node]) -> Iterator[Node]:
    if any(node.op in ops for node in walk(tree)):
        variants = (_rewritten(tree, ops, change) for change in changes)
        yield from (variant for variant in variants if variant != tree)


def _other_bases(tree: Node) -> Iterator[Node]:
    """The tree with all its logarithms to base e, 2 or 10."""
    return _variants(
        tree,
        ("ln", "log"),
        lambda log: Node("ln", log.args[:1]),
        lambda log: Node("log", (log.args[0], rational(2))),
        lambda log: Node("log", (log.args[0], rational(10))),
    )


def _other_roundings(tree: Node) -> Iterator[Node]:
    """The tree rounded the other way, and not at all."""
    return _variants(
        tree,
        ("ceil", "floor"),
        lambda step: Node("floor" if step.op == "ceil" else "ceil", step.args),
        lambda step: step.args[0],
    )


@lru_cache(maxsize=1024)
def slips_in(tree: Node) -> tuple[tuple[str, Node], ...]:
    """The key's formula as it comes out after each mistake, with that mistake's code."""
    return (
        *(("rounding", slip) for slip in _other_roundings(tree)),
        *(("log-base", slip) for slip in _other_bases(tree)),
    )
