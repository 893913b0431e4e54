"""A set of numbers, or of names from a declared universe."""

import re
from dataclasses import dataclass
from typing import Any

from graders.errors import BadKey, Unreadable
from graders.kind import Reading, register
from graders.kinds import splitting
from graders.kinds.collection import Collection
from graders.kinds.entries import Labels, Names
from graders.kinds.scoring import scored, selection_score
from graders.kinds.spelling import EMPTY, counted, tidy
from graders.patterns import pattern
from graders.verdict import Verdict

_WHOLE = r"-?\d{1,9}"
_DOTS = r"(?:\.\.\.?|…|⋯|\\[lc]?dots)"
_RANGE = pattern(
    rf"(?:^|(?<=[,;]) ?)(?:(?:(?P<before>{_WHOLE}), ?)?(?P<listed>{_WHOLE}), ?{_DOTS} ?,? ?"
    rf"|(?P<first>{_WHOLE}) ?(?:{_DOTS}|to) ?)(?P<last>{_WHOLE})(?= ?(?:[,;]|$))"
)


@register("set")
@dataclass(frozen=True, kw_only=True)
class Set(Collection[frozenset[Any]]):
    """Order and repeats do not matter. Right members earn a share, and wrong ones take it back."""

    def __post_init__(self) -> None:
        if isinstance(self.entry, Labels):
            raise BadKey("A set holds numbers, integers or the names of a universe.")
        super().__post_init__()
        if len(self.value) > splitting.MOST_ENTRIES:
            raise BadKey(f"A set has at most {splitting.MOST_ENTRIES} members.")

    @property
    def hint(self) -> str:
        return f"a set, separated by commas ({{}} if empty), of {self.entry.plural}{self.precision}"

    @property
    def guesses(self) -> tuple[str, ...]:
        if isinstance(self.entry, Names):
            return ("{}", self.write(frozenset(self.entry.universe)))
        return ("{}", "{0}", "{1}")

    def read(self, text: str) -> Reading[frozenset[Any]]:
        text = tidy(text)
        if self._empty(text):
            return Reading(frozenset(), "{}")
        if not isinstance(self.entry, Names):
            text = _with_ranges(splitting.unwrap(text))
        members = frozenset(self.entry.read(text, None))
        return Reading(members, self.write(members))

    def resolve(self, reference: Any) -> frozenset[Any]:
        if isinstance(reference, str) and reference not in self.values and self._empty(reference.strip()):
            return frozenset()
        if isinstance(reference, str) and _RANGE.search(reference.strip("{} ")):
            try:
                reference = _with_ranges(reference.strip("{} "))
            except Unreadable as error:
                raise BadKey(str(error)) from None
        return frozenset(self.entry.resolve_all(reference))

    def write(self, value: frozenset[Any]) -> str:
        return f"{{{self.entry.join(self._ordered(value))}}}"

    def latex(self, value: frozenset[Any]) -> str:
        members = ", ".join(map(self.entry.latex, self._ordered(value)))
        return rf"\left\{{{members}\right\}}" if value else r"\emptyset"

    def judge(self, answer: Reading[frozenset[Any]], key: frozenset[Any]) -> Verdict:
        pairs = [(given, wanted) for given in answer.value for wanted in key if self.entry.same(given, wanted)]
        placed = len({given for given, _ in pairs})
        # One number that is close to two members of the key stands for only one of them.
        hits, strays = min(placed, len({wanted for _, wanted in pairs})), len(answer.value) - placed
        others = len(self.universe) - len(key) if self.universe else len(key)
        faults = ["Something is missing."] * (hits < len(key))
        if strays:
            faults.append(f"{counted(strays, 'member')} {'does' if strays == 1 else 'do'} not belong.")
        # With names, one answer that lists them all would learn how many are right.
        feedback = "" if self.universe else " ".join(faults)
        return scored(selection_score(hits, strays, len(key), others), self.partial, feedback, answer.text)

    def confirms(self, other: Any) -> bool:
        return self._ordered(self.resolve(other)) == self._ordered(self.value)

    def _empty(self, text: str) -> bool:
        named = isinstance(self.entry, Names) and text != "{}" and self.entry.find(text)
        return bool(EMPTY.fullmatch(text)) and not named

    def _ordered(self, members: frozenset[Any]) -> list[Any]:
        return sorted(members, key=self.entry.universe.index if isinstance(self.entry, Names) else None)


def _with_ranges(text: str) -> str:
    """`1..4` and `2, 4, ..., 8` written out."""
    dash = re.search(r"(?:^|[,;]) ?(\d{1,9}) ?- ?(\d{1,9}) ?(?:[,;]|$)", text)
    if dash and int(dash[1]) < int(dash[2]):
        raise Unreadable(f"Write {dash[1]}..{dash[2]} for a range, or work out the difference.", "ambiguous")
    return _RANGE.sub(_written_out, text)


def _written_out(found: re.Match[str]) -> str:
    last, listed = int(found["last"]), int(found["listed"] or found["first"])
    first = int(found["before"] or listed)
    step = listed - first if found["before"] else 1
    if not step or (last - listed) % step or (last - listed) * step < 0:
        raise Unreadable(f"Steps of {step} from {first} do not lead to {last}. List every member.")
    splitting.check_size((last - first) // step + 1)
    return ", ".join(map(str, range(first, last + step, step)))
