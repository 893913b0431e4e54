import random
from fractions import Fraction
from itertools import combinations, product
from math import inf

import pytest

from exgen.errors import ExgenError
from exgen.theory.classes import CLASSES, Certificate, Witness, named
from exgen.theory.shattering import (
    dichotomies,
    growth,
    largest_shattered,
    realise,
    sauer_terms,
    shatters,
    unrealisable,
    vc_dimension,
)

LINE = [(x,) for x in range(7)]
GRID = list(product(range(-1, 3), repeat=2))
CUBE = list(product((0, 1), repeat=3))
ROWS = ((0, 0, 1, 1), (1, 0, 1, 0), (1, 1, 1, 0), (1, 0, 1, 0))


def sets(domain, rule, *ranges):
    return {frozenset(x for x in domain if rule(x, *parameters)) for parameters in product(*ranges)}


def combined(join, members, k=2):
    return {join(*chosen) for chosen in product(members, repeat=k)}


def intervals():
    return sets(LINE, lambda x, a, b: a <= x[0] <= b, range(7), range(7))


def planes(offsets=range(-15, 16)):
    return sets(GRID, lambda x, a, b, c: a * x[0] + b * x[1] + c >= 0, range(-5, 6), range(-5, 6), offsets)


def discs():
    found = {frozenset()}
    for a, b in product([x / 4 + 0.01 for x in range(-20, 25)], [x / 4 + 0.003 for x in range(-20, 25)]):
        order = sorted(GRID, key=lambda x: (x[0] - a) ** 2 + (x[1] - b) ** 2)
        found.update(frozenset(order[:size]) for size in range(17))
    return found | planes()


def terms(bits=(0, 1, None)):
    return sets(CUBE, lambda x, *want: all(w in (None, b) for b, w in zip(x, want, strict=True)), *[bits] * 3)


def subsets(domain, sizes):
    return {frozenset(chosen) for size in sizes for chosen in combinations(domain, size)}


def closure(members):
    found = set(members)
    while more := {a & b for a in found for b in members} - found:
        found |= more
    return found


# Each class beside a plain listing of its members on a small domain.
MEMBERS = [
    ("rays", {}, LINE, lambda: sets(LINE, lambda x, a: x[0] >= a, range(8))),
    ("intervals", {}, LINE, intervals),
    ("unions of at most k intervals", {"k": 2}, LINE, lambda: combined(frozenset.union, intervals())),
    ("arcs", {}, LINE, lambda: sets(LINE, lambda x, a, size: (x[0] - a) % 7 < size, range(7), range(8))),
    (
        "axis-parallel boxes",
        {},
        GRID,
        lambda: sets(GRID, lambda x, a, b, c, d: a <= x[0] <= b and c <= x[1] <= d, *[range(-1, 3)] * 4),
    ),
    (
        "axis-parallel squares",
        {},
        GRID,
        lambda: sets(
            GRID,
            lambda x, a, b, s: a <= 2 * x[0] <= a + s and b <= 2 * x[1] <= b + s,
            *[range(-9, 6)] * 2,
            range(9),
        ),
    ),
    (
        "one inequality per feature",
        {},
        GRID,
        lambda: sets(GRID, lambda x, a, b, s, t: s * x[0] >= a and t * x[1] >= b, *[range(-2, 4)] * 2, *[(1, -1)] * 2),
    ),
    (
        "one inequality per feature",
        {"fixed_directions": True},
        GRID,
        lambda: sets(GRID, lambda x, a, b: x[0] >= a and x[1] >= b, *[range(-2, 4)] * 2),
    ),
    ("stumps", {}, GRID, lambda: sets(GRID, lambda x, i, s, a: s * x[i] >= a, (0, 1), (1, -1), range(-2, 4))),
    ("affine half-spaces", {}, GRID, planes),
    ("half-spaces through the origin", {}, GRID, lambda: planes([0])),
    ("balls", {}, GRID, discs),
    ("discs centred at the origin", {}, GRID, lambda: sets(GRID, lambda x, r: x[0] ** 2 + x[1] ** 2 <= r, range(9))),
    ("intersections of k half-planes", {"k": 2}, GRID, lambda: combined(frozenset.intersection, planes())),
    ("convex sets", {}, GRID, lambda: closure(planes())),
    ("conjunctions", {"n": 3}, CUBE, lambda: terms() | {frozenset()}),
    ("conjunctions", {"n": 3, "always_false": False}, CUBE, terms),
    ("monotone conjunctions", {"n": 3}, CUBE, lambda: terms((1, None))),
    ("monotone conjunctions", {"n": 3, "always_false": True}, CUBE, lambda: terms((1, None)) | {frozenset()}),
    (
        "parities",
        {"n": 3},
        CUBE,
        lambda: sets(CUBE, lambda x, a, b, c: (a * x[0] + b * x[1] + c * x[2]) % 2, *[(0, 1)] * 3),
    ),
    (
        "parities",
        {"n": 3, "constant": True},
        CUBE,
        lambda: sets(CUBE, lambda x, a, b, c, d: (a * x[0] + b * x[1] + c * x[2] + d) % 2, *[(0, 1)] * 4),
    ),
    ("k-term DNF", {"n": 3, "k": 2}, CUBE, lambda: combined(frozenset.union, terms() | {frozenset()})),
    (
        "k-CNF",
        {"n": 3, "k": 2},
        CUBE,
        lambda: closure({frozenset(CUBE) - t for t in terms() | {frozenset()} if len(t) != 1}),
    ),
    ("all Boolean functions", {"n": 3}, CUBE, lambda: subsets(CUBE, range(9))),
    ("subsets of size k", {"n": 6, "k": 4}, LINE[1:], lambda: subsets(LINE[1:], [4])),
    ("subsets of size k", {"n": 6, "k": 2, "at_most": True}, LINE[1:], lambda: subsets(LINE[1:], range(3))),
    ("sign of sin(ωx)", {}, LINE, lambda: sets(LINE, lambda x, t: t * x[0] % 240 <= 120, range(240))),
    ("explicit table", {"rows": ROWS}, LINE[1:5], lambda: sets(LINE[1:5], lambda x, row: row[x[0] - 1], ROWS)),
]


