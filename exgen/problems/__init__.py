"""Problem files, the instances drawn from them, and marking. Names load on first use, to keep start-up quick."""

from typing import TYPE_CHECKING

from exgen.lazy import lazily

if TYPE_CHECKING:
    from exgen.problems.bank import catalogue as catalogue
    from exgen.problems.bank import find_problem as find_problem
    from exgen.problems.drawing import draw as draw
    from exgen.problems.drawing import restore as restore
    from exgen.problems.instance import Instance as Instance
    from exgen.problems.marking import mark as mark
    from exgen.problems.problem import Problem as Problem
    from exgen.problems.problem import load_problem as load_problem
    from exgen.problems.problem import problem_from_files as problem_from_files
    from exgen.problems.spec import ProblemSpec as ProblemSpec
    from exgen.problems.stream import Rejected as Rejected
    from exgen.problems.stream import Stream as Stream
    from exgen.problems.values import decimal as decimal
else:
    __getattr__ = lazily(
        __name__,
        bank=("catalogue", "find_problem"),
        drawing=("draw", "restore"),
        instance=("Instance",),
        marking=("mark",),
        problem=("Problem", "load_problem", "problem_from_files"),
        spec=("ProblemSpec",),
        stream=("Rejected", "Stream"),
        values=("decimal",),
    )
