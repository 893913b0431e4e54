"""Classes of functions of n bits."""

from dataclasses import dataclass
from itertools import combinations, product

from exgen.errors import ExgenError
from exgen.theory.classes.base import Certificate, InSpace, Point, Points, Witness, listed, partition, show
from exgen.theory.linear import dot

Literals = tuple[tuple[int, int], ...]  # each is a variable's index, and the bit that satisfies it

_NEVER = Witness("false", lambda point: False)


def _write(literals: Literals, joiner: str) -> str:
    return joiner.join(f"{'' if bit else '~'}x{axis + 1}" for axis, bit in literals)


def _term(literals: Literals) -> Witness:
    return Witness(_write(literals, " & ") or "true", lambda point: all(point[axis] == bit for axis, bit in literals))


def _shared(points: Points) -> Literals:
    """The literals that all of these points satisfy."""
    return tuple((axis, int(bits[0])) for axis, bits in enumerate(zip(*points, strict=True)) if len(set(bits)) == 1)


def _tightest(term: Witness, positives: Points, negatives: Points) -> Witness | Certificate:
    """The most specific member that accepts the positives is the only one worth trying."""
    for point in filter(term.holds, negatives):
        reason = f"even the most specific choice that accepts every positive, {term.rule}, accepts {show(point)}"
        return Certificate(reason, (point, *positives))
    return term


@dataclass(frozen=True, kw_only=True)
class OnCube(InSpace):
    def admit(self, point: Point) -> Point:
        if not set(super().admit(point)) <= {0, 1}:
            raise ExgenError(f"Each coordinate is 0 or 1, unlike those of {show(point)}.")
        return point

    @property
    def domain(self) -> Points:
        return list(product((0, 1), repeat=self.n))

    def landmarks(self, m: int) -> Points:
        return [tuple(1 - bit for bit in self.unit(axis)) for axis in range(m)]


@dataclass(frozen=True, kw_only=True)
class Conjunctions(OnCube):
    """The empty conjunction is always true."""

    name = "conjunctions"
    always_false: bool = True

    @property
    def vc(self) -> int:
        return 2 if self.n == 1 and self.always_false else self.n

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if positives:
            return _tightest(_term(_shared(positives)), positives, negatives)
        if self.always_false:
            return _NEVER
        for point in product((0, 1), repeat=self.n):
            if point not in negatives:
                return _term(_shared([point]))
        return Certificate("every point is negative, but each conjunction accepts some point", tuple(negatives))


@dataclass(frozen=True, kw_only=True)
class MonotoneConjunctions(OnCube):
    name = "monotone conjunctions"
    always_false: bool = False

    @property
    def vc(self) -> int:
        return self.n

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        if self.always_false and not positives:
            return _NEVER
        return _tightest(_term(_shared([*positives, (1,) * self.n])), positives, negatives)


@dataclass(frozen=True, kw_only=True)
class Parities(OnCube):
    """The sum modulo 2 of some of the bits, and perhaps of 1. Parameters: 1 for each term that is in the sum."""

    name = "parities"
    constant: bool = False

    @property
    def vc(self) -> int:
        return self.n + self.constant

    @property
    def vc_either_sign(self) -> int:
        return self.n + 1

    def landmarks(self, m: int) -> Points:
        return [self.unit(axis) for axis in range(m)]  # past the last axis comes the zero vector

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        from flint import nmod_mat

        points, width = [*positives, *negatives], self.n + 1
        # The columns after the label record which equations each reduced row is the sum of.
        rows = [
            [*map(int, point), int(self.constant), int(point in positives), *(int(point == x) for x in points)]
            for point in points
        ]
        weights = [0] * width
        for reduced in nmod_mat(rows, 2).rref()[0].tolist() if rows else ():
            row = [int(entry) for entry in reduced]
            if (pivot := row.index(1)) < width:
                weights[pivot] = row[width]
            elif pivot == width:
                used = tuple(point for point, bit in zip(points, row[width + 1 :], strict=True) if bit)
                reason = f"every parity makes an even number of the points {listed(used)} positive"
                return Certificate(reason, used)
        names = [*(f"x{axis + 1}" for axis in range(self.n)), "1"]
        total = " + ".join(name for name, weight in zip(names, weights, strict=True) if weight) or "0"
        return Witness(
            f"{total} is odd",
            lambda point: dot(weights, (*point, 1)) % 2 == 1,
            tuple(weights),
        )


@dataclass(frozen=True, kw_only=True)
class TermDNF(OnCube):
    """A disjunction of at most k conjunctions. Fitting one is NP-hard, and this search is exponential."""

    name = "k-term DNF"
    k: int = 2

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        groups = partition(positives, self.k, lambda group: not any(map(_term(_shared(group)).holds, negatives)))
        if groups is None:
            reason = f"however the positives are shared among {self.k} terms, one term accepts a negative"
            return Certificate(reason, (*positives, *negatives))
        terms = [_term(_shared(group)) for group in groups]
        rule = " | ".join(f"({term.rule})" for term in terms) or "false"
        return Witness(rule, lambda point: any(term.holds(point) for term in terms))


@dataclass(frozen=True, kw_only=True)
class CNF(OnCube):
    """A conjunction of clauses of at most k literals."""

    name = "k-CNF"
    k: int = 2

    def fit(self, positives: Points, negatives: Points) -> Witness | Certificate:
        clauses: dict[Literals, None] = {}
        for point in negatives:
            # A clause is false here when it contradicts some of this point's bits.
            for axes in combinations(range(self.n), min(self.k, self.n)):
                if all(any(other[axis] != point[axis] for axis in axes) for other in positives):
                    clauses[tuple((axis, 1 - int(point[axis])) for axis in axes)] = None
                    break
            else:
                reason = f"every short enough clause that is true on the positives is true on {show(point)}"
                return Certificate(reason, (point, *positives))
        return Witness(
            " & ".join(f"({_write(clause, ' | ')})" for clause in clauses) or "true",
            lambda point: all(any(point[axis] == bit for axis, bit in clause) for clause in clauses),
        )


@dataclass(frozen=True, kw_only=True)
class AllBooleanFunctions(OnCube):
    name = "all Boolean functions"

    @property
    def vc(self) -> int:
        return 1 << self.n

    def landmarks(self, m: int) -> Points:
        return [tuple(number >> axis & 1 for axis in range(self.n)) for number in range(m)]

    def fit(self, positives: Points, negatives: Points) -> Witness:
        return Witness(f"x is among {listed(positives)}", frozenset(positives).__contains__) if positives else _NEVER
