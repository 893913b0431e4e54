"""What every kind of answer shares: read the text, judge it against the key, explain a miss."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from graders.errors import BadKey, Undecided, Unreadable
from graders.verdict import Verdict

T = TypeVar("T")
K = TypeVar("K", bound="type[Kind[Any]]")


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong answer that the author expects, written as a reference is."""

    answer: Any
    feedback: str
    reveals: bool = False  # the feedback implies the key


@dataclass(frozen=True, slots=True)
class Reading(Generic[T]):
    value: T
    text: str  # the answer in plain notation, to show back


@dataclass(frozen=True, kw_only=True)
class Kind(ABC, Generic[T]):
    """A key and its options. Building one checks both, so a bad exercise fails before a student meets it."""

    attempts: ClassVar[int | None] = None  # a lower default for kinds that can be guessed

    reference: Any  # the key: text in the author's notation, or a Python value
    values: Mapping[str, Any] = field(default_factory=dict)  # names that the author may use, and a student may not
    mistakes: tuple[Mistake, ...] = ()

    def __post_init__(self) -> None:
        self.value  # noqa: B018

    @property
    @abstractmethod
    def hint(self) -> str:
        """What to type, such as "a whole number". It never depends on the key."""

    @abstractmethod
    def read(self, text: str) -> Reading[T]:
        """A student's text as a value, or `Unreadable`. It never depends on the key."""

    @abstractmethod
    def resolve(self, reference: Any) -> T:
        """An author's reference or mistake as a value, or `BadKey`."""

    @abstractmethod
    def write(self, value: T) -> str:
        """What a student who holds this value would type."""

    @abstractmethod
    def latex(self, value: T) -> str:
        """The value as LaTeX math, without delimiters."""

    @abstractmethod
    def judge(self, answer: Reading[T], key: T) -> Verdict:
        """The verdict on a readable answer, or `Undecided`."""

    def diagnose(self, answer: Reading[T], verdict: Verdict) -> Verdict:
        """Explain a wrong answer by a general mistake, where one fits."""
        return verdict

    def commits(self, answer: Reading[T], mistake: T) -> bool:
        """Whether the answer is this named mistake."""
        return self.judge(answer, mistake).status == "correct"

    def confirms(self, other: Any) -> bool:
        """Whether a reference found another way is the key itself, with no tolerance."""
        return bool(self.resolve(other) == self.value)

    def carries(self, value: T) -> bool:
        """Whether a student's own wrong value may earn follow-through marks in later parts."""
        return False

    @property
    def guesses(self) -> tuple[str, ...]:
        """What a student would try without doing the problem."""
        return ()

    @property
    def layout(self) -> Mapping[str, Any]:
        """What a page needs to offer more than a text box, as JSON. It never depends on the key."""
        return {}

    def declared(self, *names: str) -> dict[str, Any]:
        """Those of these options that differ from their defaults, as JSON. A layout has them under `reads`."""
        defaults = {option.name: option.default for option in fields(self)}
        return {
            name: list(map(str, value)) if isinstance(value, tuple | list) else value
            for name in names
            if (value := getattr(self, name)) != defaults[name]
        }

    @cached_property
    def value(self) -> T:
        """The key's exact value."""
        return self.resolve(self.reference)

    @cached_property
    def key(self) -> str:
        """Text that grades as correct."""
        return self.write(self.value)

    @cached_property
    def wrong(self) -> tuple[tuple[Mistake, T | None], ...]:
        """Each named mistake with its value. One that is undefined on these numbers has None: nobody can make it."""
        values: list[T | None] = [None] * len(self.mistakes)
        for at, mistake in enumerate(self.mistakes):
            with suppress(BadKey, Undecided, Unreadable):
                values[at] = self.resolve(mistake.answer)
        return tuple(zip(self.mistakes, values, strict=True))

    def grade(self, text: str) -> Verdict:
        if not text.strip():
            return Verdict("invalid", Fraction(0), "blank", "No answer was given.")
        answer = None
        try:
            answer = self.read(text)
            verdict = self.judge(answer, self.value)
        except Unreadable as error:
            return Verdict("invalid", Fraction(0), error.code, str(error))
        except Undecided as error:
            return Verdict("review", Fraction(0), "undecided", str(error), answer.text if answer else "")
        if verdict.status not in ("incorrect", "partial"):
            return verdict
        explained = self._explain(answer, verdict)
        # Once guarded, a diagnosed answer must look like any other wrong one, or the silence itself would tell.
        if explained.revealing and not verdict.revealing and explained.discreet != verdict.feedback:
            return replace(explained, discreet=verdict.feedback)
        return explained

    def _explain(self, answer: Reading[T], verdict: Verdict) -> Verdict:
        general = self.diagnose(answer, verdict)
        for number, (mistake, value) in enumerate(self.wrong if self.mistakes else (), 1):
            with suppress(BadKey, Undecided, Unreadable):
                if value is not None and self.commits(answer, value):
                    revealing = mistake.reveals or general.revealing
                    return replace(verdict, code=f"mistake-{number}", feedback=mistake.feedback, revealing=revealing)
        return general


KINDS: dict[str, type[Kind[Any]]] = {}


def register(name: str) -> Callable[[K], K]:
    """Make a kind available to problem files as `kind: NAME`."""

    def add(kind: K) -> K:
        KINDS[name] = kind
        return kind

    return add
