"""What a target is asked for, and what it gives back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Request:
    name: str
    variants: int
    seed: str


@dataclass(frozen=True, slots=True)
class Fate:
    """What becomes of one part."""

    label: str
    problem: str
    part: str
    marked_by: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    parts: tuple[Fate, ...]
    notes: tuple[str, ...]  # what the target loses, and what is left for staff to do
    groups: tuple[tuple[str, int], ...] = ()  # what the LMS draws one question from, with how many each holds
    beside: tuple[tuple[str, bytes], ...] = ()  # further files, each with what it adds to the first one's name
