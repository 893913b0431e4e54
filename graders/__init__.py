"""Grade typed mathematical answers: text in, `Verdict` out."""

from graders.errors import BadKey, Undecided, Unreadable
from graders.formulas import evaluate, names_in, roundings
from graders.kind import KINDS, Kind, Mistake, Reading, register
from graders.kinds.expression import Expression
from graders.kinds.numeric import Integer, Number, Probability
from graders.real import Exact, Real, is_infinite, significant
from graders.verdict import Verdict

__all__ = [
    "KINDS",
    "BadKey",
    "Exact",
    "Expression",
    "Integer",
    "Kind",
    "Mistake",
    "Number",
    "Probability",
    "Reading",
    "Real",
    "Undecided",
    "Unreadable",
    "Verdict",
    "evaluate",
    "is_infinite",
    "names_in",
    "register",
    "roundings",
    "significant",
]
