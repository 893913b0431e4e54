"""Which instances to check: all of them where they are few, else the corners and random ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from exgen.problems.drawing import TRIES, Crash, Unmet, attempt, streams
from exgen.problems.instance import Instance
from exgen.problems.problem import Problem
from exgen.problems.stream import Rejected, Stream, stream

EVERY = 5000
RANDOM = 1000
CORNERS = 64
RAREST = TRIES // 20  # if one draw in so many will do, a student's draws all fail once in 500 million times

Draw = Instance | Unmet | Crash


@dataclass(frozen=True, slots=True)
class Plan:
    seed: str = "0"
    instances: int | None = None  # a shorter pass than the full one
    given: Mapping[str, Any] = field(default_factory=dict)
    share: int = 0
    shares: int = 1  # processes that each take every so-manyth instance


def draws(problem: Problem, plan: Plan) -> tuple[bool, Iterator[Draw]]:
    """Whether these are all that there are, and this share's draws."""
    if (every := _every(problem, plan)) is not None:
        return True, (every.pop() for _ in range(len(every)))  # each is let go once it is checked
    return False, _some(problem, plan)


def _try(problem: Problem, plan: Plan, seed: str, chosen: Mapping[str, Stream]) -> Draw:
    random = streams(seed, 0)
    try:
        return attempt(problem, seed, lambda name: chosen.get(name) or random(name), plan.given)
    except (Unmet, Crash) as failure:
        return failure


def _every(problem: Problem, plan: Plan) -> list[Draw] | None:
    """Walk the tree of random choices as an odometer does, so that an author's own function is covered too."""
    most = plan.instances or EVERY
    dials: list[list[int]] = []  # each choice made so far, and how many options it had
    used, too_many = 0, False

    def below(options: int) -> int:
        nonlocal used, too_many
        if used == len(dials):
            dials.append([0, options])
            too_many |= used > 100 or prod(size for _, size in dials) > 4 * most
        if too_many:
            raise Rejected
        used += 1
        return dials[used - 1][0]

    found: list[Draw] = []
    seen = set()
    odometer = dict.fromkeys(problem.params, Stream(below))
    while True:
        used = 0
        drawn = _try(problem, plan, f"{plan.seed}-{len(found)}" if found else plan.seed, odometer)
        if not isinstance(drawn, Instance):
            found.append(drawn)
        elif (params := repr(drawn.params)) not in seen:
            found.append(drawn)
            seen.add(params)
        if too_many or len(seen) > most:
            return None
        while dials and dials[-1][0] + 1 == dials[-1][1]:
            dials.pop()
        if not dials:
            return found[plan.share :: plan.shares][::-1]
        dials[-1][0] += 1


def _some(problem: Problem, plan: Plan) -> Iterator[Draw]:
    wanted = plan.instances or RANDOM
    ranged = [
        name for name, param in problem.params.items() if param.kind in ("integer", "decimal", "fraction", "choice")
    ]
    ends = (Stream(lambda _: 0), Stream(lambda options: options - 1))
    most = min(CORNERS, wanted // 4)
    if 2 ** len(ranged) <= most:
        corners = list(product(ends, repeat=len(ranged))) if ranged else []
    else:
        rng = stream(plan.seed, "corners")
        corners = [(end,) * len(ranged) for end in ends] + [
            tuple(rng.choice(ends) for _ in ranged) for _ in range(most)
        ]
    for number in range(plan.share, len(corners), plan.shares):
        corner = _try(problem, plan, f"{plan.seed}-corner-{number}", dict(zip(ranged, corners[number], strict=True)))
        if not isinstance(corner, Unmet):
            yield corner
    number, met = plan.share, 0
    while met * plan.shares < wanted and number < TRIES + met * plan.shares * RAREST * 2:
        drawn = _try(problem, plan, f"{plan.seed}-{number}", {})
        met += not isinstance(drawn, Unmet)
        number += plan.shares
        yield drawn
