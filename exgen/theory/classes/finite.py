"""Classes on the points 1, 2, ..., n."""

from dataclasses import dataclass

from exgen.errors import ExgenError
from exgen.theory.classes.base import Certificate, HypothesisClass, Point, Points, Witness, show


@dataclass(frozen=True, kw_only=True)
class Numbered(HypothesisClass):
    def admit(self, point: Point) -> Point:
        if super().admit(point) not in (domain := self.domain or ()):
            raise ExgenError(f"The points are numbered 1 to {len(domain)}, so {show(point)} is not one.")
        return point


@dataclass(frozen=True, kw_only=True)
class Subsets(Numbered):
    """Sets of exactly k of the n points, or of at most k. Parameters: the members."""

    name = "subsets of size k"
    extremal = True
    n: int
    k: int
    at_most: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.k > self.n and not self.at_most:
            raise ExgenError(f"No subset of {self.n} points has {self.k} members.")

    @property
    def domain(self) -> Points:
        return self.landmarks(self.n)

    @property
    def vc(self) -> int:
        return min(self.k, self.n if self.at_most else self.n - self.k)

    def landmarks(self, m: int) -> Points:
        return [(x,) for x in range(1, m + 1)]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if len(positives) > self.k:
            return Certificate(f"{len(positives)} positives do not fit in a set of {self.k}", tuple(positives))
        spare = [] if self.at_most else [x for x in self.domain if x not in positives and x not in negatives]
        members = sorted([*positives, *spare][: self.k])
        if len(members) < self.k and not self.at_most:
            return Certificate(f"the negatives leave only {len(members)} points for a set of {self.k}", (*negatives,))
        rule = f"x is in {{{', '.join(map(show, members))}}}"
        return Witness(rule, members.__contains__, tuple(x for (x,) in members))


@dataclass(frozen=True, kw_only=True)
class Table(Numbered):
    """A row of 0s and 1s for each hypothesis, and a column for each point. Parameters: the row's number, from 1."""

    name = "explicit table"
    rows: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        if len({len(row) for row in self.rows}) != 1 or not {cell for row in self.rows for cell in row} <= {0, 1}:
            raise ExgenError("A table of hypotheses needs at least one row, rows of one length, and only 0s and 1s.")

    @property
    def domain(self) -> Points:
        return [(column + 1,) for column in range(len(self.rows[0]))]

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        wanted = [(int(x) - 1, 1) for (x,) in positives] + [(int(x) - 1, 0) for (x,) in negatives]
        for number, row in enumerate(self.rows, 1):  # noqa: B007
            if all(row[column] == label for column, label in wanted):
                break
        else:
            return Certificate("no row of the table shows that pattern", (*positives, *negatives))
        return Witness(f"h{number}(x) = 1", lambda point: row[int(point[0]) - 1] == 1, (number,))