def test_every_class_is_compared_with_a_listing():
    assert {name for name, *_ in MEMBERS} == set(CLASSES)
    assert len(CLASSES) >= 23


@pytest.mark.parametrize(("name", "options", "domain", "listing"), MEMBERS, ids=[row[0] for row in MEMBERS])
def test_fits_exactly_the_labellings_of_its_members(name, options, domain, listing):
    members, rng = listing(), random.Random(name)
    for suffix, regions in ("", members), (", either sign", members | {frozenset(domain) - m for m in members}):
        hypotheses = named(name + suffix, **options)
        for size in (0, 1, 2, 3, 4, 4, 5, 5):
            points = rng.sample(domain, min(size, len(domain)))
            expected = {tuple(int(x in region) for x in points) for region in regions}
            assert dichotomies(hypotheses, points) == tuple(sorted(expected)), points
            assert len(list(unrealisable(hypotheses, points))) == 2 ** len(points) - len(expected)
            for labels in product((0, 1), repeat=len(points)):
                found = realise(hypotheses, points, labels)
                assert isinstance(found, Witness) == (labels in expected), (points, labels)
                if isinstance(found, Witness):
                    assert tuple(map(found.holds, points)) == labels, found.rule
                else:
                    core = {x: labels[points.index(x)] for x in found.points}
                    assert not any(all((x in region) == y for x, y in core.items()) for region in regions), found


DIMENSIONS = [
    ("rays", {}, 1, 2),
    ("intervals", {}, 2, 3),
    ("unions of at most k intervals", {"k": 3}, 6, 7),
    ("arcs", {}, 3, 3),
    ("axis-parallel boxes", {"n": 1}, 2, 3),
    ("axis-parallel boxes", {"n": 2}, 4, 5),
    ("axis-parallel boxes", {"n": 3}, 6, None),
    ("axis-parallel squares", {}, 3, None),
    ("one inequality per feature", {"n": 1}, 2, None),
    ("one inequality per feature", {"n": 2}, 3, None),
    ("one inequality per feature", {"n": 4, "fixed_directions": True}, 4, None),
    *[("stumps", {"n": n}, vc, vc) for n, vc in [(1, 2), (2, 3), (3, 4), (4, 4)]],
    ("affine half-spaces", {"n": 3}, 4, 4),
    ("half-spaces through the origin", {"n": 3}, 3, None),
    ("balls", {"n": 1}, 2, 3),
    ("balls", {"n": 3}, 4, 5),
    ("discs centred at the origin", {}, 1, 2),
    ("intersections of k half-planes", {"k": 3}, 7, None),
    ("conjunctions", {"n": 1}, 2, None),
    ("conjunctions", {"n": 1, "always_false": False}, 1, None),
    ("conjunctions", {"n": 3}, 3, None),
    ("monotone conjunctions", {"n": 4}, 4, None),
    ("parities", {"n": 3}, 3, 4),
    ("parities", {"n": 3, "constant": True}, 4, 4),
    ("all Boolean functions", {"n": 2}, 4, None),
    ("subsets of size k", {"n": 7, "k": 5}, 2, None),
    ("subsets of size k", {"n": 1, "k": 1}, 0, None),
    ("subsets of size k", {"n": 7, "k": 5, "at_most": True}, 5, None),
]


