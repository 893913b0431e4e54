"""An instance as people see it: plain data that is stored whole and rendered to any format.

Text is Markdown with `$` math. A figure is a fenced block marked `figure` that holds one JSON object,
`{"kind": NAME, ...}`, with exact numbers as strings, so text carries its own figures.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any


@dataclass(frozen=True, slots=True)
class Prompt:
    """One part, as asked."""

    name: str
    kind: str
    text: str
    expects: str  # plain text: what to type
    points: Fraction
    options: tuple[str, ...]  # a choice's options, in the order of the letters A, B, ...
    hints: tuple[str, ...]
    layout: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Question:
    """What a student is given. It holds no key and no seed."""

    problem: str
    title: str
    statement: str
    parts: tuple[Prompt, ...]


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    typed: str
    feedback: str  # plain text


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    typed: str  # plain text that grades as correct
    shown: str  # Markdown
    mistakes: tuple[WrongAnswer, ...]


@dataclass(frozen=True, slots=True)
class Solution:
    """What staff see, and a student after release."""

    working: str
    keys: tuple[Key, ...]
