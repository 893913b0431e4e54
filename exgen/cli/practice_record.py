"""What a student has practised, and what they should meet next."""

import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from exgen.home import data_folder

SOLID = 0.75  # a strength below this is weak
GAP = 2  # other problems that come before a missed one returns


@dataclass(frozen=True, slots=True)
class About:
    """What choosing a problem needs to know of it."""

    tags: tuple[str, ...]
    difficulty: str


@dataclass(frozen=True, slots=True)
class Round:
    """One instance, attempted."""

    problem: str
    tags: tuple[str, ...]
    score: float  # from 0 to 1


def _file() -> Path:
    return data_folder() / "practice.jsonl"


def remember(done: Round) -> None:
    # Appended, so that two terminals lose nothing. The line break comes first, so that a torn line spoils no other.
    with _file().open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps(asdict(done)))


def recall() -> list[Round]:
    rounds = []
    with suppress(OSError):
        for line in _file().read_bytes().splitlines():
            with suppress(ValueError, KeyError, TypeError):
                row = json.loads(line)
                rounds.append(Round(str(row["problem"]), tuple(map(str, row["tags"])), float(row["score"])))
    return rounds


def topics(rounds: Sequence[Round]) -> dict[str, tuple[int, float]]:
    """Each tag's number of rounds and its strength, weakest first. The latest round counts as much as all before."""
    found: dict[str, tuple[int, float]] = {}
    for each in rounds:
        for tag in each.tags:
            count, strength = found.get(tag, (0, each.score))
            found[tag] = count + 1, (strength + each.score) / 2
    return dict(sorted(found.items(), key=lambda item: (item[1][1], item[0])))


def next_problem(pool: Mapping[str, About], rounds: Sequence[Round], passed: Sequence[str]) -> tuple[str, str]:
    """A problem's id, and why it was chosen. `passed` holds those of this sitting, attempted or not, in order."""
    turns = defaultdict(list)
    for turn, each in enumerate(rounds):
        turns[each.problem].append(turn)
    recent = passed[-min(GAP, len(pool) - 1) :] if len(pool) > 1 else ()
    ids = [id for id in pool if id not in recent]
    random.shuffle(ids)
    weak = {tag: 1 - strength for tag, (_, strength) in topics(rounds).items() if strength < SOLID}
    fresh = [id for id in ids if id not in turns and id not in passed]
    missed = [id for id in ids if id in turns and rounds[turns[id][-1]].score < SOLID]
    # Returns take at most every other turn, so that a hard problem or two cannot crowd out the rest.
    just_returned = bool(passed) and len(turns.get(passed[-1], ())) > 1
    if missed and not (just_returned and fresh):
        return min(missed, key=lambda id: turns[id][-1]), "This one gave you trouble before."
    if not fresh:
        return min(ids, key=lambda id: (passed.count(id), turns.get(id, [-1])[-1])), ""

    def need(tag: str) -> float:
        """A tag that half of the bank has says little about what went wrong."""
        return weak.get(tag, 0) / sum(tag in about.tags for about in pool.values())

    id = max(fresh, key=lambda id: (sum(map(need, pool[id].tags)) / 2 ** _level(pool[id]), -_level(pool[id])))
    topic = max(pool[id].tags, key=need, default="")
    return id, f"More on a weak topic: {topic}." if topic in weak else ""


def _level(about: About) -> int:
    return {"easy": 0, "hard": 2}.get(about.difficulty, 1)
