"""Grade typed mathematical answers: text in, `Verdict` out."""

from graders.errors import BadKey, Undecided, Unreadable
from graders.formulas import evaluate, names_in, roundings
from graders.kind import KINDS, Kind, Mistake, Reading, register
from graders.kinds.boolean import Boolean
from graders.kinds.choice import Choice, Indistinct
from graders.kinds.construction import Construction
from graders.kinds.expression import Expression
from graders.kinds.interval import Interval
from graders.kinds.list import List
from graders.kinds.logic import Formula
from graders.kinds.manual import Manual
from graders.kinds.numeric import Integer, Number, Probability
from graders.kinds.set import Set
from graders.kinds.table import Table
from graders.real import Exact, Real, is_infinite, significant
from graders.verdict import Verdict

__all__ = [
    "KINDS",
    "BadKey",
    "Boolean",
    "Choice",
    "Construction",
    "Exact",
    "Expression",
    "Formula",
    "Indistinct",
    "Integer",
    "Interval",
    "Kind",
    "List",
    "Manual",
    "Mistake",
    "Number",
    "Probability",
    "Reading",
    "Real",
    "Set",
    "Table",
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
