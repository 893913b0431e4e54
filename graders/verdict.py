"""The one result of grading."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

Status = Literal["correct", "partial", "incorrect", "invalid", "review"]
Evidence = Literal["exact", "counterexample", "sampled", "proved", "none"]


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    score: Fraction  # the share of the part's points, from 0 to 1
    code: str  # stable, so that programs and tests need not read the feedback
    feedback: str = ""  # plain text
    reading: str = ""  # how the answer was read, in notation that reads back the same
    evidence: Evidence = "none"
    revealing: bool = False  # the code or feedback implies the key
    discreet: str = ""  # what a wrong answer would have been told with no diagnosis

    def guarded(self) -> "Verdict":
        """This verdict as a student may see it while graded attempts remain."""
        return (
            replace(self, code=self.status, feedback=self.discreet, revealing=False, discreet="")
            if self.revealing
            else self
        )