@pytest.mark.parametrize(("name", "options", "vc", "either"), DIMENSIONS)
def test_stated_dimension_is_reached_and_not_beaten(name, options, vc, either):
    rng = random.Random(name)
    for full, expected in [(name, vc)] + [(name + ", either sign", either)] * (either is not None):
        hypotheses = named(full, **options)
        assert vc_dimension(hypotheses) == expected
        assert len(set(points := hypotheses.landmarks(expected))) == expected
        assert shatters(hypotheses, points)
        if hypotheses.domain:
            assert len(largest_shattered(hypotheses)) == expected
            continue
        for _ in range(20):
            points = [[rng.randint(-20, 20) for _ in range(hypotheses.coordinates)] for _ in range(expected + 1)]
            assert not shatters(hypotheses, points)


@pytest.mark.parametrize("name", ["convex sets", "sign of sin(ωx)"])
def test_infinite_dimension(name):
    assert vc_dimension(named(name)) == inf
    assert shatters(named(name), named(name).landmarks(6))


def test_dimension_with_no_theorem_is_searched_for():
    assert [vc_dimension(named("k-term DNF", n=n, k=2)) for n in (1, 2, 3)] == [2, 4, 5]
    assert vc_dimension(named("explicit table", rows=((0, 1), (0, 1)))) == 0
    with pytest.raises(ExgenError, match="which to search among"):
        vc_dimension(named("one inequality per feature", n=3))


@pytest.mark.parametrize("m", range(1, 7))
def test_growth_functions(m):
    assert growth(named("rays"), m) == m + 1
    assert growth(named("intervals"), m) == m * (m + 1) // 2 + 1
    assert growth(named("affine half-spaces"), m) == growth(named("arcs"), m) == m * m - m + 2
    assert growth(named("convex sets"), m) == 2**m
    assert growth(named("unions of at most k intervals", k=2), m) == sum(sauer_terms(m, 4))
    assert growth(named("subsets of size k", n=4, k=1), m) == min(m + 1, 4)


def test_a_point_with_both_labels_is_never_realised():
    assert realise(named("convex sets"), [(1, 2), (1, 2)], [1, -1]) == Certificate(
        "the point (1, 2) has both labels", ((1, 2),)
    )
    assert not shatters(named("arcs"), [10, 370])
    assert dichotomies(named("rays"), [0.5, "1/2"]) == ((0, 0), (1, 1))


@pytest.mark.parametrize("scale", [1, 10**40, Fraction(1, 10**40)])
def test_near_collinear_points_are_told_from_collinear_ones(scale):
    halves, tiny = named("affine half-spaces"), Fraction(1, 10**30)
    assert not shatters(halves, [(0, 0), (scale, 3 * scale), (2 * scale, 6 * scale)])
    for side in (tiny, -tiny):
        points = [(0, 0), (scale, (3 + side) * scale), (2 * scale, 6 * scale)]
        for labels in product((0, 1), repeat=3):
            assert tuple(map(realise(halves, points, labels).holds, points)) == labels


def test_witnesses_and_certificates_read_as_a_teacher_would_write_them():
    square, halves = [(0, 0), (0, 1), (1, 0), (1, 1)], named("affine half-spaces")
    assert realise(halves, square, [0, 0, 0, 1]).rule == "2x₁ + 2x₂ ≥ 3"
    assert realise(halves, square, [0, 1, 1, 0]).reason == (
        "the segment between the negatives (0, 0) and (1, 1) meets the segment between the positives (0, 1) and (1, 0)"
    )


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: named("blobs"), "no hypothesis class called"),
        (lambda: named("balls", n=0), "at least 1"),
        (lambda: named("subsets of size k", n=2, k=3), "No subset"),
        (lambda: named("explicit table", rows=((0, 1), (1,))), "one length"),
        (lambda: shatters(named("balls"), [(1, 2, 3)]), "2 coordinates"),
        (lambda: shatters(named("parities"), [(1, 2)]), "0 or 1"),
        (lambda: shatters(named("subsets of size k", n=3, k=1), [4]), "numbered 1 to 3"),
        (lambda: realise(named("rays"), [1, 2], [1]), "2 points but 1 labels"),
        (lambda: shatters(named("sign of sin(ωx)"), [1, 10**9]), "times a period"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, message):
    with pytest.raises(ExgenError, match=message):
        attempt()


def test_the_planes_shortcut_agrees_with_the_linear_program():
    rng, plane, space = random.Random(1), named("affine half-spaces"), named("affine half-spaces", n=3)
    for _ in range(300):  # the grid is small, so many of these have three points on a line
        points, cut = rng.sample(GRID, rng.randint(2, 6)), rng.randint(1, 3)
        lifted = [(*point, 0) for point in points]
        assert plane.allows(points[:cut], points[cut:]) == space.allows(lifted[:cut], lifted[cut:]), (points, cut)
