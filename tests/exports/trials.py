"""Answers to try on an exported question, each with the score that exgen gives it.

They are made from the keys and from what a question tells students to type, never from the export's own fields.
"""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from graders import Boolean, Choice, Interval, List, Set, Table, is_infinite, significant
from graders.kinds.entries import Numbers
from graders.kinds.numeric import Numeric
from graders.real import bounds


class Trial(NamedTuple):
    entries: list  # for each input: typed text, a menu's option, or the set of places ticked
    score: Fraction
    what: str
    feedback: str = ""


def decimal(value):
    return str(value) if isinstance(value, int) else format(Decimal(significant(value, 12)).normalize(), "f")


def entered(part, value):
    """What a student who holds this value puts in each input, and the same answer as exgen would be given it."""
    kind, told = part.kind, part.form.expects
    if isinstance(kind, Numeric):
        text = kind.write(value) if is_infinite(value) or kind.form == "fraction" else decimal(value)
        if times := re.search(r"multiplied by (10\^)?([\d,]*\d)", told):
            power = int(times[2]) if times[1] else times[2].count("0")
            return [format(Decimal(text).scaleb(power), "f")], text
        return [text], text
    typed = kind.write(value)
    if "option" in told and isinstance(kind, Choice | Set):
        options = kind.options if isinstance(kind, Choice) else kind.entry.universe
        ticks = {at for at, option in enumerate(options) if option in ({value} if isinstance(value, str) else value)}
        return [ticks or {len(options)}], typed
    if told.startswith(("in each box", "one option for each")):
        cells = [cell for row in value for cell in row] if isinstance(kind, Table) else value
        return [decimal(c) if isinstance(kind.entry, Numbers) else kind.entry.write(c) for c in cells], typed
    if isinstance(kind, List):
        return [", ".join(map(kind.entry.write, value))], typed
    if isinstance(kind, Interval):
        return [
            f"{'-infinity' if value.low is None else value.low} to {'infinity' if value.high is None else value.high}"
        ], typed
    if isinstance(kind, Boolean):
        literals = sorted(
            re.split(r" [&|] ", typed), key=lambda each: each[0] in "tf" or kind.variables.index(each.lstrip("~"))
        )
        return [(" & " if kind.form == "conjunction" else " | ").join(literals)], typed
    return [typed.strip("{}") or "none"], typed


def values_to_try(kind):
    yield "key", kind.value, ""
    for mistake, value in kind.wrong:
        if value is not None:
            yield "mistake", value, mistake.feedback
    if isinstance(kind, Numeric) and not is_infinite(kind.value):
        key, (relative, absolute) = bounds(kind.value)[0], kind.tolerance
        margin = max(relative * abs(key), absolute)
        for side in (1, -1):
            if margin:
                yield from (("edge", key + side * margin * Fraction(n, 1000), "") for n in (999, 1001))
            else:
                yield "neighbour", kind.value + side, ""
    elif isinstance(kind, Choice) and not kind.multiple:
        yield from (("option", option, "") for option in kind.options)
    elif options := getattr(kind, "options", ()) or (isinstance(kind, Set) and kind.universe and kind.entry.universe):
        yield from (("ticks", kind.value ^ {option}, "") for option in options[:4])
        yield "ticks", frozenset(options), ""
    elif isinstance(kind, List) and kind.length:
        yield "cells", kind.value[::-1], ""


def trials(part):
    for what, value, feedback in values_to_try(part.kind):
        entries, typed = entered(part, value)
        verdict = part.kind.grade(typed)
        assert (verdict.status == "correct") == (what == "key") or what not in ("key", "mistake")
        score, losses = verdict.score, " ".join(part.form.notes)  # a score may differ only as the command says it does
        if "no partial credit" in losses:
            score = Fraction(score == 1)
        elif "each right entry earns" in losses:
            score = Fraction(sum(map(str.__eq__, entries, entered(part, part.kind.value)[0])), len(entries))
        named = what == "mistake" and verdict.feedback == feedback
        yield Trial(entries, score, what, feedback * named)


def whole_trials(item):
    """Each part's trials with the other parts right. The score is a share of the whole question."""
    keys = [entered(part, part.kind.value)[0] for part in item.asked]
    total = sum(part.prompt.points for part in item.asked)
    for at, part in enumerate(item.asked):
        for trial in trials(part):
            entries = [entry for each in (*keys[:at], trial.entries, *keys[at + 1 :]) for entry in each]
            yield trial._replace(entries=entries, score=1 - (1 - trial.score) * part.prompt.points / total)
