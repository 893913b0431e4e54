"""Hypothesis classes, by name. `exgen.theory.shattering` asks the questions that they all can answer."""

from dataclasses import fields
from typing import Any

from exgen.errors import ExgenError
from exgen.theory.classes import boolean, boxes, convex, finite, line, sine  # noqa: F401
from exgen.theory.classes.base import CLASSES, Certificate, EitherSign, HypothesisClass, Point, Witness

__all__ = ["CLASSES", "Certificate", "HypothesisClass", "Point", "Witness", "named"]


def named(name: str, **options: Any) -> HypothesisClass:
    """The class of this name, which may end in ", positive inside" (the default) or ", either sign".

    `n` is the dimension, the number of variables or the size of a finite domain, and `k` counts intervals, sides,
    terms or members. A class that has no use for one of those two ignores it.

    >>> named("unions of at most k intervals, either sign", k=3).vc
    7
    """
    base = name.removesuffix(", positive inside").removesuffix(", either sign")
    if base not in CLASSES:
        raise ExgenError(f"There is no hypothesis class called {name!r}. The classes are: {'; '.join(CLASSES)}.")
    unused = {"n", "k"} - {field.name for field in fields(CLASSES[base])}
    found = CLASSES[base](**{option: value for option, value in options.items() if option not in unused})
    return EitherSign(inner=found) if name.endswith(", either sign") else found
