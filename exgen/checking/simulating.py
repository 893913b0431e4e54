"""A key against an experiment."""

import math
from collections.abc import Sequence

from exgen.checking.verifying import disagreement
from exgen.problems.instance import Instance
from exgen.problems.numerals import is_number
from exgen.problems.parts import Part
from exgen.problems.problem import Problem
from exgen.problems.rules import Rule
from exgen.problems.stream import stream

ERRORS = 5.5  # standard errors: a sound key lies beyond them once in 26 million runs
PRECISION = 0.05  # of the key; a wider margin would let real faults through
BATCH, BATCHES = 50_000, 20


def experiment(problem: Problem, part: Part) -> Rule | None:
    if not part.spec.verify or not part.spec.verify.simulate:
        return None
    place = problem.lines.at("parts", part.name, "verify", "simulate")
    return problem.code.function(part.spec.verify.simulate, problem.known_at(part.name), place, given={"rng", "trials"})


def well_chosen(part: Part, instances: Sequence[Instance]) -> list[Instance]:
    """Large keys, which an experiment pins down best, but not only the largest, which may be a degenerate corner."""
    numeric = [instance for instance in instances if is_number(instance.values[part.name])]
    ordered = sorted(numeric, key=lambda instance: abs(float(instance.values[part.name])))
    chosen = [ordered[len(ordered) * percent // 100] for percent in (50, 75, 95) if ordered]
    if chosen and part.spec.kind == "probability" and chosen[0].values[part.name] > 0.5:  # near 1, all keys look alike
        chosen[1] = min(ordered, key=lambda instance: abs(float(instance.values[part.name]) - 0.5))
    return list(dict.fromkeys(chosen))


def simulate(part: Part, run: Rule, instance: Instance) -> bool:
    """Raises where the experiment contradicts the key. Returns whether it was precise enough to matter."""
    import numpy as np

    rng = np.random.default_rng(stream(instance.seed, part.name, "simulate").below(2**64))
    key, batches = float(instance.values[part.name]), []
    for _ in range(BATCHES):
        try:
            batch = np.asarray(run(instance.values, rng=rng, trials=BATCH), dtype=float)
        except (TypeError, ValueError):
            batch = np.array(math.nan)
        if batch.ndim != 1 or not np.isfinite(batch).all():
            raise run.place.error("a simulation should return an array with a finite outcome for each trial.")
        batches.append(batch)
        outcomes = np.concatenate(batches)
        if len(outcomes) < 1000:
            continue
        # For an event the key itself says how widely trials vary, even when the event was never seen.
        event = np.isin(outcomes, (0, 1)).all() and 0 <= key <= 1
        spread = math.sqrt(key * (1 - key)) if event else float(outcomes.std())
        margin = ERRORS * spread / math.sqrt(len(outcomes)) + 1e-9 * abs(key)
        if margin <= PRECISION / 2 * abs(key):
            break
    if len(outcomes) < 1000:
        return False
    mean, precise = float(outcomes.mean()), margin <= PRECISION * abs(key)
    # The bell curve is a poor guide to a count of only a few events, so a few more are allowed for.
    if abs(mean - key) > margin + (0 if precise else ERRORS**2 / len(outcomes)):
        raise disagreement(part, instance, f"the simulation (line {run.place.line}) gives {mean:.5g} ± {margin:.2g}")
    return precise
