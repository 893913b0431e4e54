"""Whether two formulas are the same function on a domain, by ball arithmetic at fixed points."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from flint import arb, fmpq

from graders.analytic import fingerprint
from graders.arithmetic import TooLarge, TooMuchWork, Undefined, Unsure, Value, Work
from graders.calculator import Calculator, Precision, settle
from graders.columns import balls_of, spread
from graders.domains import Domain, Point
from graders.errors import Undecided
from graders.limits import AUTHOR_WORK, COMPARISON_WORK, MAX_PRECISION, PRECISION, STUDENT_WORK
from graders.pieces import constants, landmarks, sums_in
from graders.sampling import AGREEMENT, PLAIN, POINT_PRECISION, Formula, Table, agreement, delicate, subtlety_at
from graders.seams import TIE_PRECISION, Gauge, Seam, gauges, lies_on, seams
from graders.tree import Node, free_names
from graders.verdict import Evidence

_NEGLIGIBLE = arb(2) ** -1000
_MODERATE = fmpq(1000)


class Difference(NamedTuple):
    """A point where the answer has another value than the key, or none."""

    point: Point
    value: Value | None


Look = Literal["exact", "close", "tiny", "unknown"] | Difference


def _look(answer: Node, key: Node, point: Point, bits: int, work: Work) -> Look:
    """Compare at one point, with all care."""

    def compare(on: Calculator) -> Look:
        try:
            wanted = on.finite_value(key)
        except Undefined:
            return "tiny"
        try:
            given = on.finite_value(answer)
        except Undefined:
            return Difference(point, None)
        if isinstance(given, fmpq) and isinstance(wanted, fmpq):
            return Difference(point, given) if given != wanted else "close" if on.snapped else "exact"
        a, b = arb(given), arb(wanted)
        if not a.overlaps(b):
            return Difference(point, given)
        if min(a.rel_accuracy_bits(), b.rel_accuracy_bits()) >= agreement(bits):
            return "close"
        if on.precision > 2 * bits and (a - b).rad() < _NEGLIGIBLE:
            if a.contains(0) and b.contains(0) and on.subtlety < on.precision // 4:
                return "close"
            if on.precision >= most:
                return "tiny"
        raise Unsure

    most = max(POINT_PRECISION, min(4 * bits, MAX_PRECISION))
    try:
        return settle(compare, point, work, bits, most)
    except TooMuchWork:
        raise
    except (TooLarge, Undecided):
        return "unknown"


def _is_extreme(point: Point, domain: Domain) -> bool:
    """Whether a value is so near an end, or so far out, that a right answer may be beyond evaluating there."""
    for variable in domain.variables:
        value, ends = point[variable.name], variable.ends(point)
        if abs(value) >= _MODERATE and None in ends:
            return True
        if not variable.integer and any(end is not None and 0 < abs(value - end) * _MODERATE <= 1 for end in ends):
            return True
    return False


def _look_within_means(answer: Formula, key: Formula, point: Point, bits: int, work: Work) -> Look:
    """One extreme point, where a long sum may cancel to almost nothing, does not take all the work."""
    if not _is_extreme(point, key.domain):
        return _look(answer.tree, key.tree, point, bits, work)
    share = Work(STUDENT_WORK)
    try:
        return _look(answer.tree, key.tree, point, bits, share)
    except TooMuchWork:
        return "unknown"
    finally:
        work.spend(STUDENT_WORK - max(share.left, 0))


def _tables(answer: Formula, key: Formula, bits: int, work: Work, found: list[Seam]) -> Iterator[Table]:
    """The key at ever more searching points. `found` gathers the seams that only the answer has."""
    domain = key.domain
    yield (sparse := key.table(False, bits))
    kinks, holes, scales = answer.features
    scaled = scales and not set(scales) <= set(key.features.scales)
    dense = kinks or scaled or key.features.kinks or len(sparse.points) < len(domain.sparse)
    if dense and domain.few is None:
        yield key.table(True, bits)
    if not (kinks or scaled or holes):
        return
    parts = [kink for kink in kinks if kink not in key.features.kinks] + holes
    for gauge in gauges(parts + sums_in(answer.tree) if scaled else parts, domain):
        if not any(lies_on(gauge, seam, work) for seam in key.seams):
            found += seams(gauge, domain, work)
    if any(not free_names(kink) <= set(domain.names) for kink in kinks):  # one in a sum shows most at its longest
        found.append(Seam(Gauge(answer.tree), list(domain.largest)))
    if domain.few is not None or (dense and domain.many is not None):  # every point was visited
        return
    new = [constant for constant in constants(kinks, work) if constant not in key.constants]
    if points := landmarks(domain, kinks, new, key.constants) + [point for seam in found for point in seam.points]:
        work.left -= 10 * len(points)
        yield key.tabulate(points, bits, work)


def _on_seams(answer: Formula, key: Formula, found: list[Seam], work: Work) -> Difference | None:
    """A difference that shows only exactly on a step, or only at high precision beside a kink."""
    for seam in key.seams + found:
        look = _look(answer.tree, key.tree, seam.exact, TIE_PRECISION, work) if seam.exact else None
        if isinstance(look, Difference) and look.value is not None:
            return Difference(seam.points[0], look.value)
    hidden = False
    for point in key.delicate + delicate(found, [answer.tree, key.tree], work):
        subtlety = max(subtlety_at(side.tree, point, work) for side in (answer, key))
        hidden |= subtlety > MAX_PRECISION - PRECISION
        look = _look(answer.tree, key.tree, point, min(PRECISION + 2 * subtlety, MAX_PRECISION), work)
        if isinstance(look, Difference) and look.value is not None:
            return look
    if hidden:
        raise Undecided("These formulas are too close to tell apart.")
    return None


def compare(answer: Formula, key: Formula) -> Difference | Evidence:
    """A point where they differ, or the evidence that there is none. Raises `Undecided` where balls cannot tell."""
    if answer.probe is None or key.probe is None:
        raise Undecided("These formulas could not be evaluated.")
    if answer.probe.point is not key.probe.point:
        # Each is where its formula hides least, so a term may show there and nowhere else.
        for point in (answer.probe.point, key.probe.point):
            found = _look(answer.tree, key.tree, point, PRECISION, Work(COMPARISON_WORK))
            if isinstance(found, Difference) and found.value is not None:
                return found
    elif not answer.probe.value.overlaps(key.probe.value):
        return Difference(answer.probe.point, answer.probe.value)
    if (wanted := key.fingerprint) is not None:
        given = fingerprint(answer.tree, key.region)
        if given is not None and given.overlaps(wanted):
            return "sampled"
    subtlety = answer.probe.subtlety + key.probe.subtlety
    if subtlety <= 2 * PLAIN and (table := key.smooth) and not any(answer.features):
        # The usual case: with no pieces and nothing subtle, the search below would see this table and no more.
        with Precision(PRECISION):
            balls = spread(
                answer.tree, table.env.copy(), len(table.points), Work(COMPARISON_WORK + 2 * table.cost), PRECISION
            )
        if _match(table, balls, AGREEMENT):
            return "sampled"
    return _search(answer, key, answer.probe.point, subtlety)


def _match(table: Table, balls: list[arb], needed: int) -> bool:
    return all(map(arb.overlaps, table.balls, balls)) and min(map(arb.rel_accuracy_bits, balls)) > needed


def _search(answer: Formula, key: Formula, plain: Point, subtlety: int) -> Difference | Evidence:
    domain, work, hidden = key.domain, Work(COMPARISON_WORK), False
    bits = PRECISION if subtlety <= 2 * PLAIN else 1 << (PRECISION + 2 * subtlety - 1).bit_length()
    if bits > PRECISION:
        # A cheap look first, since most differences are not subtle.
        for point in domain.probes:
            found = _look(answer.tree, key.tree, point, min(bits, POINT_PRECISION // 4), work)
            if isinstance(found, Difference) and found.value is not None:
                return found
        if bits <= MAX_PRECISION and isinstance(found := _look(answer.tree, key.tree, plain, bits, work), Difference):
            return found
        if bits > POINT_PRECISION * 2:
            bits, hidden = POINT_PRECISION // 4, True  # only a difference can now settle it
    for point, size in key.peak:  # where the key is largest, a small term hides best
        found = _look_within_means(answer, key, point, bits + size, work)
        if isinstance(found, Difference) and found.value is not None:
            return found
        if answer.features.kinks or key.features.kinks:  # a piece may hold only where the values are large
            bits = max(bits, min(1 << (bits + size).bit_length(), POINT_PRECISION))
    agreed = total = unknown = 0
    needed = agreement(bits)
    own: list[Seam] = []
    for table in _tables(answer, key, bits, work, own):
        if not table.points:
            continue
        work.left += 2 * table.cost  # an answer may be as much work as the key
        with Precision(bits):
            balls = spread(answer.tree, table.env.copy(), len(table.points), work, bits)
        total += len(balls)
        if _match(table, balls, needed):
            agreed += len(balls)
            continue
        for point, wanted, given in zip(table.points, table.balls, balls, strict=True):
            if given.overlaps(wanted) and given.rel_accuracy_bits() > needed:
                agreed += 1
                continue
            found = _look_within_means(answer, key, point, bits, work)
            if isinstance(found, Difference):
                # A hole at one value of a real variable, as in (x^2 - 1)/(x - 1), is forgiven.
                beside = (_look(answer.tree, key.tree, near, bits, work) for near in domain.nudged(point))
                if found.value is not None or any(isinstance(near, Difference) for near in beside):
                    return found
            agreed += found in ("exact", "close")
            unknown += found == "unknown" and not _is_extreme(point, domain)
    if (own or key.seams) and (difference := _on_seams(answer, key, own, work)):
        return difference
    if hidden or unknown or 3 * agreed < total or not agreed:
        raise Undecided("These formulas could not be compared at enough points.")
    return "sampled"


def resembles(answer: Formula, other: Formula) -> bool:
    """Whether a quick look shows no difference. That is enough for feedback, though not for a mark."""
    if answer.probe is None or other.probe is None:
        return False
    if answer.probe.point is other.probe.point:
        if not answer.probe.value.overlaps(other.probe.value):
            return False
        if not other.features.kinks and not other.probe.value.is_integer():  # such a match is no accident
            return True
    points = other.domain.survey
    with Precision(PRECISION), suppress(Undecided):
        env, work = balls_of(points), Work(STUDENT_WORK)
        given, wanted = (spread(side.tree, env, len(points), work, PRECISION) for side in (answer, other))
        return all(map(arb.overlaps, given, wanted)) and any(ball.rel_accuracy_bits() > PLAIN for ball in given)
    return False


def is_exactly_equal(answer: Formula, key: Formula) -> bool:
    """Whether rational arithmetic shows them equal at every point of a finite domain."""
    work = Work(AUTHOR_WORK)
    points = key.domain.many
    return points is not None and all(_look(answer.tree, key.tree, at, PRECISION, work) == "exact" for at in points)
