"""An answer that a person marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from graders.errors import BadKey, Unreadable
from graders.kind import Kind, Reading, register
from graders.kinds.spelling import latex_text
from graders.verdict import Verdict

LONGEST = 20_000


@register("manual")
@dataclass(frozen=True, kw_only=True)
class Manual(Kind[str]):
    """Any text goes to review. The reference is the marking guide."""

    @property
    def hint(self) -> str:
        return "your answer in words; it is marked by a person"

    @property
    def layout(self) -> Mapping[str, Any]:
        """`{"widget": "text", "multiline": true}`."""
        return {"widget": "text", "multiline": True}

    def read(self, text: str) -> Reading[str]:
        if len(text) > LONGEST:
            raise Unreadable(f"The answer is longer than {LONGEST} characters.", "too-long")
        return Reading(text.strip(), text.strip())

    def resolve(self, reference: Any) -> str:
        if not isinstance(reference, str) or not reference.strip():
            raise BadKey("The reference of a manual part is its marking guide, as text.")
        return reference.strip()

    def write(self, value: str) -> str:
        return value

    def latex(self, value: str) -> str:
        return latex_text(value)

    def judge(self, answer: Reading[str], key: str) -> Verdict:
        return Verdict("review", Fraction(0), "manual", "This answer will be marked by a person.", answer.text)
