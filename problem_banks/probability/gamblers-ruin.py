from fractions import Fraction

from exgen.theory.probability.distributions import reach_goal as reach_goal


def solved_chain(start: int, goal: int, p: Fraction) -> Fraction:
    """Forward substitution in the first-step equations, scaled afterwards so that the goal has chance 1."""
    w = [Fraction(0), Fraction(1)]
    while len(w) <= goal:
        w.append((w[-1] - (1 - p) * w[-2]) / p)
    return w[start] / w[goal]


def solved_fair_chain(start: int, goal: int) -> Fraction:
    return solved_chain(start, goal, Fraction(1, 2))
